"""Pushing news to the owner's phone through Apprise. No word of an agent's or a page's is in it."""

import logging
import queue
import threading
from collections.abc import Sequence
from contextlib import suppress

from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.approver import approval_url
from upay3food_domain.purchases.purchase import Kind, Purchase, PurchaseState

_BACKLOG = 20

log = logging.getLogger("upay3food.relay")


class Notifier:
    """Has its own thread, so a slow service holds up no purchase. Past a backlog, news is dropped."""

    def __init__(self, urls: Sequence[str], page_url: str) -> None:
        self._page_url = page_url
        self._news: queue.Queue[Purchase | None] = queue.Queue(_BACKLOG)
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

    def tell(self, purchase: Purchase) -> None:
        if self._is_on and _headline(purchase):
            with suppress(queue.Full):
                self._news.put_nowait(purchase)

    def close(self) -> None:
        with suppress(queue.Full):
            self._news.put_nowait(None)

    def _send(self) -> None:
        while purchase := self._news.get():
            total = f"{'Up to ' * bool(purchase.ceiling)}{purchase.total or 'An unread total'}"
            later = " today, and later charges," * bool(purchase.question.terms.recurring)
            link = approval_url(self._page_url, purchase.id)
            body, is_sent = f"{total}{later} at {purchase.question.merchant}\n{link}", False
            with suppress(Exception):
                is_sent = bool(self._services.notify(body, _headline(purchase) or "", body_format="text"))
            if not is_sent:
                log.warning("%s: a notification could not be sent; check its address", purchase.id)


def _headline(purchase: Purchase) -> str | None:
    """Only what needs the owner is worth a notification."""
    if purchase.kind is Kind.UNAPPROVED_ORDER:
        return "An order went without your approval"
    if purchase.new_account:
        return "The shop's account has changed"
    if purchase.state is PurchaseState.ASKED:
        return "Approve this purchase?"
    if purchase.receipt and purchase.receipt.total_differs:
        return "The shop confirmed another total"
    if purchase.bank_is_waiting:
        return "Your bank is waiting for you"
    if purchase.has_pix:
        return "A Pix code is ready to pay"
    return "An order may have gone" if purchase.state is PurchaseState.UNKNOWN else None
