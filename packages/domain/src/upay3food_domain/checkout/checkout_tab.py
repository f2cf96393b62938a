"""The guarded browser's tabs, and the one of them that shows a checkout."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from upay3food_domain.cards.forms.fields import FormTab
from upay3food_domain.errors import InvalidInput
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageContext, PageReading
from upay3food_domain.reading.reader import read_page
from upay3food_domain.web.origins import origin_of

_PAST_THE_CHECKOUT = (PageContext.ORDER_CONFIRMATION, PageContext.PIX_PAYMENT, PageContext.PAST_ORDER)


class Tabs(Protocol):
    """The guarded browser's tabs. Each method raises BrowserError if the browser has gone."""

    def pages(self, url: str | None) -> Iterable[Page]:
        """The page of each readable tab.

        With `url`, only the tabs at that URL, or else those whose URL contains it.
        """

    def forms(self, origin: str) -> AbstractContextManager[Sequence[FormTab]]:
        """The tabs whose top page is at this origin."""


class NoCheckout(InvalidInput):
    """No tab, or more than one, shows a checkout that the owner could be asked for."""


def find_checkout(
    tabs: Tabs, url: str | None, is_a_checkout: Callable[[Page], bool] = lambda _: False
) -> tuple[Page, PageReading]:
    """The one tab at a checkout, and its reading. If no tab shows a summary, `is_a_checkout` chooses."""
    read = [(page, read_page(page)) for page in tabs.pages(url)]
    showing = [(page, seen) for page, seen in read if seen.quote and seen.context not in _PAST_THE_CHECKOUT]
    proving = [(page, seen) for page, seen in showing if seen.quote and seen.quote.offered] or showing
    proving = proving or [
        (page, seen) for page, seen in read if seen.context not in _PAST_THE_CHECKOUT and is_a_checkout(page)
    ]
    if not proving:
        raise NoCheckout("checkout.no_tab_at_url" if url else "checkout.no_tab")
    if any((page.url, seen.quote) != (proving[0][0].url, proving[0][1].quote) for page, seen in proving):
        shops = ", ".join(sorted({origin_of(page.url or "") or "file:" for page, _ in proving}))
        raise NoCheckout("checkout.several_tabs", tabs=len(proving), shops=shops)
    return proving[0]
