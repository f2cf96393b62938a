"""Chrome 144's switch at chrome://inspect/#remote-debugging, which serves a socket and no discovery."""

import contextlib
import os
import re
import sys
from pathlib import Path

_FOLDERS = {
    "win32": (
        "Google/Chrome*/User Data",
        "Chromium/User Data",
        "Microsoft/Edge/User Data",
        "BraveSoftware/*/User Data",
    ),
    "darwin": ("Google/Chrome*", "Chromium", "Microsoft Edge", "BraveSoftware/*"),
    "linux": ("google-chrome*", "chromium", "microsoft-edge", "BraveSoftware/*"),
}
_BROWSER_PATH = "/devtools/browser"


def socket_path(port: int | None) -> str:
    """The socket's path from the `DevToolsActivePort` file that names this port, or else the default path."""
    for folder in _FOLDERS.get(sys.platform, _FOLDERS["linux"]):
        for file in _settings_folder().glob(f"{folder}/DevToolsActivePort"):
            with contextlib.suppress(OSError, ValueError):
                if found := re.fullmatch(rf"{port}\s+({_BROWSER_PATH}[\w/-]*)\s*", file.read_text("ascii")):
                    return found[1]
    return _BROWSER_PATH


def _settings_folder() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    named = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CONFIG_HOME")
    return Path(named) if named else Path.home() / ".config"
