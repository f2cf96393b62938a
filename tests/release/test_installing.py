"""What is built installs and works outside the checkout. These tests need a package index."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from support.chromium import chromium_path
from support.requirements import REPOSITORY, missing, slow
from support.workspace import ADAPTERS, pyproject

EXTRAS = {"mcp": "mcp", "notify": "apprise", "postgres": "psycopg"}
FIND = "import importlib.util, sys; print(*filter(importlib.util.find_spec, sys.argv[1:]))"
VALIDATE = """
from upay3food_domain import OrderQuote, validate
quote = {"currency": "BRL", "subtotal_cents": 3199, "delivery_fee_cents": 0, "service_fee_cents": 99,
         "other_fees_cents": 0, "discount_cents": 0,
         "items": [{"title": "Acai 700ml", "quantity": 1, "line_total_cents": 3199}]}
print(*(validate(OrderQuote.from_dict({**quote, "total_cents": total})).valid for total in (3298, 3299)))
"""
IMPORT_EVERYTHING = """
import importlib, pkgutil, sys
package = importlib.import_module(sys.argv[1])
names = [module.name for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]
print(len([importlib.import_module(name) for name in names if not name.endswith(("__main__", ".env"))]))
"""


def run(*command, cwd, expect=0):
    slow("a package index")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("COVERAGE")}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == expect, result.stdout + result.stderr
    return result.stdout


def install(folder, *wheels):
    run(find_uv_bin(), "venv", "--python", sys.executable, "venv", cwd=folder)
    run(find_uv_bin(), "pip", "install", "--python", "venv", *wheels, cwd=folder)
    return folder / "venv" / "bin" / "python"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    run(find_uv_bin(), "build", "--all-packages", "--wheel", "--out-dir", folder, cwd=REPOSITORY)
    return lambda name: next(folder.glob(f"{name.replace('-', '_')}-*.whl"))


def assert_the_whole_product_works(folder):
    """As it was installed, with no extra."""
    chromium_path()
    command, python = (folder / "venv" / "bin" / name for name in ("upay3food", "python"))
    browser = ["--user-data-dir", folder / "profile"]
    installed = json.loads(run(command, "extension", "install", "--json", *browser, cwd=folder))
    assert (folder / installed["extension_dir"] / "manifest.json").is_file()
    run(command, "doctor", *browser, cwd=folder)
    assert "Validated" in run(command, "demo", cwd=folder)
    assert run(python, "-c", FIND, *EXTRAS.values(), cwd=folder).split() == []


def test_every_extra_is_tried():
    assert EXTRAS.keys() == pyproject(REPOSITORY)["project"]["optional-dependencies"].keys()


def test_the_root_wheel_is_the_whole_product(wheel, tmp_path):
    python = install(tmp_path, wheel("upay3food"))
    assert_the_whole_product_works(tmp_path)

    with_extras = f"upay3food[{','.join(EXTRAS)}] @ {wheel('upay3food').as_uri()}"
    run(find_uv_bin(), "pip", "install", "--python", "venv", with_extras, cwd=tmp_path)
    assert run(python, "-c", FIND, *EXTRAS.values(), cwd=tmp_path).split() == [*EXTRAS.values()]
    assert "mcpServers" in run(python, "-m", "upay3food", "mcp", "--launch", "--print-config", cwd=tmp_path)


def test_pip_installs_the_whole_product_from_git(tmp_path):
    if not (shutil.which("git") and (REPOSITORY / ".git").exists()):
        missing("A git checkout", "clone the repository")
    address = f"git+{REPOSITORY.as_uri()}"
    run(find_uv_bin(), "venv", "--seed", "--python", sys.executable, "venv", cwd=tmp_path)
    # pip would take half a minute over what uv already has, and still checks that nothing is missing.
    libraries = pyproject(REPOSITORY)["project"]["dependencies"]
    run(find_uv_bin(), "pip", "install", "--python", "venv", *libraries, cwd=tmp_path)
    run(tmp_path / "venv/bin/pip", "install", "--no-compile", address, cwd=tmp_path)
    assert_the_whole_product_works(tmp_path)


def test_the_domain_installs_alone_and_validates_a_quote(wheel, tmp_path):
    python = install(tmp_path, wheel("upay3food-domain"))
    listed = run(find_uv_bin(), "pip", "list", "--python", "venv", "--format", "json", cwd=tmp_path)
    assert [package["name"] for package in json.loads(listed)] == ["upay3food-domain"]
    assert run(python, "-c", VALIDATE, cwd=tmp_path) == "True False\n"


def test_the_domain_alone_tells_a_sound_store_from_a_broken_one(wheel, tmp_path):
    python = install(tmp_path, wheel("upay3food-domain"))
    example = (REPOSITORY / "examples" / "own_store.py").read_text(encoding="utf-8")
    (tmp_path / "sound.py").write_text(example, encoding="utf-8")
    assert "passed" in run(python, "sound.py", cwd=tmp_path)
    broken = example.replace("self._rows[observation.id] =", "self._rows[observation.merchant.id] =")
    assert broken != example
    (tmp_path / "broken.py").write_text(broken, encoding="utf-8")
    run(python, "broken.py", cwd=tmp_path, expect=1)


@pytest.mark.parametrize("adapter", ADAPTERS, ids=lambda adapter: adapter.name)
def test_an_adapter_needs_only_the_core_and_its_own_dependencies(wheel, adapter, tmp_path):
    declared = " ".join(adapter.dependencies)
    core = [
        name for name in ("upay3food-domain", "upay3food-messages", "upay3food-runtime") if name in declared
    ]
    own = f"{wheel(adapter.name)}{'[mcp]' * (adapter.module == 'upay3food_mcp_client')}"
    python = install(tmp_path, *map(wheel, core), own)
    assert int(run(python, "-c", IMPORT_EVERYTHING, adapter.module, cwd=tmp_path)) > 0
