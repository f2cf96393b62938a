"""What a tab does after a press, other than held requests: sockets, dialogs and cart updates."""

import re
import time

from upay3food_cdp.lock.host import LockHost
from upay3food_cdp.lock.tab_activity import LastPress
from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.checkout.order_requests import is_unrelated
from upay3food_domain.checkout.page_text import amounts_in
from upay3food_domain.web.origins import is_same_site
from upay3food_domain.web.requests import BrowserRequest

# A write that starts later than this after a free press is the page's own, such as a long poll.
_UPDATE_SECONDS = 2.0
_HEARTBEAT = re.compile(r"\W*(?:\d|ping|pong|heartbeat)?\W*", re.IGNORECASE)


class PressEffects:
    """Notes these in each tab's activity. Its handlers run on the receiving thread."""

    def __init__(self, connection: Connection, lock: LockHost) -> None:
        self._lock = lock
        for event, handler in {
            "Network.requestWillBeSent": self._on_request,
            "Network.loadingFinished": self._on_ended,
            "Network.loadingFailed": self._on_ended,
            "Network.webSocketFrameSent": self._on_frame,
            "Page.javascriptDialogOpening": self._on_dialog,
            "Page.javascriptDialogClosed": self._on_dialog_closed,
        }.items():
            connection.on(event, handler, inline=True)

    def _on_request(self, event: Params, session: str | None) -> None:
        request, kind = BrowserRequest(event["request"]["method"], event["request"]["url"]), event.get("type")
        if not (request.writes or kind in ("Document", "Image")) or not (
            tab := self._lock.of_session(session)
        ):
            return
        if tab.last_press is LastPress.DELIVERED and not tab.since_delivery.has_sent:
            tab.since_delivery.has_sent = request.url.startswith("http") and not is_unrelated(request)
        is_prompt = tab.follows_a_free_press and time.monotonic() - tab.pressed_at < _UPDATE_SECONDS
        if is_prompt and kind in ("Fetch", "XHR") and is_same_site(request.url, tab.tab.origin or ""):
            tab.updates.add(event["requestId"])

    def _on_ended(self, event: Params, session: str | None) -> None:
        if tab := self._lock.of_session(session):
            tab.updates.discard(event["requestId"])

    def _on_frame(self, event: Params, session: str | None) -> None:
        if (tab := self._lock.of_session(session)) and not _HEARTBEAT.fullmatch(
            event["response"]["payloadData"]
        ):
            tab.since_delivery.used_a_socket = tab.since_delivery.has_sent = True

    def _on_dialog(self, event: Params, session: str | None) -> None:
        """The lock cannot see the button of a browser's own dialog, so what that sends is held instead."""
        if tab := self._lock.of_session(session):
            tab.dialog = event["type"]
            asks_for_money = event["type"] != "alert" and bool(amounts_in(event["message"][:2000]))
            tab.has_confirmed_an_amount |= asks_for_money and tab.last_press is not LastPress.DELIVERED

    def _on_dialog_closed(self, event: Params, session: str | None) -> None:
        tab = self._lock.of_session(session)
        if tab and tab.last_press is LastPress.DELIVERED:
            tab.since_delivery.had_a_dialog |= tab.dialog == "alert" or not event["result"]
