"""Whatever a program could rely on in a release still holds. The release's own code says what that was."""

import importlib
import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import griffe
import pytest

from support.chromium import chromium_path
from support.requirements import REPOSITORY, slow
from support.workspace import MEMBERS

RELEASES = {"0.1.0": "1bd491f4f9387aec79ca94d63acdd25b842fdc86"}
PROGRAM = Path(__file__).with_name("earlier_program.py")
# A bank ignores the amount in a dynamic Pix code, so to compare it with a total was a wrong result.
CORRECTED = {"read pix[].pix.difference_cents is int"}


@pytest.fixture(scope="module", params=RELEASES)
def released(request, tmp_path_factory):
    slow("a release's code")
    command = ["git", "archive", "--format=zip", RELEASES[request.param], "packages", "apps"]
    archive = subprocess.run(command, cwd=REPOSITORY, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"release {request.param} is not in this clone's history; run `git fetch --unshallow`")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


def sources(checkout):
    return [source for room in ("packages", "apps") for source in sorted(checkout.glob(f"{room}/*/src"))]


def public_api(checkout):
    """Each package with its exports alone, as its other modules are private whatever their names."""
    loader = griffe.GriffeLoader(search_paths=sources(checkout), allow_inspection=False)
    packages = [loader.load(next(source.glob("upay3food*")).name) for source in sources(checkout)]
    api = {package.path: package for package in packages}
    api["upay3food_domain.testing"] = api["upay3food_domain"]["testing"]
    for package in api.values():
        for name, member in package.members.items():
            member.public = name in package.exports
    return api


def only_names_a_default(breakage):
    """griffe compares how a default is written, so it takes `DAYS` for another value than `7`."""
    if breakage.kind is not griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT:
        return False
    constants = vars(importlib.import_module(breakage.obj.module.path))
    return repr(constants.get(str(breakage.new_value.default), ...)) == str(breakage.old_value.default)


def breaks(old, new):
    return [
        f"{breakage.obj.path}: {breakage.kind.value}"
        for name, package in old.items()
        for breakage in griffe.find_breaking_changes(package, new[name])
        if not only_names_a_default(breakage)
    ]


def test_no_exported_name_or_argument_has_gone_or_changed(released):
    assert breaks(public_api(released), public_api(REPOSITORY)) == []


def test_a_renamed_argument_would_be_noticed(released, tmp_path):
    domain = Path("packages/domain")
    for side in ("old", "new"):
        shutil.copytree(released / domain / "src", tmp_path / side / domain / "src")
    money = tmp_path / "new" / domain / "src/upay3food_domain/money.py"
    money.write_text(money.read_text("utf-8").replace("def parse(cls, text", "def parse(cls, typed"), "utf-8")
    found = breaks(public_api(tmp_path / "old"), public_api(tmp_path / "new"))
    assert "upay3food_domain.money.Money.parse: Parameter was removed" in found


def files_of(source):
    files = (file for file in source.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(source): file.read_bytes() for file in files}


def version_of(source):
    [written] = re.findall(r'__version__ = "(.*)"', (source / "__init__.py").read_text("utf-8"))
    return tuple(map(int, written.split(".")))


def test_a_package_that_has_changed_has_a_higher_version(released):
    pairs = [(released / member.source.relative_to(REPOSITORY), member.source) for member in MEMBERS]
    changed = [(then, now) for then, now in pairs if then.exists() and files_of(then) != files_of(now)]
    assert [now.name for then, now in changed if version_of(now) <= version_of(then)] == []


def facts(part, checkout, folder):
    folder.mkdir()
    environment = {
        "PYTHONPATH": os.pathsep.join(map(str, sources(checkout))),
        "UPAY3FOOD_HOME": folder / "home",
    }
    command = [sys.executable, PROGRAM, part]
    result = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return set(result.stdout.splitlines())


@pytest.mark.parametrize(
    ("part", "landmarks"),
    [
        ("commands", {"upay3food pay --linger takes 1", "read checkout[].quote.total_cents is int"}),
        ("paying", {"route authorize with owner-key-for-tests gives 201", "pay refused.reason is str"}),
    ],
    ids=["commands", "paying"],
)
def test_released_commands_flags_keys_and_routes_still_work(released, part, landmarks, tmp_path):
    if part == "paying":
        chromium_path()
    then, now = facts(part, released, tmp_path / "then"), facts(part, REPOSITORY, tmp_path / "now")
    assert landmarks <= then
    assert sorted(then - now - CORRECTED) == []
