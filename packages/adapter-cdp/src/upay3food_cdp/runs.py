"""One run of a browser, and what is left of a run whose owner crashed.

A run holds a lock on a file in each folder it uses, and writes its name there. The system drops the lock
when the owner dies, however it dies. So a file that has a name and no lock marks a run that was left behind,
and the same name on a command line marks its browser. No other process is ever ended.
"""

import contextlib
import os
import re
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import psutil

from upay3food_domain.errors import BrowserError

CLAIM_FILE = "upay3food.lock"

_FOLDER_PREFIX = "upay3food-browser-"
_NAME = re.compile(r"--upay3food-run=[0-9a-f]{32}")
_PATIENCE_SECONDS = 10.0


class Run:
    """A private temporary folder, and the flag that tells this run's browser from every other."""

    def __init__(self, within: Path | None = None) -> None:
        self.flag = f"--upay3food-run={secrets.token_hex(16)}"
        self._claims: list[BinaryIO] = []
        try:
            if within is not None:
                within.mkdir(parents=True, exist_ok=True)
            self.folder = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX, dir=within))
            # Another launch may be looking at the new file, and holds its lock while it does.
            for _ in _attempts():
                if self.claim(self.folder):
                    return
        except OSError as error:
            raise BrowserError(
                f"cannot make a temporary folder ({error.strerror}); check {within or 'TMPDIR'}"
            ) from None
        raise BrowserError(f"cannot lock a file in {self.folder}; set TMPDIR to a local folder")

    def claim(self, folder: Path) -> bool:
        """Take a folder, ending the browser of a crashed run that had it. False if a live run has it."""
        file = _locked(folder / CLAIM_FILE)
        if file is None:
            return False
        self._claims.append(file)
        _end_browser_named_in(file)
        file.seek(0)
        file.truncate()
        file.write(self.flag.encode())
        return True

    def end(self) -> None:
        while self._claims:
            self._claims.pop().close()
        _remove(self.folder)


def clear_crashed_runs(within: Path | None = None) -> None:
    """End the browsers, and remove the temporary profiles, of this user's runs whose owners have died."""
    for claim in Path(within or tempfile.gettempdir()).glob(f"{_FOLDER_PREFIX}*"):
        with contextlib.suppress(OSError):
            if _is_ours(claim) and (claim / CLAIM_FILE).exists() and (file := _locked(claim / CLAIM_FILE)):
                with file:
                    crashed = _end_browser_named_in(file)
                if crashed:
                    _remove(claim)


def end_process_tree(pid: int) -> None:
    """Kill a process and its descendants, and return once none of them runs."""
    try:
        root = psutil.Process(pid)
        doomed = [root, *root.children(recursive=True)]
    except psutil.Error:
        return
    for process in doomed:
        with contextlib.suppress(psutil.Error):
            process.kill()
    for _ in _attempts():
        if not any(map(_is_running, doomed)):
            return


def _end_browser_named_in(file: BinaryIO) -> bool:
    flag = file.read(100).decode(errors="replace")
    if not _NAME.fullmatch(flag):
        return False
    for process in psutil.process_iter(["cmdline"]):
        # Chromium rewrites its command line as one string.
        if flag in " ".join(process.info["cmdline"] or ()):
            end_process_tree(process.pid)
    return True


def _locked(path: Path) -> BinaryIO | None:
    file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b", buffering=0)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        file.close()
        return None
    return file


def _is_ours(folder: Path) -> bool:
    return not folder.is_symlink() and (sys.platform == "win32" or folder.stat().st_uid == os.geteuid())


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _remove(folder: Path) -> None:
    """A browser's last processes may still be writing as they die."""
    for _ in _attempts():
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return


def _attempts() -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(0.02)
