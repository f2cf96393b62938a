"""One run of a browser, and what is left of a run whose owner crashed.

A run locks each folder that it uses, and writes a random flag into it. Its browser has the same flag on its
command line. The system releases the lock when the owner dies, so a folder with a flag and no lock was left
by a crash. Only a process that has that flag is ever ended.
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

import psutil
from filelock import BaseFileLock, FileLock, Timeout

from upay3food_domain.errors import BrowserError

_LOCK_FILE = "upay3food.lock"
# The flag has its own file, as filelock may empty or delete the lock's.
_FLAG_FILE = "upay3food.run"
_FOLDER_PREFIX = "upay3food-browser-"
_FLAG = re.compile(r"--upay3food-run=[0-9a-f]{32}")
_PATIENCE_SECONDS = 10.0


class Run:
    """A private temporary folder, and the flag that tells this run's browser from every other."""

    def __init__(self, within: Path | None = None) -> None:
        self.flag = f"--upay3food-run={secrets.token_hex(16)}"
        self._locks: list[BaseFileLock] = []
        try:
            if within is not None:
                within.mkdir(parents=True, exist_ok=True)
            self.folder = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX, dir=within))
            if self.claim(self.folder):
                return
        except OSError as error:
            raise BrowserError(
                "browser.no_temporary_folder", cause=error.strerror, folder=within or "TMPDIR"
            ) from None
        raise BrowserError("browser.cannot_lock", folder=self.folder)

    def claim(self, folder: Path) -> bool:
        """Take a folder, ending the browser of a crashed run that had it. False if a live run has it."""
        lock = _lock(folder)
        if lock is None:
            return False
        self._locks.append(lock)
        _end_browser_flagged_in(folder)
        (folder / _FLAG_FILE).write_text(self.flag, encoding="ascii")
        return True

    def end(self) -> None:
        while self._locks:
            self._locks.pop().release()
        _remove(self.folder)


def was_ever_claimed(folder: Path) -> bool:
    return (folder / _FLAG_FILE).exists() or (folder / _LOCK_FILE).exists()


def clear_crashed_runs(within: Path | None = None) -> None:
    """End the browsers, and remove the temporary profiles, of this user's runs whose owners have died."""
    for folder in Path(within or tempfile.gettempdir()).glob(f"{_FOLDER_PREFIX}*"):
        with contextlib.suppress(OSError):
            # The flag is written under the lock, so a run that is still starting is never taken for crashed.
            if _is_ours(folder) and (folder / _FLAG_FILE).exists() and (lock := _lock(folder)):
                try:
                    _end_browser_flagged_in(folder)
                finally:
                    lock.release()
                _remove(folder)


def end_process_tree(pid: int) -> None:
    """Kill a process and its descendants, and return once none of them runs."""
    try:
        root = psutil.Process(pid)
        processes = [root, *root.children(recursive=True)]
    except psutil.Error:
        return
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
    for _ in _attempts():
        if not any(map(_is_running, processes)):
            return


def _end_browser_flagged_in(folder: Path) -> None:
    try:
        flag = (folder / _FLAG_FILE).read_text(encoding="ascii", errors="replace")
    except FileNotFoundError:
        return
    if not _FLAG.fullmatch(flag):
        return
    for process in psutil.process_iter(["cmdline"]):
        # Chromium rewrites its command line as one string.
        if flag in " ".join(process.info["cmdline"] or ()):
            end_process_tree(process.pid)


def _lock(folder: Path) -> BaseFileLock | None:
    """Lock a folder, or return None if a live run has it. Any thread may release the lock."""
    lock = FileLock(folder / _LOCK_FILE, mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def _is_ours(folder: Path) -> bool:
    return not folder.is_symlink() and (sys.platform == "win32" or folder.stat().st_uid == os.geteuid())


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _remove(folder: Path) -> None:
    """Retries, because a browser's last processes may still be writing as they die."""
    for _ in _attempts():
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return


def _attempts() -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(0.02)
