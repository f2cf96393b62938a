"""The validity gate: the rows add up to the total, and the items to the subtotal, to the cent.

| Reason | Figures |
|---|---|
| `total_mismatch` | `computed_cents`, `total_cents`, `difference_cents` |
| `items_mismatch` | `items_cents`, `subtotal_cents`, `difference_cents` |
| `no_summary`, `not_a_checkout`, `no_items`, `no_subtotal`, `no_total` | |
| `amount_unknown`, `negative_amount` | `field`, and the row's `label` for the shop's own charges |
| `ambiguous_summary` | `totals_cents` |
| `ambiguous_amount` | `field`, `label`, `amounts_cents` |
| `mixed_currencies`, `ambiguous_currency` | `currencies` |
| `unknown_currency` | `sign` |
| `unknown_language` | `language` |
| `unexplained_amount` | `label`, `amount_cents` |
| `unread_row` | `label` |
| `delivery_estimator`, `delivery_notice`, `delivery_options`, `delivery_step`, `address_empty` | |
| `button_disabled`, `tax_notice`, `payment_fee`, `payment_interest`, `choice_not_counted`, `updating` | |
| `fee_notice`, `empty_order` | |
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.reading.quote import ItemLine, OrderQuote, Proof, Reason


@dataclass(frozen=True, slots=True)
class ValidQuote:
    """A quote that adds up. It cannot be built around one that does not."""

    quote: OrderQuote
    valid: ClassVar[Literal[True]] = True
    reasons: ClassVar[tuple[Reason, ...]] = ()
    proof: ClassVar[Proof] = Proof.ITEMISED

    def __post_init__(self) -> None:
        if reasons := _reasons(self.quote):
            raise InvalidInput("quote.not_valid", reasons=", ".join(reason.code for reason in reasons))

    @property
    def total(self) -> Money:
        return Money(self.total_cents, self.currency)

    @property
    def offered(self) -> Money:
        return self.total

    @property
    def currency(self) -> str:
        return self.quote.currency

    @property
    def items(self) -> tuple[ItemLine, ...]:
        return self.quote.items

    @property
    def subtotal_cents(self) -> int:
        return self.quote.subtotal_cents or 0

    @property
    def delivery_fee_cents(self) -> int:
        return self.quote.delivery_fee_cents or 0

    @property
    def service_fee_cents(self) -> int:
        return self.quote.service_fee_cents or 0

    @property
    def other_fees_cents(self) -> int:
        return self.quote.other_fees_cents or 0

    @property
    def discount_cents(self) -> int:
        return self.quote.discount_cents or 0

    @property
    def total_cents(self) -> int:
        return self.quote.total_cents or 0

    def to_dict(self) -> dict[str, Any]:
        return _plain(self)


@dataclass(frozen=True, slots=True)
class InvalidQuote:
    """A quote that is shown with its reasons, and never recorded, compared or uploaded."""

    quote: OrderQuote
    reasons: tuple[Reason, ...]
    valid: ClassVar[Literal[False]] = False

    @property
    def proof(self) -> Proof:
        codes = {reason.code for reason in self.reasons}
        of_rows = codes - {"no_items", "items_mismatch"}
        if codes and not of_rows:
            return Proof.SUMMED
        no_rows = of_rows == {"no_subtotal"} and not self.quote.items
        rounded = of_rows == {"total_mismatch"} and _is_rounding(self.quote)
        return Proof.STATED if no_rows or rounded else Proof.NONE

    @property
    def offered(self) -> Money | None:
        """The total that may be relied on at this grade. `quote.total_cents` is only what the page shows."""
        total = self.quote.total_cents
        return None if self.proof is Proof.NONE or total is None else Money(total, self.quote.currency)

    def to_dict(self) -> dict[str, Any]:
        return _plain(self)


def validate(quote: OrderQuote) -> ValidQuote | InvalidQuote:
    reasons = _reasons(quote)
    return InvalidQuote(quote, reasons) if reasons else ValidQuote(quote)


def _reasons(quote: OrderQuote) -> tuple[Reason, ...]:
    if any(doubt.code in ("ambiguous_summary", "no_summary", "not_a_checkout") for doubt in quote.doubts):
        return quote.doubts  # No summary was picked, so there is no sum to find fault with.
    return (*quote.doubts, *_faulty_amounts(quote), *_faulty_total(quote), *_faulty_items(quote))


def _is_rounding(quote: OrderQuote) -> bool:
    """Each row that is added may have been rounded by one minor unit."""
    rounded = sum(bool(cents) for _, cents in _rows(quote)) - 1
    return any(abs(miss.figures["difference_cents"]) <= rounded for miss in _faulty_total(quote))


def _rows(quote: OrderQuote) -> Iterator[tuple[dict[str, str], int | None]]:
    yield {"field": "subtotal"}, quote.subtotal_cents
    yield {"field": "delivery_fee"}, quote.delivery_fee_cents
    yield {"field": "service_fee"}, quote.service_fee_cents
    for fee in quote.other_fees:
        yield {"field": "other_fees", "label": fee.label}, fee.cents
    yield {"field": "discount"}, quote.discount_cents
    yield {"field": "total"}, quote.total_cents


def _faulty_amounts(quote: OrderQuote) -> Iterator[Reason]:
    doubted = [doubt.figures.get("field") for doubt in quote.doubts]
    for row, cents in _rows(quote):
        if cents is None:
            if row["field"] in doubted:
                continue
            required = row["field"] in ("subtotal", "total")
            yield Reason(f"no_{row['field']}") if required else Reason("amount_unknown", row)
        elif type(cents) is not int:
            field = f"{row['field']}_cents"
            raise InvalidInput("money.cents_not_an_integer", field=field, kind=type(cents).__name__)
        elif cents < 0:
            yield Reason("negative_amount", row)
    if any(item.line_total_cents < 0 or item.quantity < 1 for item in quote.items):
        yield Reason("negative_amount", {"field": "items"})


def _faulty_total(quote: OrderQuote) -> Iterator[Reason]:
    amounts = [cents for _, cents in _rows(quote)]
    if None not in amounts:
        *charges, discount, total = (cents or 0 for cents in amounts)
        if (computed := sum(charges) - discount) != total:
            figures = {"computed_cents": computed, "total_cents": total, "difference_cents": total - computed}
            yield Reason("total_mismatch", figures)


def _faulty_items(quote: OrderQuote) -> Iterator[Reason]:
    added, subtotal = sum(item.line_total_cents for item in quote.items), quote.subtotal_cents
    included = sum(fee.cents or 0 for fee in quote.other_fees if fee.label in quote.in_items)
    included -= (quote.discount_cents or 0) if "discount" in quote.in_items else 0
    if not quote.items:
        yield Reason("no_items")
    elif subtotal is not None and added != subtotal + included:
        figures = {"items_cents": added, "subtotal_cents": subtotal, "difference_cents": subtotal - added}
        yield Reason("items_mismatch", figures)


def _plain(checked: ValidQuote | InvalidQuote) -> dict[str, Any]:
    return {
        "valid": checked.valid,
        "proof": checked.proof.value,
        "reasons": list(dict.fromkeys(reason.code for reason in checked.reasons)),
        "reason_details": [reason.to_dict() for reason in checked.reasons],
        **checked.quote.to_dict(),
    }
