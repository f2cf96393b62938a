"""What the buyer approved, and how a page's total compares with it."""

from dataclasses import dataclass, field
from typing import Any

from upay3food_domain.errors import InvalidInput
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.money import Money
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import is_within
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.page_reading import PageContext, PageReading
from upay3food_domain.reading.quote import Proof
from upay3food_domain.web.origins import merchant_origin

_GRADES = (Proof.ITEMISED, Proof.SUMMED, Proof.STATED)

AFTER_THE_ORDER = (PageContext.ORDER_CONFIRMATION, PageContext.PIX_PAYMENT)


@dataclass(frozen=True, slots=True, kw_only=True)
class Approval:
    """What the buyer agreed to pay, and to whom. A total or a merchant that is left out is not checked."""

    expected_total: Money | None = None
    max_total: Money | None = None
    merchant: str | None = None
    min_proof: Proof = Proof.SUMMED

    def __post_init__(self) -> None:
        expected, maximum = self.expected_total, self.max_total
        if expected and maximum and not is_within(expected, maximum):
            raise InvalidInput("option.expected_above_maximum", expected=expected, maximum=maximum)
        if self.min_proof not in _GRADES:
            raise InvalidInput("option.bad_proof", grades=", ".join(_GRADES))
        object.__setattr__(self, "min_proof", Proof(self.min_proof))
        if self.merchant is not None:
            object.__setattr__(self, "merchant", merchant_origin(self.merchant))

    @property
    def checks_total(self) -> bool:
        return self.expected_total is not None or self.max_total is not None

    def allows_total(self, total: Money) -> bool:
        return self.expected_total in (None, total) and (
            not self.max_total or is_within(total, self.max_total)
        )

    def allows_origin(self, page_origin: str) -> bool:
        return self.merchant in (None, page_origin)

    def objection_to(self, question: Question) -> FailureReason | None:
        if not self.checks_total:
            return None
        if question.total is None or not question.proof.at_least(self.min_proof):
            return FailureReason.QUOTE_INVALID
        return None if self.allows_total(question.total) else FailureReason.TOTAL_CHANGED


@dataclass(frozen=True, slots=True)
class TotalCheck:
    """An approval together with the quote that the page showed."""

    approval: Approval
    quote: ValidQuote | InvalidQuote | None
    reading: PageReading | None = field(default=None, repr=False, compare=False)

    @property
    def page_total(self) -> Money | None:
        """The total on the page, proved or not."""
        return shown_total(self.quote)

    @property
    def offered(self) -> Money | None:
        """The total that the page proves at the approval's grade or better."""
        return (
            self.quote.offered if self.quote and self.quote.proof.at_least(self.approval.min_proof) else None
        )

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


def shown_total(quote: ValidQuote | InvalidQuote | None) -> Money | None:
    if quote is None or quote.quote.total_cents is None:
        return None
    return Money(quote.quote.total_cents, quote.quote.currency)
