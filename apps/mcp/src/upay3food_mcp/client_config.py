"""Builds the configuration with which an MCP client starts our server."""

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
    # An action's snapshot would be written to a file, which the model may have no way to read.
    *("--snapshot-mode=none", "--codegen=none", "--output-dir=.", "--output-max-size=20000000"),
    "--timeout-navigation=25000",
)
# Clients start a server with next to no environment, and in any folder.
_FILE_VARIABLES = ("CHROME_PATH", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS")
_NETWORK_VARIABLES = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "NPM_CONFIG_REGISTRY")
_WINDOWS_VARIABLES = (
    "SYSTEMROOT",
    "COMSPEC",
    "PATHEXT",
    "APPDATA",
    "LOCALAPPDATA",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
)
_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "BROWSER")


def require_the_extra() -> None:
    if find_spec("mcp") is None:
        raise InvalidInput("mcp.no_extra")


def find_npx() -> str:
    """The full path of `npx`. On Windows it is `npx.cmd`, which cannot be started as just `npx`."""
    if npx := shutil.which("npx"):
        return npx
    raise InvalidInput("mcp.no_npx")


def with_full_paths(command: list[str]) -> list[str]:
    """The command with its program, and every argument that names a file here, as absolute paths."""
    if not command or (program := shutil.which(command[0])) is None:
        raise InvalidInput("mcp.no_program")
    return [_absolute(program), *(_absolute(word) if _is_a_file(word) else word for word in command[1:])]


def configuration(
    client: str, name: str, arguments: list[str], settings: Mapping[str, str], *, needs_a_screen: bool
) -> dict[str, Any]:
    """The JSON for a `client`.

    `arguments` are for this Python, and `settings` are upay3food's own variables.
    """
    names = (
        _NETWORK_VARIABLES
        + _SCREEN_VARIABLES * needs_a_screen
        + _WINDOWS_VARIABLES * (sys.platform == "win32")
    )
    env = {name: value for name, value in os.environ.items() if name.upper() in names and value}
    env |= {
        name: _absolute(shutil.which(file) or file)
        for name in _FILE_VARIABLES
        if (file := os.environ.get(name))
    }
    env["PATH"] = os.pathsep.join(dict.fromkeys(map(_absolute, filter(None, os.get_exec_path()))))
    server = {"command": sys.executable, "args": arguments, "env": {**settings, **env}}
    return (
        {"servers": {name: {"type": "stdio", **server}}}
        if client == "vscode"
        else {"mcpServers": {name: server}}
    )


def _absolute(path: str) -> str:
    return str(Path(path).absolute())


def _is_a_file(word: str) -> bool:
    try:
        return word == "." or Path(word).is_file() or (word.startswith(("./", "../")) and Path(word).exists())
    except OSError:
        return False
