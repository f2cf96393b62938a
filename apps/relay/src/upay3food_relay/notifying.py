"""Pushing news to the owner's phone through Apprise."""

import logging
import queue
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.approver import approval_url
from upay3food_domain.purchases.notifications import Notification
from upay3food_messages import say
from upay3food_relay.notification_words import title_and_body

_BACKLOG = 500
# Together nearly the hour for which a question waits.
_RETRY_SECONDS = (2, 10, 60, 300, 900, 1800)

log = logging.getLogger("upay3food.relay")


@dataclass(slots=True)
class _Delivery:
    """One notification for one of the owner's addresses. `due` is on the monotonic clock."""

    notification: Notification
    service: Any
    delays: Iterator[float]
    due: float = 0


class Notifier:
    """Sends from its own thread, so a slow service holds up no purchase.

    An address that fails is tried again after each of `retry_seconds`, and the others are not sent it twice.
    """

    def __init__(
        self, urls: Sequence[str], page_url: str, retry_seconds: Sequence[float] = _RETRY_SECONDS
    ) -> None:
        self._page_url, self._retry_seconds = page_url, retry_seconds
        self._queue: queue.Queue[Notification | None] = queue.Queue(_BACKLOG)
        self._services = [_service(url, place) for place, url in enumerate(urls, start=1)]
        if self._services:
            threading.Thread(target=self._run, name="relay-notifier", daemon=True).start()

    def notify(self, notification: Notification) -> None:
        if self._services:
            with suppress(queue.Full):
                self._queue.put_nowait(notification)

    def close(self) -> None:
        with suppress(queue.Full):
            self._queue.put_nowait(None)

    def _run(self) -> None:
        pending: list[_Delivery] = []
        while True:
            wait = max(min(each.due for each in pending) - time.monotonic(), 0) if pending else None
            with suppress(queue.Empty):
                if (new := self._queue.get(timeout=wait)) is None:
                    return
                pending += [_Delivery(new, service, iter(self._retry_seconds)) for service in self._services]
            now = time.monotonic()
            pending = [each for each in pending if each.due > now or not self._finish(each)][-_BACKLOG:]

    def _finish(self, delivery: _Delivery) -> bool:
        """Tries it once. False if it is to be tried again."""
        purchase_id = delivery.notification.purchase.id
        title, body = title_and_body(delivery.notification)
        with suppress(Exception):
            text = f"{body}\n{approval_url(self._page_url, purchase_id)}"
            if delivery.service.notify(text, title, body_format="text"):
                return True
        if (delay := next(delivery.delays, None)) is None:
            log.warning(say("log.notification_given_up", purchase=purchase_id))
            return True
        log.warning(say("log.notification_failed", purchase=purchase_id))
        delivery.due = time.monotonic() + delay
        return False


def _service(url: str, place: int) -> Any:
    try:
        import apprise
    except ImportError:
        raise InvalidInput("notification.needs_apprise") from None
    # Its records quote the addresses, which hold tokens.
    logging.getLogger("apprise").disabled = True
    if not (service := apprise.Apprise()).add(url):
        raise InvalidInput("notification.unknown_address", place=place)
    return service
