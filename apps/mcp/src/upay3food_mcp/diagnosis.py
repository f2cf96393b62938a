"""What an agent's side needs, one step at a time, up to the first that is broken."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.finding import Finding
from upay3food_domain.purchases.approver import Approver
from upay3food_mcp.browsing import BROWSING_SERVER
from upay3food_mcp.clients import require_the_extra


def diagnose_agents_side(
    *,
    find_browser: Callable[[], Path],
    agents_key: Callable[[], str],
    has_owners_key: bool,
    relay: Callable[[], Approver] | None,
) -> Iterator[Finding]:
    step = "mcp"
    try:
        require_the_extra()
        yield Finding(step, True, f"version {version('mcp')} is installed")
        yield _browsing_server()

        step = "launch"
        browser = find_browser()
        has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
        yield Finding(
            step, True, str(browser), None if has_screen else "there is no screen, so use --headless"
        )

        step = "key"
        agents_key()
        if has_owners_key:
            fix = "unset UPAY3FOOD_RELAY_OWNER_KEY wherever the agent runs"
            yield Finding(
                step, True, "the owner's key is here too, so an agent could approve for itself", fix
            )
        else:
            yield Finding(step, True, "the agent's key is set")

        step = "relay"
        if relay is None:
            yield Finding(step, True, "not checked", "give --relay URL")
        else:
            welcome = relay().relay_info()
            card = "holds a card" if welcome.placeholder else "holds no card"
            yield Finding(step, True, f"it takes the key and {card}; the owner's page is {welcome.page_url}")
    except Upay3foodError as error:
        yield Finding.of_error(step, error)


def _browsing_server() -> Finding:
    if npx := shutil.which("npx"):
        return Finding("browsing", True, f"{npx} can start {BROWSING_SERVER}")
    return Finding("browsing", True, "npx was not found", "install Node.js 20 or later for --browse")
