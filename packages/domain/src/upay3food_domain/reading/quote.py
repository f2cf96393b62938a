"""An order as a page states it. Nothing here says that it adds up: that is the gate's job."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from upay3food_domain.dict_fields import Fields
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.result import plain


class Proof(StrEnum):
    """How much of a total the page's own numbers prove, best first."""

    ITEMISED = "itemised"
    SUMMED = "summed"
    STATED = "stated"
    NONE = "none"

    def at_least(self, other: "Proof") -> bool:
        grades = list(Proof)
        return grades.index(self) <= grades.index(other)


@dataclass(frozen=True, slots=True)
class ItemLine:
    """One item of an order, with the total of its line."""

    title: str
    quantity: int
    line_total_cents: int
    options: tuple[str, ...] = ()
    """What the page says was chosen for it, such as a size."""

    def to_dict(self) -> dict[str, Any]:
        data = {"title": self.title, "quantity": self.quantity, "line_total_cents": self.line_total_cents}
        return data | ({"options": list(self.options)} if self.options else {})

    @classmethod
    def from_fields(cls, fields: Fields) -> "ItemLine":
        return cls(
            fields.text("title"),
            fields.integer("quantity", minimum=1),
            fields.integer("line_total_cents"),
            fields.texts("options") if "options" in fields else (),
        )


@dataclass(frozen=True, slots=True)
class Charge:
    """A tip, a tax or any other row under the shop's own label. `cents` is None when it shows no amount."""

    label: str
    cents: int | None


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a quote is not validated. The apps turn the code and its figures into a sentence."""

    code: str
    figures: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, **self.figures}


@dataclass(frozen=True, slots=True)
class Evidence:
    """Where a field was read: the path of its element, and the text there."""

    field: str
    element: str
    text: str


@dataclass(frozen=True, slots=True)
class OrderQuote:
    """An order's figures, in minor units.

    An amount is None when it could not be read. A row that is absent is zero and named in `assumed`.

    `doubts` are reasons that only the page shows, such as two summaries that disagree. `in_items` names
    the rows that the items' prices already include: `discount`, or the labels of `other_fees`.
    """

    currency: str
    subtotal_cents: int | None
    delivery_fee_cents: int | None = 0
    service_fee_cents: int | None = 0
    other_fees: tuple[Charge, ...] = ()
    discount_cents: int | None = 0
    total_cents: int | None = None
    items: tuple[ItemLine, ...] = ()
    assumed: tuple[str, ...] = ()
    doubts: tuple[Reason, ...] = ()
    evidence: tuple[Evidence, ...] = field(default=(), compare=False, repr=False)
    in_items: tuple[str, ...] = ()
    delivery_discount_cents: int = 0
    """The part of the discount whose label says that it is off the delivery."""
    recurring: str | None = None
    """The page's words for what it will charge later, such as "then $9.99 a month"."""

    def __post_init__(self) -> None:
        Money(0, self.currency)

    @property
    def other_fees_cents(self) -> int | None:
        known = [fee.cents for fee in self.other_fees if fee.cents is not None]
        return sum(known) if len(known) == len(self.other_fees) else None

    def without_page_text(self) -> "OrderQuote":
        """What a price history keeps: the figures, with the titles and labels that name them."""
        if not (self.evidence or self.recurring or any(item.options for item in self.items)):
            return self
        items = tuple(replace(item, options=()) for item in self.items)
        return replace(self, items=items, evidence=(), recurring=None)

    def to_dict(self) -> dict[str, Any]:
        data = {
            "currency": self.currency,
            "subtotal_cents": self.subtotal_cents,
            "delivery_fee_cents": self.delivery_fee_cents,
            "service_fee_cents": self.service_fee_cents,
            "other_fees_cents": self.other_fees_cents,
            "other_fees": plain(self.other_fees),
            "discount_cents": self.discount_cents,
            "total_cents": self.total_cents,
            "assumed": list(self.assumed),
            "items": plain(self.items),
        }
        if self.delivery_discount_cents:
            data["delivery_discount_cents"] = self.delivery_discount_cents
        if self.in_items:
            data["in_items"] = list(self.in_items)
        if self.recurring:
            data["recurring"] = self.recurring
        if self.doubts:
            data["doubts"] = plain(self.doubts)
        return data

    @classmethod
    def unread(cls, doubt: Reason, currency: str) -> "OrderQuote":
        """A page from which no summary was taken."""
        return cls(currency, None, None, None, (), None, doubts=(doubt,))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "OrderQuote":
        """`valid` and `reasons` are ignored: only the gate says whether a quote holds."""
        return cls.from_fields(Fields(data))

    @classmethod
    def from_fields(cls, fields: Fields) -> "OrderQuote":
        off = "delivery_discount_cents"
        return cls(
            currency=fields.text("currency"),
            subtotal_cents=fields.integer_or_none("subtotal_cents"),
            delivery_fee_cents=fields.integer_or_none("delivery_fee_cents"),
            service_fee_cents=fields.integer_or_none("service_fee_cents"),
            other_fees=_other_fees(fields),
            discount_cents=fields.integer_or_none("discount_cents"),
            total_cents=fields.integer_or_none("total_cents"),
            items=tuple(ItemLine.from_fields(item) for item in fields.each("items")),
            assumed=fields.texts("assumed") if "assumed" in fields else (),
            doubts=tuple(_doubt(doubt) for doubt in fields.each("doubts")) if "doubts" in fields else (),
            in_items=fields.texts("in_items") if "in_items" in fields else (),
            delivery_discount_cents=fields.integer(off, minimum=0) if off in fields else 0,
            recurring=fields.text_or_none("recurring") if "recurring" in fields else None,
        )


def _other_fees(fields: Fields) -> tuple[Charge, ...]:
    """The named charges, their sum alone, or both if they agree."""
    if "other_fees" not in fields:
        cents = fields.integer_or_none("other_fees_cents")
        return () if cents == 0 else (Charge("other", cents),)
    fees = tuple(Charge(fee.text("label"), fee.integer_or_none("cents")) for fee in fields.each("other_fees"))
    added = OrderQuote("BRL", None, other_fees=fees).other_fees_cents
    if "other_fees_cents" in fields and fields.integer_or_none("other_fees_cents") != added:
        raise InvalidInput("quote.other_fees_mismatch")
    return fees


def _doubt(fields: Fields) -> Reason:
    return Reason(fields.text("code"), {key: fields.value(key) for key in fields if key != "code"})
