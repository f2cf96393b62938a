"""One cart's latest valid state: all that is ever stored or uploaded about an order."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Any

from upay3food_domain.dict_fields import Fields
from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import Merchant, PageContext
from upay3food_domain.reading.quote import OrderQuote
from upay3food_domain.result import plain

STAGES = (PageContext.CART, PageContext.CHECKOUT)


@dataclass(frozen=True, slots=True, kw_only=True)
class MarketObservation:
    """A validated cart or order.

    The cart was first seen at `started_at`, and in this state at `observed_at`.

    `merchant` is None when no page named the shop. `order_ref` is a digest that tells one confirmation page
    from another and gives nothing of its address away. `options` is a digest of what was chosen for the
    items, such as toppings, and `top_up_cents` how far the items were under the shop's minimum order.
    """

    id: str
    observer_id: str
    source: str
    merchant: Merchant | None
    quote: ValidQuote
    stage: PageContext = PageContext.CHECKOUT
    started_at: datetime
    observed_at: datetime
    ordered_at: datetime | None = None
    order_ref: str | None = None
    options: str | None = None
    top_up_cents: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.quote, ValidQuote):
            raise InvalidInput("observation.not_validated")
        if chosen := sorted(fold(option) for item in self.quote.items for option in item.options):
            object.__setattr__(
                self, "options", blake2b(json.dumps(chosen).encode(), digest_size=4).hexdigest()
            )
        if self.ordered_at:
            object.__setattr__(self, "top_up_cents", 0)
        if (bare := self.quote.quote.without_page_text()) is not self.quote.quote:
            object.__setattr__(self, "quote", ValidQuote(bare))
        keep_in_utc(self, "observed_at", "started_at", "ordered_at")
        if self.started_at > self.observed_at:
            raise InvalidInput("observation.starts_after_it_was_seen")

    @property
    def city(self) -> str | None:
        return self.merchant.city if self.merchant else None

    @property
    def total_cents(self) -> int:
        return self.quote.total_cents

    @property
    def currency(self) -> str:
        return self.quote.currency

    def with_contents_of(self, state: "MarketObservation") -> "MarketObservation":
        return replace(self, quote=state.quote, options=state.options, top_up_cents=state.top_up_cents)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "observer_id": self.observer_id,
            "source": self.source,
            "merchant": plain(self.merchant),
            "stage": self.stage.value,
            "started_at": plain(self.started_at),
            "observed_at": plain(self.observed_at),
            "ordered_at": plain(self.ordered_at),
            "order_ref": self.order_ref,
            **self.quote.quote.to_dict(),
            "discount_scope": "unknown",
            **{name: value for name in ("options", "top_up_cents") if (value := getattr(self, name))},
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "MarketObservation":
        """The amounts go through the gate again, whatever the dict claims."""
        fields = Fields(data)
        stage = fields.text("stage") if "stage" in fields else PageContext.CHECKOUT
        if stage not in STAGES:
            raise InvalidInput("observation.bad_stage")
        observed_at = fields.time("observed_at")
        return cls(
            id=fields.text("id"),
            observer_id=fields.text("observer_id"),
            source=fields.text("source"),
            merchant=None if fields.value("merchant") is None else _merchant(fields.nested("merchant")),
            quote=ValidQuote(OrderQuote.from_fields(fields)),
            stage=PageContext(stage),
            started_at=fields.time("started_at") if "started_at" in fields else observed_at,
            observed_at=observed_at,
            ordered_at=None if data.get("ordered_at") is None else fields.time("ordered_at"),
            order_ref=fields.text_or_none("order_ref") if "order_ref" in fields else None,
            options=fields.text_or_none("options") if "options" in fields else None,
            top_up_cents=fields.integer("top_up_cents", minimum=0) if "top_up_cents" in fields else 0,
        )


def _merchant(fields: Fields) -> Merchant:
    name, city = (fields.text_or_none(key) if key in fields else None for key in ("name", "city"))
    return Merchant(fields.text("id"), name, city)


def keep_in_utc(record: object, *names: str) -> None:
    """Converts these fields of a frozen dataclass, from its `__post_init__`."""
    for name in names:
        if (moment := getattr(record, name)) is not None:
            object.__setattr__(record, name, in_utc(moment, name))


def in_utc(moment: datetime, name: str) -> datetime:
    """The moment in UTC. Distant years are refused, so that adding a period to it never overflows."""
    if moment.tzinfo is None or not 1900 <= moment.year <= 2999:
        raise InvalidInput("prices.bad_time", field=name)
    return moment.astimezone(UTC)
