"""Turns a tab's page into a question for the owner, with its proved total or else its amounts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from upay3food_domain.checkout.browser import PageViews, Survey
from upay3food_domain.checkout.page_text import amounts_in, normalised_amounts, visible_texts
from upay3food_domain.checkout.total_check import AFTER_THE_ORDER, Approval, TotalCheck, shown_total
from upay3food_domain.money import Money
from upay3food_domain.purchases.question import Question
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.reading.quote import Proof
from upay3food_domain.reading.reader import read_page
from upay3food_domain.web.origins import origin_of

_NO_SUMMARY = {"no_summary", "not_a_checkout"}
_SENDING = _NO_SUMMARY | {"no_subtotal", "updating", "button_disabled"}


class Fallback(Enum):
    """Which earlier capture may supply the total when the current page shows none."""

    LAST_PRESS = auto()
    """The page at its last press, if the page has since hidden its summary while it submits."""
    SAME_AMOUNTS = auto()
    """The last step that showed a total, if no step since has shown another amount."""
    ANY_STEP = auto()
    """The last press or step that showed a total.

    Only for tokenising a card, since the order is checked again.
    """


@dataclass(frozen=True, slots=True)
class CheckoutPage:
    """A checkout page that has been read, and the question that it puts to the owner."""

    question: Question
    reading: PageReading | None = field(default=None, repr=False)
    """None if the page did not answer."""
    survey: Survey = field(default_factory=Survey)
    amounts_shown: frozenset[str] = frozenset()
    """The amounts now on screen, as `normalised_amounts` gives them."""

    @property
    def confirms(self) -> bool:
        return self.reading is not None and self.reading.context in AFTER_THE_ORDER

    @property
    def shown_total(self) -> Money | None:
        """The total on the page, proved or not."""
        return shown_total(self.reading.quote if self.reading else None)

    def checked_against(self, approval: Approval) -> TotalCheck:
        return TotalCheck(approval, self.reading.quote if self.reading else None, self.reading)

    def with_survey(self, survey: Survey) -> "CheckoutPage":
        """Add the page's terms.

        If the survey is incomplete they may have changed unseen, so the page is unread.
        """
        if self.reading is None or not survey.is_whole:
            return CheckoutPage(Question(self.question.merchant, None, Proof.NONE), None, survey)
        name = self.question.shop_name or survey.site_name
        return replace(
            self, question=replace(self.question, terms=survey.terms, shop_name=name), survey=survey
        )


def checkout_page(shop: str, views: PageViews, fallback: Fallback, caption: str = "") -> CheckoutPage:
    if views.now is None:
        # What was seen at the press proves nothing here: the page may have changed its total since.
        return CheckoutPage(Question(shop, None, Proof.NONE))
    reading, amounts = read_page(views.now), _amounts(views.now)
    # A confirmation's total is that of an order which has gone, and says nothing of what a press would add.
    is_after_the_order = reading.context in AFTER_THE_ORDER
    if not is_after_the_order and fallback is not Fallback.SAME_AMOUNTS:
        steps = filter(None, views.earlier) if fallback is Fallback.ANY_STEP else ()
        reading = _with_earlier_summary(reading, views.at_clicks())
        reading = _with_earlier_summary(reading, (page for page in steps if _is_at(page, shop)))
    elif not is_after_the_order and _has_no_summary(reading):
        reading = _last_total(shop, views.earlier, normalised_amounts(amounts)) or reading
    quote = None if is_after_the_order else reading.quote
    question = Question(
        shop,
        quote.quote if quote else None,
        quote.proof if quote else Proof.NONE,
        amounts=amounts,
        reasons=tuple(dict.fromkeys(why.code for why in quote.reasons)) if quote else ("no_summary",),
        caption=caption,
        shop_name=_seller(reading) or "",
    )
    return CheckoutPage(question, reading, amounts_shown=normalised_amounts(amounts))


def _with_earlier_summary(reading: PageReading, older: Iterable[Page]) -> PageReading:
    """The latest reading, or an older one if the page has only hidden its summary while it submits."""
    pages = iter(older)
    while (reading.quote is None or _is_sending(reading.quote)) and (page := next(pages, None)):
        earlier = read_page(page)
        if earlier.quote and (reading.quote is None or _may_replace(earlier.quote, reading.quote)):
            reading = earlier
    return reading


def _last_total(shop: str, steps: Iterable[Page | None], amounts_shown: frozenset[str]) -> PageReading | None:
    """The last step with a proved total, unless a step since then has shown an amount that it lacks."""
    for page in steps:
        if page is None or not _is_at(page, shop) or (reading := read_page(page)).context in AFTER_THE_ORDER:
            return None
        shown = normalised_amounts(_amounts(page))
        if not _has_no_summary(reading):
            return reading if reading.quote and reading.quote.offered and amounts_shown <= shown else None
        amounts_shown |= shown
    return None


def _seller(reading: PageReading) -> str | None:
    """The merchant's name, or None if the reader had only the host to name it by."""
    return (
        reading.merchant.name if reading.merchant and reading.merchant.name != reading.merchant.id else None
    )


def _amounts(page: Page) -> tuple[str, ...]:
    return amounts_in("\n".join(visible_texts(page.root)))


def _is_at(page: Page, shop: str) -> bool:
    return origin_of(page.url or "") == shop


def _has_no_summary(reading: PageReading) -> bool:
    return reading.quote is None or any(why.code in _NO_SUMMARY for why in reading.quote.reasons)


def _is_sending(quote: ValidQuote | InvalidQuote) -> bool:
    """Whether the page is submitting: a spinner covers the summary, or the button or the form is disabled."""
    codes = {reason.code for reason in quote.reasons}
    return bool(codes & _SENDING) and codes <= _SENDING | {"no_items", "items_mismatch"}


def _may_replace(earlier: ValidQuote | InvalidQuote, later: ValidQuote | InvalidQuote) -> bool:
    shown = shown_total(later)
    return shown is None or (earlier.offered == shown and earlier.proof.at_least(later.proof))
