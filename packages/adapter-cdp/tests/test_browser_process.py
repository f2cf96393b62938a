import json
import os
import shlex
import socket
import sys
import tempfile
from pathlib import Path

import pytest

from support.chromium import chromium_path, loopback_flags
from support.launching import processes_naming
from support.requirements import posix_only
from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.launch.installed_browsers import find_browser, usual_places
from upay3food_cdp.launch.runs import clear_crashed_runs
from upay3food_cdp.protocol.connection import Connection
from upay3food_domain.errors import BrowserError

LISTENS = 'echo "DevTools listening on ws://127.0.0.1:0/devtools/browser/x" >&2; exec sleep 600'


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Where temporary profiles go."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def program(path, script=""):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def start(**options):
    return BrowserProcess.start(chromium_path(), headless=True, args=loopback_flags(), **options)


@posix_only
@pytest.mark.skipif(sys.platform != "linux", reason="the commands are Linux's")
def test_chrome_path_outranks_the_usual_places_and_chrome_the_other_browsers(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHROME_PATH", raising=False)
    with pytest.raises(BrowserError, match="install one, or set CHROME_PATH"):
        find_browser()
    for name in ("brave-browser", "microsoft-edge", "chromium", "google-chrome"):
        assert program(tmp_path / name) == find_browser()
    monkeypatch.setenv("CHROME_PATH", str(program(tmp_path / "my browser")))
    assert find_browser() == tmp_path / "my browser"


def test_a_wrong_chrome_path_is_an_error_and_not_another_browser(tmp_path, monkeypatch):
    monkeypatch.setenv("CHROME_PATH", str(tmp_path / "gone"))
    with pytest.raises(BrowserError, match="gone is not a program"):
        find_browser()


def test_the_four_browsers_are_looked_for_on_macos_and_windows():
    on_macos = usual_places("darwin", {"HOME": "/Users/ana"})
    assert on_macos[0] == "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    assert on_macos[-1] == "/Users/ana/Applications/Brave Browser.app/Contents/MacOS/Brave Browser"
    on_windows = usual_places("win32", {"PROGRAMFILES": "C:/Programs"})
    assert [Path(place).name for place in on_windows] == [
        "chrome.exe",
        "chrome.exe",
        "msedge.exe",
        "brave.exe",
    ]


def test_closing_leaves_no_process_and_no_temporary_file(scratch):
    with start() as browser, Connection.open(browser.cdp_url) as connection:
        assert "product" in connection.call("Browser.getVersion")
        assert len(processes_naming(scratch)) > 1
        assert list(scratch.glob("*/profile/Default"))
    browser.close()
    assert processes_naming(scratch) == []
    assert list(scratch.iterdir()) == []


def test_a_live_run_is_never_taken_for_a_crashed_one(scratch):
    with start() as browser:
        clear_crashed_runs()
        with Connection.open(browser.cdp_url) as connection:
            assert "product" in connection.call("Browser.getVersion")
        assert list(scratch.glob("*/profile/Default"))


def test_a_port_that_is_taken_is_refused(scratch):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BrowserError, match="not free"):
        start(cdp_port=taken.getsockname()[1])
    assert list(scratch.iterdir()) == []


@posix_only
@pytest.mark.parametrize(
    ("last_words", "fix"),
    [
        ("Missing X server or $DISPLAY", "use --headless"),
        ("No usable sandbox!", "sandbox"),
        ("", "CHROME_PATH"),
    ],
)
def test_a_browser_that_ends_as_it_starts_is_reported_with_a_fix(tmp_path, scratch, last_words, fix):
    with pytest.raises(BrowserError, match=fix):
        BrowserProcess.start(program(tmp_path / "browser", f"echo {shlex.quote(last_words)} >&2; exit 1"))
    assert list(scratch.iterdir()) == []


@posix_only
@pytest.mark.parametrize(("user", "unsandboxed"), [(0, True), (1000, False)])
def test_the_sandbox_is_off_only_for_root(tmp_path, monkeypatch, user, unsandboxed):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with BrowserProcess.start(program(tmp_path / "browser", f'echo "$@" > "$0.flags"; {LISTENS}')):
        flags = (tmp_path / "browser.flags").read_text().split()
    assert ("--no-sandbox" in flags) == unsandboxed
    assert "--headless" not in flags


@posix_only
def test_the_browser_inherits_none_of_our_secrets(tmp_path, monkeypatch):
    monkeypatch.setenv("UPAY3FOOD_RELAY_API_KEY", "ours")
    monkeypatch.setenv("SOMETHING_ELSE", "theirs")
    with BrowserProcess.start(program(tmp_path / "browser", f'env > "$0.env"; {LISTENS}')):
        inherited = (tmp_path / "browser.env").read_text()
    assert "SOMETHING_ELSE=theirs" in inherited
    assert "UPAY3FOOD_RELAY_API_KEY" not in inherited


def test_a_folder_that_we_did_not_make_is_never_used_as_a_profile(tmp_path):
    (theirs := tmp_path / "google-chrome").mkdir()
    (theirs / "Local State").write_text("{}")
    with pytest.raises(BrowserError, match="not a profile that upay3food made"):
        start(profile=theirs)
    assert [file.name for file in theirs.iterdir()] == ["Local State"]


@posix_only
def test_a_kept_profile_serves_one_run_at_a_time(tmp_path):
    browser, kept = program(tmp_path / "browser", LISTENS), tmp_path / "kept"
    with BrowserProcess.start(browser, profile=kept), pytest.raises(BrowserError, match="another upay3food"):
        BrowserProcess.start(browser, profile=kept)
    BrowserProcess.start(browser, profile=kept).close()


@posix_only
@pytest.mark.parametrize(
    ("earlier", "others"),
    [('{"net": {"network_prediction_options": 0, "x": 1}}', {"x": 1}), ('{"ne', {}), ("7", {})],
)
def test_prediction_is_turned_off_again_at_each_start(tmp_path, earlier, others):
    browser, kept = program(tmp_path / "browser", LISTENS), tmp_path / "kept"
    BrowserProcess.start(browser, profile=kept).close()
    (preferences := kept / "Default" / "Preferences").write_text(earlier)
    BrowserProcess.start(browser, profile=kept).close()
    assert json.loads(preferences.read_text())["net"] == {"network_prediction_options": 2, **others}


@posix_only
def test_a_kept_profile_of_the_first_release_has_only_a_lock_file_and_is_still_ours(tmp_path):
    (kept := tmp_path / "kept").mkdir()
    (kept / "upay3food.lock").write_text(f"--upay3food-run={'0' * 32}")
    (kept / "Local State").write_text("{}")
    BrowserProcess.start(program(tmp_path / "browser", LISTENS), profile=kept).close()
    assert (kept / "Local State").exists()
