"""Items as a whole order at one shop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from upay3food_domain.money import Money
from upay3food_domain.prices.estimates import Estimate, EstimatedLine, LastServiceFee, estimate
from upay3food_domain.prices.products import Form, unit_price_of
from upay3food_domain.prices.search.matches import Match
from upay3food_domain.prices.search.wishes import Wish
from upay3food_domain.prices.sizes import Size
from upay3food_domain.result import Result

UNIT_OF = {"litre": "ml", "kilogram": "g", "slice": "slices", "piece": "pieces"}


@dataclass(frozen=True, slots=True)
class Offer(Result):
    """An order at one shop that answers a search.

    As a dict it also has the keys of its `order`. For a list, `title` and `price_cents` are of all lines.

    `why` holds any of `cheapest_order`, `best_per_unit`, `size_fits`, `nearest_size`, `size_unknown`,
    `within_budget`, `over_budget`, `minimum_order` when the items are under it, `by_weight`, and
    `approximate` when the size is stated in another unit than the one asked for.
    """

    title: str
    price_cents: int
    from_price: bool
    quantity: int
    size: Size | None
    unit_price_cents: int | None
    per: str | None
    form: Form
    url: str | None
    why: tuple[str, ...]
    order: Estimate

    def to_dict(self) -> dict[str, Any]:
        plain = Result.to_dict(self)
        order: dict[str, Any] = plain.pop("order")
        return (
            plain | order | {"approximate": "approximate" in self.why, "by_weight": "by_weight" in self.why}
        )

    def because(self, reason: str) -> "Offer":
        return replace(self, why=(reason, *self.why))


def offer_of(
    chosen: Sequence[tuple[Wish, Match]], budget: Money | None, fees: LastServiceFee, now: datetime
) -> Offer:
    lines = [EstimatedLine.of(match.item, match.cents, wish.quantity) for wish, match in chosen]
    (wish, match), *more = chosen
    order = estimate(match.seen, lines, fees, now)
    over = budget is not None and order.estimated_total_cents > budget.cents
    reasons = {
        "over_budget" if over else "within_budget": budget is not None,
        "approximate": any(_is_converted(*pair) for pair in chosen),
        "by_weight": any(line.by_weight for line in lines),
        "minimum_order": order.top_up_cents > 0,
    }
    why = tuple(reason for reason, holds in reasons.items() if holds)
    from_price = any(line.from_price for line in lines)
    if more:
        title = " + ".join(line.title for line in lines)
        return Offer(title, order.items_cents, from_price, 1, None, None, None, "single", None, why, order)
    size = match.product.size
    priced = (match.size_in(unit) if (unit := unit_asked(wish)) else None) or size
    each, per = (unit_price_of(match.item, priced), priced.per) if priced else (None, None)
    item, form = match.item, match.product.form
    return Offer(
        item.title, match.cents, from_price, wish.quantity, size, each, per, form, item.url, why, order
    )


def unit_asked(wish: Wish) -> str | None:
    return UNIT_OF[wish.per] if wish.per else wish.size.unit if wish.size else None


def _is_converted(wish: Wish, match: Match) -> bool:
    unit = unit_asked(wish)
    return unit is not None and match.size_in(unit) not in (None, match.product.size)
