"""Chromium sends a request again when a reused connection dies before any answer. For an order it must not.

The tunnel cannot tell which connection carries the order. So if the server hangs up on any unanswered
request while an order is under way, the tunnel sends nothing more to that server until the order has ended.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from upay3food_cdp.tunnel.tls_records import HEADER_BYTES, MOST_CONTROL_BYTES, Record, Records, starts_tls
from upay3food_domain.web.origins import origin_of

Destination = tuple[str, int]


@dataclass(eq=False)
class _Order:
    destination: Destination
    may_be_resent: bool = False


class ResendBlocker:
    """Knows the orders that are under way, and which of their servers must be refused."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._orders: set[_Order] = set()

    def add_order(self, url: str) -> Callable[[], None]:
        """Returns the function to call when the order is answered or has failed."""
        parts = urlsplit(origin_of(url) or "")
        port = parts.port or (443 if parts.scheme in ("https", "wss") else 80)
        order = _Order(_destination(parts.hostname or "", port))
        with self._lock:
            self._orders.add(order)

        def done() -> None:
            with self._lock:
                self._orders.discard(order)

        return done

    def refuses(self, host: str, port: int) -> bool:
        return any(order.may_be_resent for order in self._orders_to(_destination(host, port)))

    def track(self, host: str, port: int) -> "TrackedConnection":
        return TrackedConnection(lambda: self._orders_to(_destination(host, port)))

    def _orders_to(self, destination: Destination) -> list[_Order]:
        with self._lock:
            return [order for order in self._orders if order.destination == destination]


class TrackedConnection:
    """One connection, and whether the browser's last bytes on it have had an answer."""

    def __init__(self, orders_under_way: Callable[[], list[_Order]]) -> None:
        self._orders_under_way = orders_under_way
        self._lock = threading.Lock()
        self._records: Records | None = None
        self._has_begun = False
        self._has_ended = False
        self._unanswered: set[_Order] = set()

    def may_send(self, chunk: bytes) -> bool:
        """Whether the browser's bytes may go. If so, they count as sent."""
        with self._lock:
            if not self._has_begun:
                self._has_begun = True
                self._records = Records() if starts_tls(chunk) else None
            orders = self._orders_under_way()
            # An order that is kept off an ended connection has not left, so its resend is its only copy.
            if orders and (self._has_ended or any(order.may_be_resent for order in orders)):
                return False
            # A smaller chunk is an acknowledgement or a WebSocket's closing frame, and gets no answer.
            if len(chunk) > HEADER_BYTES + MOST_CONTROL_BYTES:
                self._unanswered.update(orders)
            return True

    def received(self, chunk: bytes) -> None:
        with self._lock:
            for record in self._records.begun_in(chunk) if self._records else [Record.DATA]:
                if record is Record.DATA:
                    self._unanswered.clear()
                elif record is Record.ALERT:
                    # The browser resends on the alert, and does not wait for the connection's end.
                    self._hung_up()

    def ended(self) -> None:
        with self._lock:
            self._has_ended = True
            self._hung_up()

    def abandoned(self) -> None:
        """The browser has left, as it does when a page cancels a request. It resends nothing then."""
        with self._lock:
            self._unanswered.clear()

    def _hung_up(self) -> None:
        for order in self._unanswered:
            order.may_be_resent = True


def _destination(host: str, port: int) -> Destination:
    return host.lower().strip("[]"), port
