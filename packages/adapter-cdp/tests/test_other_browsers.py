"""Browsers that are packaged, or opened for debugging, in another way than by our own flags."""

import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.sync.server import serve

from support.chromium import chromium_path, loopback_flags
from support.launching import launch, processes_naming
from support.requirements import posix_only
from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.launch.checks import preloads_nothing
from upay3food_cdp.launch.confinement import own_folder_of
from upay3food_cdp.protocol.connection import Connection
from upay3food_cdp.protocol.debugging_switch import _settings_folder
from upay3food_domain.errors import BrowserError


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """The home folder. Temporary files go beside it."""
    for name in ("user", "scratch"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "user"


def confined_chromium(path, sees):
    """Chromium, for which a profile outside `sees` is a new and empty folder, as in a private /tmp."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"""#!/bin/sh
for flag do
  shift
  case "$flag" in
    --user-data-dir="{sees}"/*) ;;
    --user-data-dir=*) flag="$flag-private" ;;
  esac
  set -- "$@" "$flag"
done
exec "{chromium_path()}" "$@"
""")
    path.chmod(0o755)
    return path


def test_a_browser_with_a_private_temporary_folder_gets_a_profile_that_it_can_read(tmp_path, user):
    with launch(executable=confined_chromium(tmp_path / "browser", sees=user)):
        assert list(user.glob("upay3food-browser-*/profile/Default/History"))
    assert (list(user.glob("upay3food-*")), processes_naming(tmp_path)) == ([], [])


def test_a_browser_that_never_takes_our_preferences_is_not_handed_over(tmp_path):
    with pytest.raises(BrowserError, match="ignores our preferences"):
        launch(executable=confined_chromium(tmp_path / "browser", sees="/nowhere"), profile=tmp_path / "kept")
    assert processes_naming(tmp_path) == []


@pytest.mark.parametrize("kept", [None, ".local/share/profile"])
def test_a_snap_runs_on_a_profile_in_its_own_folder(tmp_path, user, kept):
    snap = confined_chromium(tmp_path / "snap/bin/chromium", sees=user / "snap/chromium/common")
    options = {"headless": True, "args": loopback_flags(), "profile": kept and user / kept}
    with BrowserProcess.start(snap, **options) as browser:
        assert preloads_nothing(browser)
    assert len(list(user.glob("snap/chromium/common/upay3food-*"))) == bool(kept)


@posix_only
def test_a_confined_browser_is_known_by_its_path_its_link_or_its_script(tmp_path, user):
    (tmp_path / "link").symlink_to("/snap/bin/brave")
    (tmp_path / "script").write_text('#!/bin/sh\nexec /snap/bin/chromium "$@"\n')
    flatpak = Path("/var/lib/flatpak/exports/bin/com.google.Chrome")
    assert [own_folder_of(program) for program in (tmp_path / "link", tmp_path / "script", flatpak)] == [
        user / "snap/brave/common",
        user / "snap/chromium/common",
        user / ".var/app/com.google.Chrome/data",
    ]
    assert own_folder_of(tmp_path / "chrome") is None


@contextmanager
def switched_on(path, *, allowed=True):
    """As Chrome 144's switch does, serves one socket and answers 404 to all else. Gives its port."""

    def gate(link, request):
        if request.path != path:
            return link.respond(404, "")
        return None if allowed else link.respond(403, "Connection rejected")

    def answer(link):
        for _ in link:
            link.send('{"id": 1, "result": {"product": "Chrome/144"}}')

    with serve(answer, "127.0.0.1", 0, process_request=gate) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.socket.getsockname()[1]


@pytest.mark.parametrize("path", ["/devtools/browser/5f1c-77", "/devtools/browser"])
def test_a_browser_with_no_discovery_is_reached_at_the_path_that_it_wrote_down(path):
    with switched_on(path) as port:
        folder = _settings_folder() / ("chromium" if _settings_folder().name == ".config" else "Chromium")
        folder.mkdir(parents=True)
        written_for = port + (path == "/devtools/browser")
        (folder / "DevToolsActivePort").write_text(f"{written_for}\n/devtools/browser/5f1c-77")
        with Connection.open(f"http://127.0.0.1:{port}") as connection:
            assert connection.call("Browser.getVersion") == {"product": "Chrome/144"}


def test_a_connection_that_the_user_did_not_allow_says_how():
    with (
        switched_on("/devtools/browser", allowed=False) as port,
        pytest.raises(BrowserError, match="choose Allow"),
    ):
        Connection.open(f"http://127.0.0.1:{port}")
    with pytest.raises(BrowserError, match=r"--user-data-dir.*136.*chrome://inspect"):
        Connection.open(f"http://127.0.0.1:{port}")
