"""Pushing news to the owner's phone through Apprise."""

import logging
import queue
import threading
from collections.abc import Sequence
from contextlib import suppress

from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.approver import approval_url
from upay3food_domain.purchases.news import Notification
from upay3food_relay.notification_words import title_and_body

_BACKLOG = 500

log = logging.getLogger("upay3food.relay")


class Notifier:
    """Has its own thread, so a slow service holds up no purchase. Past a backlog, news is dropped."""

    def __init__(self, urls: Sequence[str], page_url: str) -> None:
        self._page_url = page_url
        self._news: queue.Queue[Notification | None] = queue.Queue(_BACKLOG)
        self._is_on = bool(urls)
        if not urls:
            return
        try:
            import apprise
        except ImportError:
            raise InvalidInput("notifications need Apprise; install the `notify` extra") from None
        # Its records quote the addresses, which hold tokens.
        logging.getLogger("apprise").disabled = True
        self._services = apprise.Apprise()
        for place, url in enumerate(urls, start=1):
            if not self._services.add(url):
                raise InvalidInput(f"notification address {place} is not one that Apprise knows")
        threading.Thread(target=self._send, name="relay-notifier", daemon=True).start()

    def tell(self, notification: Notification) -> None:
        if self._is_on:
            with suppress(queue.Full):
                self._news.put_nowait(notification)

    def close(self) -> None:
        with suppress(queue.Full):
            self._news.put_nowait(None)

    def _send(self) -> None:
        while notification := self._news.get():
            name, (title, body), is_sent = notification.purchase.id, title_and_body(notification), False
            with suppress(Exception):
                link = approval_url(self._page_url, name)
                is_sent = bool(self._services.notify(f"{body}\n{link}", title, body_format="text"))
            if not is_sent:
                log.warning("%s: a notification could not be sent; check its address", name)
