"""The tools for earlier purchases and prices. Each call blocks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from upay3food_domain.errors import StorageError
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.purchases.approver import Approver
from upay3food_domain.purchases.journal import Journal, JournalEntry
from upay3food_domain.purchases.purchase import OPEN, Purchase, PurchaseState
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.result import Result
from upay3food_mcp import answers
from upay3food_mcp.session import NoRelay
from upay3food_mcp.visited_pages import VisitedPages
from upay3food_messages import say

_LISTED = 10
_HIDDEN_FROM_MODELS = frozenset({"observer_id", "points", "others"})
_NOT_LISTED = (PurchaseState.CANCELLED, PurchaseState.EXPIRED)


@dataclass(frozen=True)
class HistoryTools:
    """The tools that answer from the price history and from earlier purchases."""

    price_book: Callable[[], PriceBook]
    journal: Callable[[], Journal]
    relay: Callable[[], Approver] | None
    visited: VisitedPages

    def record_question(self, purchase: Purchase, reading: PageReading | None) -> None:
        """Add a purchase to the journal. A storage error is ignored, so that it cannot fail the purchase."""
        quote, shop = purchase.question.quote, purchase.question.merchant
        titles = [item.title for item in quote.items] if quote else []
        with suppress(StorageError):
            self.journal().add(
                purchase, reading, {title: self.visited.page_of(title, shop) for title in titles}
            )

    def purchases(self, text: str) -> answers.Purchases:
        found = list(islice(self._with_their_purchases(self.journal().newest_first(text)), _LISTED))
        is_open = any(purchase.state in (*OPEN, PurchaseState.UNKNOWN) for _, purchase in found)
        advice = say("agent.next.order_one_again" if found else "agent.next.no_purchases")
        if is_open:
            advice = f"{say('agent.next.one_is_open')} {advice}"
        return answers.Purchases(purchases=[_summary(*each) for each in found], next=advice)

    def best_buy(self, text: str) -> answers.Offers:
        offers = _listed(self.price_book().best(text).offers)
        return answers.Offers(
            offers=offers, next=say("agent.next.open_an_offer" if offers else "agent.next.nothing_seen")
        )

    def prices(self, text: str) -> answers.History:
        book = self.price_book()
        carts, baskets, items = (
            _listed(each(text)) for each in (book.history, book.basket_histories, book.item_histories)
        )
        advice = say("agent.next.compare" if carts or baskets or items else "agent.next.nothing_seen")
        return answers.History(carts=carts, baskets=baskets, items=items, next=advice)

    def _with_their_purchases(self, entries: list[JournalEntry]) -> Iterator[tuple[JournalEntry, Purchase]]:
        if self.relay is None:
            raise NoRelay
        relay = self.relay()
        for entry in entries:
            # The purchase may belong to another relay.
            with suppress(PurchaseRefused):
                if (purchase := relay.find(entry.purchase_id)).state not in _NOT_LISTED:
                    yield entry, purchase


def _summary(entry: JournalEntry, purchase: Purchase) -> dict[str, Any]:
    question, total = purchase.question, purchase.total
    items = question.quote.items if question.quote else ()
    return {
        "purchase_id": purchase.id,
        "state": purchase.state.value,
        "asked_at": entry.asked_at,
        "merchant": question.merchant,
        "shop_name": entry.shop_name,
        "checkout_url": entry.checkout_url,
        "total_cents": total and total.cents,
        "currency": total and total.currency,
        "items": [item.to_dict() | {"url": entry.item_urls.get(item.title)} for item in items],
        "terms": question.terms.texts,
        "order_number": purchase.receipt and purchase.receipt.order_number,
        # A cart that was not read as items is known only by the shop's words.
        **({} if items else {"cart": list(map(": ".join, question.terms.chosen.items()))}),
    }


def _listed(results: Iterable[Result | MarketObservation]) -> list[dict[str, Any]]:
    return [for_a_model(result.to_dict()) for result in islice(results, _LISTED)]


def for_a_model(result: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in result.items() if key not in _HIDDEN_FROM_MODELS}
