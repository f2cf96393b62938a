"""What an MCP client must be told, to start our server with a browsing server beside it."""

import os
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from upay3food_domain.errors import InvalidInput

# Not 9222, where the browsing server could find the user's own, unguarded browser.
USUAL_PORT = 8403
BROWSING_SERVER = "@playwright/mcp@0.0.86"
AGENTS_KEY = "UPAY3FOOD_RELAY_API_KEY"
# Clients start a server with next to no environment. The owner's key is never among these.
_PASSED_ON = (AGENTS_KEY, "UPAY3FOOD_HOME", "CHROME_PATH", "SSL_CERT_FILE")
_OF_THE_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR")


def require_the_extra() -> None:
    if find_spec("mcp") is None:
        raise InvalidInput(
            "the MCP server needs the mcp extra; run `pip install '.[mcp]'` in upay3food's folder"
        )


def configuration(
    cdp_url: str | None, launching: Mapping[str, Any], relay_url: str | None, timeout: float | None
) -> dict[str, Any]:
    port = launching["cdp_port"] or USUAL_PORT
    flags = ["--cdp", cdp_url] if cdp_url else ["--launch", "--cdp-port", str(port)]
    flags += [f"--{name.replace('_', '-')}" for name, value in launching.items() if value is True]
    flags += [f"--browser-arg={flag}" for flag in launching["browser_args"]]
    flags += ["--relay", relay_url] if relay_url else []
    flags += ["--timeout", f"{timeout:g}"] if timeout else []
    names = _PASSED_ON + (() if cdp_url or launching["headless"] else _OF_THE_SCREEN)
    ours = {
        "command": sys.executable,
        "args": ["-m", "upay3food", "mcp", *flags],
        "env": {name: os.environ[name] for name in names if os.environ.get(name)},
    }
    browsing = ["-y", BROWSING_SERVER, "--cdp-endpoint", cdp_url or f"http://127.0.0.1:{port}"]
    return {"mcpServers": {"upay3food": ours, "playwright": {"command": "npx", "args": browsing}}}
