import ast
import re
from importlib import import_module

import pytest

from support.manual import PAGES
from support.requirements import REPOSITORY
from support.workspace import MEMBERS


@pytest.mark.parametrize("name", [*(member.module for member in MEMBERS), "upay3food_domain.testing"])
def test_a_package_has_all_that_it_exports(name):
    package = import_module(name)
    assert [export for export in package.__all__ if not hasattr(package, export)] == []


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.module)
def test_a_package_exports_only_what_the_manual_shows(member):
    code = [span for page in PAGES for span in re.findall(r"`+([^`]+)`+", page.read_text("utf-8"))]
    code += [example.read_text("utf-8") for example in REPOSITORY.glob("examples/*.py")]
    shown = set(re.findall(r"\w+", " ".join(code)))
    assert set(import_module(member.module).__all__) - shown == set()


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.module)
def test_a_package_exports_all_that_its_readmes_table_lists(member):
    readme = (member.source.parents[1] / "README.md").read_text("utf-8")
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| ([^|]+)", readme, re.M)))
    assert set(listed) <= set(import_module(member.module).__all__)


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.module)
def test_static_tools_see_each_export_as_it_is_at_run_time(member):
    package = import_module(member.module)
    tree = ast.parse((member.source / "__init__.py").read_text(encoding="utf-8"))
    seen = {
        alias.name: getattr(import_module(node.module), alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    late = {name: getattr(package, name) for name in package.__all__ if name not in vars(package)}
    assert {name: seen.get(name) for name in late} == late
