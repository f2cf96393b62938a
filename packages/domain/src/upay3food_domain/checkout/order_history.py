"""Adds an accepted order to the buyer's history and spending."""

import logging
from collections.abc import Callable
from dataclasses import replace

from upay3food_domain.checkout.events import Ordered, PaymentEvent
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.message import Message
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import PageContext


def record_order(price_book: Callable[[], PriceBook], recorded: set[str], event: PaymentEvent) -> None:
    """Record the approved checkout and its confirmation, if the event is an accepted, itemised order.

    A receipt can be published more than once, so `recorded` holds the purchases that were already added.
    """
    if not (isinstance(event, Ordered) and event.receipt.verdict is Verdict.ACCEPTED and event.check):
        return
    reading = event.check.reading
    if reading is None or not isinstance(reading.quote, ValidQuote) or event.injection_ref in recorded:
        return
    recorded.add(event.injection_ref)
    checkout = replace(reading, context=PageContext.CHECKOUT, menu=None, dish=None, pix_code=None)
    try:
        book = price_book()
        book.consider(checkout)
        book.consider(replace(checkout, context=PageContext.ORDER_CONFIRMATION, url=None))
    except Upay3foodError as error:
        logging.getLogger("upay3food.paying").error(Message("guard.history_failed", error=error))
