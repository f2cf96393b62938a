"""A browser that we start, on a profile of our own, and end."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Self

from upay3food_cdp.launch.browser_output import await_address
from upay3food_cdp.launch.confinement import own_folder_of
from upay3food_cdp.launch.installed_browsers import find_browser
from upay3food_cdp.launch.profiles import forget_open_tabs, prepare_profile
from upay3food_cdp.launch.runs import Run, clear_crashed_runs, end_process_tree
from upay3food_cdp.protocol.connection import Connection
from upay3food_domain.errors import BrowserError

# Even with no window, Chromium loads pages for its address bar, which doubles the cost of starting.
_NO_ADDRESS_BAR = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
_START_SECONDS = 90.0
_CLOSE_SECONDS = 20.0
_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-search-engine-choice-screen",
    # On Windows, Edge and an elevated Chrome would start themselves again, as a process that is not ours.
    "--edge-skip-compat-layer-relaunch",
    "--do-not-de-elevate",
)
# Chromium keeps a Unix socket some 46 characters below TMPDIR, and such a path has room for 107.
_LONGEST_TMPDIR = 58


class BrowserProcess:
    """A running browser. `cdp_url` is its http address, and `ws_url` is that of its socket."""

    cdp_url: str
    ws_url: str

    def __init__(self, run: Run) -> None:
        self._run = run
        self._process: subprocess.Popen[bytes] | None = None
        self._kept_profile: Path | None = None

    @classmethod
    def start(
        cls,
        executable: str | Path | None = None,
        *,
        profile: str | Path | None = None,
        headless: bool = False,
        cdp_port: int | None = None,
        args: Sequence[str] = (),
        within: Path | None = None,
    ) -> Self:
        """Start a browser and wait until it listens. Without `profile`, it runs on a temporary one.

        Temporary files go `within` a folder, unless the browser is confined to its own.
        """
        program = find_browser(executable)
        confined_to = own_folder_of(program)
        clear_crashed_runs(confined_to or within)
        browser = cls(run := Run(confined_to or within))
        try:
            folder = prepare_profile(run, None if profile is None else Path(profile), confined_to)
            if cdp_port:
                _require_free(cdp_port)
            flags = [f"--user-data-dir={folder}", f"--remote-debugging-port={cdp_port or 0}", run.flag]
            if headless:
                flags += ["--headless", _NO_ADDRESS_BAR]
            if sys.platform != "win32" and os.geteuid() == 0:
                # Chromium's sandbox cannot run as root.
                flags.append("--no-sandbox")
            browser._spawn(program, [*_FLAGS, *args, *flags, "about:blank"])
        except BaseException:
            browser.close()
            raise
        browser._kept_profile = None if profile is None else folder
        return browser

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the browser and remove its temporary files. Safe to repeat."""
        process, self._process = self._process, None
        try:
            if process is not None and self._kept_profile is not None:
                self._let_it_save(process)
                forget_open_tabs(self._kept_profile)
        finally:
            if process is not None:
                _kill(process)
            self._run.end()

    def _spawn(self, program: Path, arguments: list[str]) -> None:
        try:
            self._process = subprocess.Popen(
                [program, *arguments],
                env=_environment(self._run.folder),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # Ctrl-C must reach us alone, so that we choose the order in which things end.
                start_new_session=True,
            )
        except OSError as error:
            raise BrowserError("browser.cannot_start", program=program, cause=error.strerror) from None
        address: Future[str] = Future()
        arguments_of_reader = (self._process.stderr, program.name, address)
        threading.Thread(
            target=await_address, args=arguments_of_reader, name="upay3food-browser", daemon=True
        ).start()
        try:
            self.ws_url = address.result(_START_SECONDS)
        except TimeoutError:
            raise BrowserError("browser.no_cdp_port", program=program.name) from None
        self.cdp_url = f"http://{self.ws_url.split('/')[2]}"

    def _let_it_save(self, process: subprocess.Popen[bytes]) -> None:
        """Recent cookies reach the disk only when the browser is asked to close."""
        with (
            contextlib.suppress(BrowserError, subprocess.TimeoutExpired),
            Connection.open(self.ws_url, timeout=_CLOSE_SECONDS) as connection,
        ):
            connection.send("Browser.close")
            process.wait(_CLOSE_SECONDS)


def _environment(run_folder: Path) -> dict[str, str]:
    """The browser inherits none of our secrets, and its scratch files go where they are removed."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("UPAY3FOOD_")}
    if sys.platform == "linux":
        environment["TMPDIR"] = str(run_folder) if len(bytes(run_folder)) <= _LONGEST_TMPDIR else "/tmp"
    return environment


def _require_free(port: int) -> None:
    """Chromium would start without it, and the agent would be talking to whoever has the port."""
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        raise BrowserError("browser.port_in_use", port=port) from None


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        end_process_tree(process.pid)
        if sys.platform != "win32":
            # Until it is waited for, its id names its process group, which holds any orphaned children.
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
    process.wait()
