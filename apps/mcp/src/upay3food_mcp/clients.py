"""What an MCP client must be told, to start our server."""

import os
import shutil
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from upay3food_domain.errors import InvalidInput

CLIENTS = ("claude", "cursor", "vscode")
BROWSING_SERVER = "@playwright/mcp@0.0.86"
NPX_ARGUMENTS = (
    *("--yes", "--prefer-offline", BROWSING_SERVER, "--no-webmcp", "--ignore-roots", "--idle-timeout=0"),
    # It would give an action's snapshot only as a file, which the model may have no way to read.
    *("--snapshot-mode=none", "--codegen=none", "--output-dir=.", "--output-max-size=20000000"),
    "--timeout-navigation=25000",
)
# Clients start a server with next to no environment, and in any folder.
_FILES = ("CHROME_PATH", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS")
_OF_THE_NETWORK = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "NPM_CONFIG_REGISTRY")
_OF_WINDOWS = (
    "SYSTEMROOT",
    "COMSPEC",
    "PATHEXT",
    "APPDATA",
    "LOCALAPPDATA",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
)
_OF_THE_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "BROWSER")


def require_the_extra() -> None:
    if find_spec("mcp") is None:
        raise InvalidInput("mcp.no_extra")


def find_npx() -> str:
    """On Windows that is `npx.cmd`, which starts only by its whole name."""
    if npx := shutil.which("npx"):
        return npx
    raise InvalidInput("mcp.no_npx")


def with_full_paths(command: list[str]) -> list[str]:
    """A word that names a file in this folder is taken to mean it."""
    if not command or (program := shutil.which(command[0])) is None:
        raise InvalidInput("mcp.no_program")
    return [_full(program), *(_full(word) if _is_a_file(word) else word for word in command[1:])]


def configuration(
    client: str, name: str, arguments: list[str], settings: Mapping[str, str], *, needs_a_screen: bool
) -> dict[str, Any]:
    """`arguments` make this Python start our server. `settings` are our own variables."""
    names = _OF_THE_NETWORK + _OF_THE_SCREEN * needs_a_screen + _OF_WINDOWS * (sys.platform == "win32")
    env = {name: value for name, value in os.environ.items() if name.upper() in names and value}
    env |= {name: _full(shutil.which(file) or file) for name in _FILES if (file := os.environ.get(name))}
    env["PATH"] = os.pathsep.join(dict.fromkeys(map(_full, filter(None, os.get_exec_path()))))
    server = {"command": sys.executable, "args": arguments, "env": {**settings, **env}}
    return (
        {"servers": {name: {"type": "stdio", **server}}}
        if client == "vscode"
        else {"mcpServers": {name: server}}
    )


def _full(path: str) -> str:
    return str(Path(path).absolute())


def _is_a_file(word: str) -> bool:
    try:
        return word == "." or Path(word).is_file() or (word.startswith(("./", "../")) and Path(word).exists())
    except OSError:
        return False
