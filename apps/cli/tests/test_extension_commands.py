import json
import shutil
import sys
from pathlib import Path

import pytest

from support.command import json_lines, upay3food
from support.requirements import posix_only
from upay3food_extension import diagnose, installation_in
from upay3food_html import capture_script

# On Windows these would write to the developer's own registry.
pytestmark = posix_only


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """The developer's own browsers are never touched."""
    monkeypatch.setenv("HOME", str(folder := tmp_path / "user"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return folder


@pytest.fixture
def installed(home):
    installation = installation_in(home, host_module="upay3food.native_host")
    installation.install()
    return installation


def files_in(folder):
    return {file for file in folder.rglob("*") if file.is_file()}


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def test_install_lays_out_all_that_the_manifest_names_and_doctor_passes():
    (said,) = json_lines(upay3food("extension", "install", "--json"))
    folder = Path(said["extension_dir"])
    manifest = json.loads((folder / "manifest.json").read_text())
    assert all((folder / script).is_file() for script in manifest["content_scripts"][0]["js"])
    assert (folder / "capture.js").read_text(encoding="utf-8") == capture_script()
    assert said["extension_id"] == "lphgpomaenhnlkgibgpkflekoomogkcd"
    assert [Path(name).is_file() for name in said["manifests"]] == [True] * 4

    doctor = upay3food("doctor", "--json")
    assert doctor.returncode == 0
    steps = ["extension", "registration", "host", "settings", "storage", "browser"]
    assert [line["step"] for line in json_lines(doctor)] == steps


def test_install_for_one_profile_touches_no_other_and_prints_the_next_step(tmp_path, user, home):
    said = upay3food("extension", "install", "--user-data-dir", tmp_path / "profile").stdout
    assert "Load unpacked" in said
    assert str(home / "extension") in said
    assert (tmp_path / "profile/NativeMessagingHosts/com.upay3food.host.json").is_file()
    assert not user.exists()
    assert upay3food("doctor").returncode == 0
    other = upay3food("doctor", "--user-data-dir", tmp_path / "other")
    assert other.returncode == 1
    assert f"--user-data-dir {tmp_path / 'other'}" in other.stdout


def test_installing_again_mends_the_folder_and_drops_an_older_versions_files(installed):
    folder = installed.folder.path
    before = {file: file.read_bytes() for file in files_in(folder)}
    (folder / "manifest.json").unlink()
    (folder / "old").mkdir()
    (folder / "old/gone.js").touch()
    installed.install()
    assert {file: file.read_bytes() for file in files_in(folder)} == before


def test_uninstall_undoes_every_install_and_keeps_the_data(installed, tmp_path, home, user):
    installed.install(tmp_path / "profile")
    (home / "upay3food.sqlite3").touch()
    assert upay3food("extension", "uninstall").returncode == 0
    assert files_in(tmp_path) == set(home.iterdir()) == {home / "upay3food.sqlite3"}
    assert list((user / ".config").iterdir()) == []
    assert "not installed" in upay3food("extension", "uninstall").stdout


def test_a_damaged_receipt_deletes_nothing_of_the_users(installed, tmp_path):
    (theirs := tmp_path / "notes.txt").touch()
    installed.launcher.path.with_name("registered.json").write_text(json.dumps([str(theirs), "x"]))
    assert len(installed.uninstall()) == 6
    assert theirs.exists()


def test_someone_elses_folder_of_the_same_name_is_neither_replaced_nor_removed(home):
    (home / "extension").mkdir(parents=True)
    (theirs := home / "extension/manifest.json").write_text("{}")
    refused = upay3food("extension", "install")
    assert (refused.returncode, "move it elsewhere" in refused.stderr) == (2, True)
    upay3food("extension", "uninstall")
    assert theirs.read_text() == "{}"


def test_a_folder_that_cannot_be_written_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    refused = upay3food("extension", "install", "--user-data-dir", tmp_path / "file/profile")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (2, 1)


def test_a_database_that_only_the_shell_knows_is_pointed_out_and_never_shown():
    shell = {"UPAY3FOOD_DATABASE_URL": "postgresql://ana:secret@database.invalid/prices"}
    for said in (upay3food("extension", "install", env=shell).stderr, upay3food("doctor", env=shell).stdout):
        assert "set database_url in" in said
        assert "secret" not in said


def test_doctor_warns_of_a_snap(installed, tmp_path):
    (browser := tmp_path / "chromium-browser").write_text('#!/bin/sh\nexec /snap/bin/chromium "$@"\n')
    browser.chmod(0o755)
    assert "is a Snap" in upay3food("doctor", env={"CHROME_PATH": str(browser)}).stdout


def test_a_profile_that_was_deleted_is_not_a_fault(installed, tmp_path):
    installed.install(tmp_path / "profile")
    shutil.rmtree(tmp_path / "profile")
    assert all(finding.ok for finding in diagnose(installed))


BREAKAGES = {
    "not installed": ("extension", lambda it: it.uninstall()),
    "outdated": ("extension", lambda it: (it.folder.path / "capture.js").write_text("")),
    ".json is missing": ("registration", lambda it: it.registered()[2].unlink()),
    "not a host manifest": ("registration", lambda it: it.registered()[0].write_text("{")),
    "does not allow": ("registration", lambda it: edit(it.registered()[0], "lphg", "aaaa")),
    "which is missing": ("registration", lambda it: it.launcher.path.unlink()),
    "cannot be run": ("host", lambda it: it.launcher.path.chmod(0o600)),
    "gone/python": ("host", lambda it: edit(it.launcher.path, sys.executable, "/gone/python")),
    "No module named": ("host", lambda it: edit(it.launcher.path, "-m upay3food.", "-m uninstalled.")),
    "standard output": ("host", lambda it: edit(it.launcher.path, "exec ", "echo Welcome; exec ")),
    "not valid TOML": ("settings", lambda it: (it.launcher.home / "settings.toml").write_text("=")),
    "corrupt": ("storage", lambda it: (it.launcher.home / "upay3food.sqlite3").write_text("text" * 500)),
}


@pytest.mark.parametrize("cause", BREAKAGES)
def test_doctor_stops_at_the_first_broken_step_with_its_cause_and_a_fix(installed, cause):
    step, break_it = BREAKAGES[cause]
    break_it(installed)
    *earlier, last = diagnose(installed)
    assert all(finding.ok for finding in earlier)
    assert (last.step, last.ok, bool(last.fix)) == (step, False, True)
    assert cause in last.detail


def test_doctor_does_not_lend_the_host_the_shells_environment(installed, monkeypatch):
    monkeypatch.setenv("MY_PYTHON", sys.executable)
    edit(installed.launcher.path, sys.executable, "$MY_PYTHON")
    *_, last = diagnose(installed)
    assert (last.step, last.ok) == ("host", False)


def test_doctor_notices_a_host_of_another_version(installed, monkeypatch):
    monkeypatch.setattr("upay3food_extension.diagnosis.__version__", "99.0")
    *_, last = diagnose(installed)
    assert (last.step, last.ok, "not 99.0" in last.detail) == ("host", False, True)
