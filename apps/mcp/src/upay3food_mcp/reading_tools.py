"""The tools that start the browser and read its checkout. Each call blocks."""

from collections.abc import Callable

from upay3food_domain.checkout.checkout_tab import find_checkout
from upay3food_domain.prices.price_book import PriceBook
from upay3food_mcp import answers
from upay3food_mcp.history_tools import for_a_model
from upay3food_mcp.session import Session
from upay3food_messages import say


class ReadingTools:
    """The tools that give the browser's address and read its checkout."""

    def __init__(self, session: Session, price_book: Callable[[], PriceBook]) -> None:
        self._session, self._price_book = session, price_book

    def browser(self) -> answers.Browser:
        return answers.Browser(
            cdp_url=self._session.browser(restart=True).cdp_url,
            next=say("agent.next.shop_in_it"),
        )

    def checkout(self, url: str | None) -> answers.Checkout:
        _, reading = find_checkout(self._session.browser().tabs, url)
        report = self._price_book().consider(reading).to_dict()
        total = reading.quote and reading.quote.offered
        return answers.Checkout(
            **{key: report[key] for key in ("context", "source", "merchant", "quote")},
            item_count=len(report["quote"]["items"]),
            comparison=report["comparison"] and for_a_model(report["comparison"]),
            next=say("agent.next.total" if total else "agent.next.no_total", total=total),
        )
