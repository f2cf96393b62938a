"""Checks on a launched browser, made before an agent may connect to it."""

import threading
from queue import Empty, SimpleQueue

from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.protocol.connection import Connection
from upay3food_cdp.protocol.tab_session import attached
from upay3food_cdp.tunnel.proxy import CHECK_HOST, Tunnel
from upay3food_domain.errors import BrowserError

_CHECK_SECONDS = 30.0
_TUNNEL_SECONDS = 30.0


def preloads_nothing(process: BrowserProcess) -> bool:
    """Ask the browser whether preloading is off. It may have missed our preferences, or obey a policy."""
    states: SimpleQueue[bool] = SimpleQueue()
    with Connection.open(process.ws_url) as connection:
        connection.on(
            "Preload.preloadEnabledStateUpdated", lambda state, _: states.put(state["disabledByPreference"])
        )
        tab = connection.call("Target.createTarget", {"url": "about:blank", "background": True})["targetId"]
        with attached(connection, tab) as session:
            connection.call("Preload.enable", session=session)
            try:
                return states.get(timeout=_CHECK_SECONDS)
            except Empty:
                raise BrowserError("browser.too_old") from None


def require_use_of(tunnel: Tunnel, process: BrowserProcess) -> None:
    """Load a page through the tunnel. A policy or an extension can silently overrule the proxy flags."""
    with Connection.open(process.ws_url) as connection:
        check = {"url": f"http://{CHECK_HOST}:{tunnel.port}/", "background": True}
        tab = connection.call("Target.createTarget", check)
        if not tunnel.in_use.wait(_TUNNEL_SECONDS):
            raise BrowserError("browser.ignores_tunnel")
        _close_tab(connection, tab["targetId"])


def replace_first_tabs(process: BrowserProcess) -> None:
    """Replace the tabs that are older than the interceptor, as their requests would each be paused twice."""
    with Connection.open(process.ws_url) as connection:
        targets = connection.call("Target.getTargets")["targetInfos"]
        connection.call("Target.createTarget", {"url": "about:blank"})
        for target in targets:
            if target["type"] == "page":
                _close_tab(connection, target["targetId"])


def _close_tab(connection: Connection, tab: str) -> None:
    """Close a tab and wait until it has gone, so that the agent cannot pick it."""
    closed = threading.Event()
    connection.on(
        "Target.targetDestroyed", lambda event, _: closed.set() if event["targetId"] == tab else None
    )
    connection.call("Target.setDiscoverTargets", {"discover": True})
    connection.call("Target.closeTarget", {"targetId": tab})
    closed.wait(_CHECK_SECONDS)
