import ast
import re
import sys
from importlib.metadata import packages_distributions

import pytest

from support.requirements import REPOSITORY
from support.workspace import MEMBERS, pyproject

each_member = pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.name)

# What a declared library is built on, and documents as part of its own interface.
COMES_WITH = {"starlette": "fastapi"}
# `zoneinfo` loads it where the system has no time zones, as on Windows.
NEVER_IMPORTED = {"tzdata"}


def distribution(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported_by(member):
    for file in member.source.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_root_repeats_exactly_its_members_outside_dependencies():
    wanted = {need for member in MEMBERS for need in member.dependencies if not need.startswith("upay3food")}
    assert set(pyproject(REPOSITORY)["project"]["dependencies"]) == wanted


def test_the_root_bundles_every_member():
    bundled = pyproject(REPOSITORY)["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {REPOSITORY / folder for folder in bundled} == {member.source for member in MEMBERS}


@each_member
def test_a_member_declares_exactly_what_it_imports(member):
    providers = packages_distributions() | {other.module: [other.name] for other in MEMBERS}
    modules = set(imported_by(member)) - sys.stdlib_module_names - {member.module}
    used = {COMES_WITH.get(module) or distribution(providers[module][0]) for module in modules}
    extras = pyproject(member.folder)["project"].get("optional-dependencies", {}).values()
    optional = {distribution(need) for extra in extras for need in extra}
    assert used - optional == set(map(distribution, member.dependencies)) - NEVER_IMPORTED


@each_member
def test_a_member_is_typed_and_has_a_readme(member):
    assert (member.source / "py.typed").is_file()
    assert (member.folder / "README.md").read_text(encoding="utf-8").startswith(f"# {member.name}\n")


def test_the_lock_file_names_only_the_public_index():
    hosts = set(re.findall(r'"https?://([^/"]+)', (REPOSITORY / "uv.lock").read_text(encoding="utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
