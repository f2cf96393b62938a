"""A real Chromium that reaches loopback only, standing for someone else's browser."""

import contextlib
import os
import shutil
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.requirements import missing, slow
from support.waiting import wait_until

QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def chromium_path():
    slow("a browser")
    candidates = [os.environ.get("CHROME_PATH", ""), *_NAMES, _MACOS]
    found = next(filter(None, map(shutil.which, candidates)), None)
    return found or missing("Chromium", "install it, or set CHROME_PATH")


def loopback_flags(*mappings):
    """Only `*.localhost`, 127.0.0.1 and each `"host 127.0.0.1:port"` mapping resolve."""
    rules = [f"MAP {mapping}" for mapping in mappings]
    rules += ["MAP *.localhost 127.0.0.1", "MAP localhost 127.0.0.1", "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"]
    return [*QUIET_FLAGS, f"--host-resolver-rules={', '.join(rules)}"]


@dataclass
class Chromium:
    process: subprocess.Popen
    cdp_url: str
    ws_url: str

    def kill(self):
        _kill(self.process)


@contextlib.contextmanager
def running_chromium(profile: Path, *flags, mappings=()):
    command = [chromium_path(), "--headless", "--no-first-run", "--disable-gpu", "--no-proxy-server"]
    # Each window would load two pages for its address bar, and each test opens a window.
    command.append("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI")
    command += ["--remote-debugging-port=0", f"--user-data-dir={profile}", *loopback_flags(*mappings), *flags]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    port_file = profile / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    process = subprocess.Popen(
        [*command, "about:blank"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0
    )

    def address():
        assert process.poll() is None, "Chromium ended before it listened"
        lines = port_file.read_text().splitlines() if port_file.exists() else []
        return len(lines) == 2 and lines

    try:
        port, path = wait_until(address, "Chromium to listen")
        yield Chromium(process, f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}{path}")
    finally:
        _kill(process)


def _kill(process):
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def chromium(tmp_path_factory):
    """A browser for one test alone."""
    with running_chromium(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_chromium(tmp_path_factory):
    """A browser that the tests of one file share."""
    with running_chromium(tmp_path_factory.mktemp("profile")) as browser:
        yield browser
