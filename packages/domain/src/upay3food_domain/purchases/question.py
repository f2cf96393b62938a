"""What an agent asks the owner for, and what the relay checks before it takes the question."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from upay3food_domain.currencies import minor_digits
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.quote import OrderQuote, Proof
from upay3food_domain.web.origins import merchant_origin

MAX_NOTE = 500
MAX_PICTURE_BYTES = 500_000
MAX_CENTS = 10**13
_MAX_QUOTE_BYTES = 100_000
_MAX_ORIGIN = 300
_PICTURE_TYPES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}


@dataclass(frozen=True, slots=True)
class OtherPrices:
    """What comparable carts cost, by the history on the agent's side."""

    count: int
    cheapest_cents: int
    median_cents: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """`quote` is what was read from the page at `merchant`. Only `note` is the agent's own."""

    merchant: str
    quote: OrderQuote
    proof: Proof
    note: str = field(default="", repr=False)
    other_prices: OtherPrices | None = None

    @property
    def total(self) -> Money:
        return Money(self.quote.total_cents or 0, self.quote.currency)

    def ensure_sound(self) -> None:
        """The arithmetic is done again here: the grade that a caller claims proves nothing."""
        if len(self.note) > MAX_NOTE:
            raise InvalidInput(f"the note is over {MAX_NOTE} characters; shorten it")
        if len(self.merchant) > _MAX_ORIGIN or merchant_origin(self.merchant) != self.merchant:
            raise InvalidInput("the merchant must be an origin, such as https://shop.example")
        if len(json.dumps(self.quote.to_dict())) > _MAX_QUOTE_BYTES:
            raise InvalidInput(f"the quote is over {_MAX_QUOTE_BYTES // 1000} KB")
        if self.quote.total_cents is None or self.proof is Proof.NONE:
            raise InvalidInput("a page that proves no total cannot be asked for; go on to the checkout")
        if not 0 <= self.quote.total_cents < MAX_CENTS:
            raise InvalidInput("the total is not an amount that a shop could ask")
        if not (checked := validate(self.quote)).proof.at_least(self.proof):
            faults = ", ".join(
                sorted({reason.code for reason in checked.reasons if reason.code.isidentifier()})
            )
            raise InvalidInput(f"the quote does not add up as {self.proof} ({faults[:100]})")

    def is_same_basket(self, other: "Question") -> bool:
        """Where a page lists no items, only its total tells one basket from another."""
        if self.merchant != other.merchant or self._basket != other._basket:
            return False
        return bool(self._basket) or self.total == other.total

    def covers(self, other: "Question") -> bool:
        """The same shop and items, at this total or lower, and at this grade or better."""
        return (
            self.merchant == other.merchant
            and self._basket in ([], other._basket)
            and self.total.currency == other.total.currency
            and self.total.cents >= other.total.cents
            and other.proof.at_least(self.proof)
        )

    @property
    def _basket(self) -> list[tuple[str, int]]:
        return sorted((" ".join(item.title.split()), item.quantity) for item in self.quote.items)

    def to_dict(self) -> dict[str, Any]:
        return {
            "merchant": self.merchant,
            "total_cents": self.total.cents,
            "currency": self.total.currency,
            "minor_digits": minor_digits(self.total.currency),
            "proof": self.proof.value,
            "quote": self.quote.to_dict(),
            "note": self.note,
            "other_prices": self.other_prices and asdict(self.other_prices),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Question":
        fields = Fields(data)
        if fields.text("proof") not in tuple(Proof):
            raise fields.error("proof", "must be itemised, summed or stated")
        return cls(
            merchant=fields.text("merchant"),
            quote=OrderQuote.from_fields(fields.nested("quote")),
            proof=Proof(fields.text("proof")),
            note=fields.text("note") if "note" in fields else "",
            other_prices=_other_prices(fields.nested("other_prices")) if data.get("other_prices") else None,
        )


def picture_type(picture: bytes) -> str:
    """The media type of a checkout's picture. No other kind is kept, as an SVG can hold a script."""
    if len(picture) > MAX_PICTURE_BYTES:
        raise InvalidInput(f"the picture is over {MAX_PICTURE_BYTES // 1000} KB; send a smaller one")
    for start, media_type in _PICTURE_TYPES.items():
        if picture.startswith(start):
            return media_type
    raise InvalidInput("the picture must be a PNG or a JPEG")


def _other_prices(fields: Fields) -> OtherPrices:
    return OtherPrices(
        *(fields.integer(key, minimum=0) for key in ("count", "cheapest_cents", "median_cents"))
    )
