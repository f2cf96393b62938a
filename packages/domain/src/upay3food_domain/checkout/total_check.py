"""Where the two rooms meet: a card or an order goes only for a page that proves the approved total."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.errors import InvalidInput
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.money import Money
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.page_reading import PageContext, PageReading
from upay3food_domain.reading.quote import Proof
from upay3food_domain.reading.reader import read_page
from upay3food_domain.web.origins import merchant_origin, origin_of

_GRADES = (Proof.ITEMISED, Proof.SUMMED, Proof.STATED)

Covers: TypeAlias = Callable[[PageReading], bool]
"""Whether a page's items are the approved ones, for an approval that names any."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Approval:
    """What the buyer agreed to pay, and to whom. A total or a merchant that is left out is not checked."""

    expected_total: Money | None = None
    max_total: Money | None = None
    merchant: str | None = None
    min_proof: Proof = Proof.ITEMISED

    def __post_init__(self) -> None:
        expected, maximum = self.expected_total, self.max_total
        if expected and maximum and not _within(expected, maximum):
            raise InvalidInput(f"the expected total, {expected}, is not within the maximum of {maximum}")
        if self.min_proof not in _GRADES:
            raise InvalidInput(f"the least proof must be one of {', '.join(_GRADES)}")
        object.__setattr__(self, "min_proof", Proof(self.min_proof))
        if self.merchant is not None:
            object.__setattr__(self, "merchant", merchant_origin(self.merchant))

    @property
    def checks_total(self) -> bool:
        return self.expected_total is not None or self.max_total is not None

    def allows_total(self, total: Money) -> bool:
        return self.expected_total in (None, total) and (not self.max_total or _within(total, self.max_total))

    def allows_origin(self, page_origin: str) -> bool:
        return self.merchant in (None, page_origin)


@dataclass(frozen=True, slots=True)
class TotalCheck:
    """What was approved beside what the page showed. `objection` is None when the card may go."""

    approval: Approval
    quote: ValidQuote | InvalidQuote | None
    objection: FailureReason | None
    reading: PageReading | None = field(default=None, repr=False, compare=False)

    @property
    def page_total(self) -> Money | None:
        """The total on the page, proved or not."""
        return shown_total(self.quote)

    @property
    def is_of_a_cart(self) -> bool:
        return self.reading is not None and self.reading.context is PageContext.CART

    @property
    def offered(self) -> Money | None:
        """The total that the page proves at the approval's grade or better."""
        return _offered(self.quote, self.approval)

    def to_dict(self) -> dict[str, Any]:
        expected, maximum, shown = self.approval.expected_total, self.approval.max_total, self.page_total
        approved = expected or maximum
        return {
            "expected_total_cents": expected and expected.cents,
            "max_total_cents": maximum and maximum.cents,
            "currency": approved and approved.currency,
            "min_proof": self.approval.min_proof.value,
            "page_total_cents": shown and shown.cents,
            "page_currency": shown and shown.currency,
            "quote": self.quote and self.quote.to_dict(),
        }


def check_total(
    approval: Approval, views: PageViews, *, or_earlier: bool = False, covers: Covers | None = None
) -> TotalCheck:
    """With `or_earlier`, a step that shows no total relies on the last one of that shop's that did."""
    if views.now is None:
        # What was seen at the click proves nothing here: the page may have changed its total since.
        return TotalCheck(approval, None, FailureReason.PAGE_UNREADABLE)
    shop, reading = origin_of(views.now.url or ""), read_page(views.now)
    steps = (page for page in (views.earlier if or_earlier else ()) if origin_of(page.url or "") == shop)
    older = chain(views.at_clicks(), steps)
    # The latest summary counts. An older one only adds what the page has since put away while it sends.
    while (reading.quote is None or _is_sending(reading.quote)) and (page := next(older, None)):
        earlier = read_page(page)
        if earlier.quote and (reading.quote is None or _may_stand_for(earlier.quote, reading.quote)):
            reading = earlier
    if (total := _offered(reading.quote, approval)) is None:
        return TotalCheck(approval, reading.quote, FailureReason.QUOTE_INVALID, reading)
    is_approved = approval.allows_total(total) and (covers is None or covers(reading))
    objection = None if is_approved else FailureReason.TOTAL_CHANGED
    return TotalCheck(approval, reading.quote, objection, reading)


def shown_total(quote: ValidQuote | InvalidQuote | None) -> Money | None:
    if quote is None or quote.quote.total_cents is None:
        return None
    return Money(quote.quote.total_cents, quote.quote.currency)


def _is_sending(quote: ValidQuote | InvalidQuote) -> bool:
    """A spinner has replaced the summary or all but its total, or the button or the form is disabled."""
    said = {reason.code for reason in quote.reasons}
    sending = said & {"no_summary", "not_a_checkout", "no_subtotal", "updating", "button_disabled"}
    return bool(sending) and said <= sending | {"no_items", "items_mismatch"}


def _may_stand_for(earlier: ValidQuote | InvalidQuote, later: ValidQuote | InvalidQuote) -> bool:
    shown = later.quote.total_cents
    if shown is None:
        return True
    return earlier.offered == Money(shown, later.quote.currency) and earlier.proof.at_least(later.proof)


def _offered(quote: ValidQuote | InvalidQuote | None, approval: Approval) -> Money | None:
    return quote.offered if quote and quote.proof.at_least(approval.min_proof) else None


def _within(total: Money, maximum: Money) -> bool:
    return total.currency == maximum.currency and total.cents <= maximum.cents
