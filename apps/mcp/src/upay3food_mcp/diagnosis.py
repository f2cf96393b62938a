"""The checks of `upay3food doctor` for an agent's machine. They stop at the first that fails."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.finding import Finding
from upay3food_domain.purchases.approver import Approver
from upay3food_mcp.client_config import BROWSING_SERVER, require_the_extra
from upay3food_messages import say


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
        yield Finding(step, True, say("doctor.agent.mcp", version=version("mcp")))
        yield _browsing_server()

        step = "launch"
        browser = find_browser()
        has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
        yield Finding(step, True, str(browser), None if has_screen else say("doctor.agent.no_screen"))

        step = "key"
        agents_key()
        if has_owners_key:
            fix = say("doctor.agent.unset_owners_key")
            yield Finding(step, True, say("doctor.agent.owners_key"), fix)
        else:
            yield Finding(step, True, say("doctor.agent.key"))

        step = "relay"
        if relay is None:
            yield Finding(step, True, say("doctor.agent.not_checked"), say("doctor.agent.give_relay"))
        else:
            info = relay().relay_info()
            code = "doctor.agent.relay_with_card" if info.placeholder else "doctor.agent.relay_without_card"
            yield Finding(step, True, say(code, url=info.page_url))
    except Upay3foodError as error:
        yield Finding.of_error(step, error)


def _browsing_server() -> Finding:
    if npx := shutil.which("npx"):
        return Finding("browsing", True, say("doctor.agent.npx", npx=npx, server=BROWSING_SERVER))
    return Finding("browsing", True, say("doctor.agent.no_npx"), say("doctor.agent.install_node"))
