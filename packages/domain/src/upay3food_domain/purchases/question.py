"""What an agent asks the owner for, and what the relay checks before it takes the question."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from upay3food_domain.currencies import CODES
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.purchases.terms import Change, Terms, shortened
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.quote import ItemLine, OrderQuote, Proof
from upay3food_domain.web.origins import merchant_origin

OF_A_TOOL_CALL = "tool_call"
"""The reason of an unread question that has no picture. Its terms' `chosen` hold the shop's words."""
MAX_NOTE = 500
MAX_PICTURE_BYTES = 500_000
MAX_CENTS = 10**13
_MAX_QUOTE_BYTES = 100_000
_MAX_ORIGIN = 300
_MAX_AMOUNTS = 60
_MAX_REASONS = 10
_MAX_SHORT_TEXT = 60
_MAX_CAPTION = 200
_NO_CURRENCY = "XXX"


@dataclass(frozen=True, slots=True)
class OtherPrices:
    """What comparable carts cost, by the history on the agent's side."""

    count: int
    cheapest_cents: int
    median_cents: int

    def __post_init__(self) -> None:
        if min(self.count, self.cheapest_cents, self.median_cents) < 0:
            raise InvalidInput("question.negative_price")


@dataclass(frozen=True, slots=True)
class Question:
    """What was read from the page at `merchant`, for the owner to approve. Only `note` is the agent's own.

    With no `proof` it is unread: it has no total, but the `amounts` on the page and the reader's `reasons`.
    `caption` is the words of the control that was pressed, and `follows` the purchase whose checkout this
    is a later step of.
    """

    merchant: str
    quote: OrderQuote | None
    proof: Proof
    note: str = field(default="", repr=False)
    other_prices: OtherPrices | None = None
    amounts: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    terms: Terms = field(default_factory=Terms)
    caption: str = ""
    shop_name: str = ""
    follows: str = ""

    def __post_init__(self) -> None:
        amounts = list(dict.fromkeys(shortened(amount, _MAX_SHORT_TEXT) for amount in self.amounts))
        if len(amounts) > _MAX_AMOUNTS:
            amounts[_MAX_AMOUNTS - 1 :] = [shortened(" ".join(amounts[_MAX_AMOUNTS - 1 :]), _MAX_SHORT_TEXT)]
        reasons = tuple(shortened(reason, _MAX_SHORT_TEXT) for reason in self.reasons[:_MAX_REASONS])
        object.__setattr__(self, "amounts", tuple(amounts))
        object.__setattr__(self, "reasons", reasons)
        object.__setattr__(self, "caption", shortened(self.caption, _MAX_CAPTION))
        for name in ("shop_name", "follows"):
            object.__setattr__(self, name, shortened(getattr(self, name), _MAX_SHORT_TEXT))

    @property
    def total(self) -> Money | None:
        if self.proof is Proof.NONE or self.quote is None or self.quote.total_cents is None:
            return None
        return Money(self.quote.total_cents, self.quote.currency)

    @property
    def currency_seen(self) -> str | None:
        """The one currency that the page names, to offer the owner for her ceiling."""
        if self.quote and self.quote.total_cents is not None and "currency" not in self.quote.assumed:
            return self.quote.currency
        named = set()
        for amount in self.amounts:
            with suppress(InvalidInput):
                named.add(Money.parse(amount, currency=_NO_CURRENCY).currency)
        named = (named - {_NO_CURRENCY}).intersection(CODES)
        return named.pop() if len(named) == 1 else None

    def ensure_sound(self) -> None:
        """The arithmetic is done again here: the grade that a caller claims proves nothing."""
        if len(self.note) > MAX_NOTE:
            raise InvalidInput("question.long_note", most=MAX_NOTE)
        if len(self.merchant) > _MAX_ORIGIN or merchant_origin(self.merchant) != self.merchant:
            raise InvalidInput("question.bad_merchant")
        if self.quote and len(json.dumps(self.quote.to_dict())) > _MAX_QUOTE_BYTES:
            raise InvalidInput("question.quote_too_large", kilobytes=_MAX_QUOTE_BYTES // 1000)
        if self.proof is Proof.NONE:
            return
        if self.quote is None or self.quote.total_cents is None:
            raise InvalidInput("question.no_total")
        if not 0 <= self.quote.total_cents < MAX_CENTS:
            raise InvalidInput("question.bad_total")
        if not (checked := validate(self.quote)).proof.at_least(self.proof):
            faults = ", ".join(
                sorted({reason.code for reason in checked.reasons if reason.code.isidentifier()})
            )
            raise InvalidInput("question.does_not_add_up", proof=self.proof, faults=faults[:100])

    def is_same_basket(self, other: "Question") -> bool:
        """Where a page lists no items, only its total or its amounts tell one basket from another."""
        if self.merchant != other.merchant or self._basket != other._basket:
            return False
        return bool(self._basket) or self.has_same_price(other)

    def has_same_price(self, other: "Question") -> bool:
        return self.total == other.total and (bool(self.total) or set(self.amounts) == set(other.amounts))

    def has_items_of(self, other: "Question") -> bool:
        """A question that lists no items says nothing against any."""
        return self._basket in ([], other._basket)

    def changes_to(self, later: "Question") -> Iterator[Change]:
        """The terms and the items' options that differ."""
        yield from self.terms.changes_to(later.terms)
        before, after = self._options, later._options
        for title in (title for title in after if before.get(title, after[title]) != after[title]):
            yield Change("options", before[title], after[title], title)

    @property
    def items(self) -> tuple[ItemLine, ...]:
        return self.quote.items if self.quote and self.total else ()

    @property
    def _basket(self) -> list[tuple[str, int]]:
        return sorted((" ".join(item.title.split()), item.quantity) for item in self.items)

    @property
    def _options(self) -> dict[str, str]:
        """By title, which several lines may share."""
        lines: dict[str, list[str]] = {}
        for item in self.items:
            lines.setdefault(" ".join(item.title.split()), []).append(", ".join(item.options))
        return {title: "; ".join(sorted(options)) for title, options in lines.items() if any(options)}
