"""What an MCP client must be told, to start our server with a browsing server beside it."""

import os
import sys
from importlib.util import find_spec
from typing import Any

from upay3food_domain.errors import InvalidInput

# Not 9222, where the browsing server could find the user's own, unguarded browser.
USUAL_PORT = 8403
BROWSING_SERVER = "@playwright/mcp@0.0.86"
# Clients start a server with next to no environment. The owner's key is never among these.
_PASSED_ON = ("UPAY3FOOD_RELAY_API_KEY", "UPAY3FOOD_HOME", "CHROME_PATH", "SSL_CERT_FILE")
_OF_THE_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR")


def require_the_extra() -> None:
    if find_spec("mcp") is None:
        raise InvalidInput(
            "the MCP server needs the mcp extra; run `pip install '.[mcp]'` in upay3food's folder"
        )


def configuration(arguments: list[str], *, cdp_url: str, needs_a_screen: bool) -> dict[str, Any]:
    """`arguments` make this Python start our server, whose browser will be at `cdp_url`."""
    names = _PASSED_ON + (_OF_THE_SCREEN if needs_a_screen else ())
    ours = {
        "command": sys.executable,
        "args": arguments,
        "env": {name: os.environ[name] for name in names if os.environ.get(name)},
    }
    browsing = ["-y", BROWSING_SERVER, "--cdp-endpoint", cdp_url]
    return {"mcpServers": {"upay3food": ours, "playwright": {"command": "npx", "args": browsing}}}
