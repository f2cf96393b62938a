"""The tools that only look: at the checkout, and at the prices seen before. Each call blocks."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from upay3food_domain.checkout.checkout_tab import find_checkout
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.result import Result
from upay3food_mcp import answers, next_steps
from upay3food_mcp.session import Session

_LISTED = 10
_FOR_NO_MODEL = frozenset({"observer_id", "points", "others"})
_NOTHING_SEEN = "Only pages that the buyer has seen are known. Try fewer words, or look in the shop itself."


class ReadingTools:
    def __init__(self, session: Session, price_book: Callable[[], PriceBook]) -> None:
        self._session, self._price_book = session, price_book

    def browser(self) -> answers.Browser:
        return answers.Browser(
            cdp_url=self._session.browser(restart=True).cdp_url,
            next="Shop in this browser with your browsing tool. At the last step, call request_purchase.",
        )

    def checkout(self, url: str | None) -> answers.Checkout:
        _, reading = find_checkout(self._session.browser().tabs, url)
        report = self._price_book().consider(reading).to_dict()
        total = reading.quote and reading.quote.offered
        return answers.Checkout(
            **{key: report[key] for key in ("context", "source", "merchant", "quote")},
            item_count=len(report["quote"]["items"]),
            comparison=report["comparison"] and _brief(report["comparison"]),
            next=f"The page proves a total of {total}. To buy it, call request_purchase."
            if total
            else next_steps.NO_TOTAL,
        )

    def best_buy(self, text: str) -> answers.Offers:
        offers = _listed(self._price_book().best(text).offers)
        go = "Open an offer's `url` with your browsing tool. Only its checkout proves the total."
        return answers.Offers(offers=offers, next=go if offers else _NOTHING_SEEN)

    def history(self, text: str) -> answers.History:
        book = self._price_book()
        found = [_listed(each(text)) for each in (book.history, book.basket_histories, book.item_histories)]
        go = "Compare these with the total that read_checkout gives."
        return answers.History(
            carts=found[0], baskets=found[1], items=found[2], next=go if any(found) else _NOTHING_SEEN
        )


def _listed(results: Iterable[Result | MarketObservation]) -> list[dict[str, Any]]:
    return [_brief(result.to_dict()) for result in islice(results, _LISTED)]


def _brief(result: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in result.items() if key not in _FOR_NO_MODEL}
