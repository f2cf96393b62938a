"""Target prices, and those that a menu meets."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType

from upay3food.showing.history import SHORT_ID
from upay3food.showing.layout import headings, line, table
from upay3food.showing.offers import estimate_notes
from upay3food.showing.phrases import at_shop, money, price, unit_price
from upay3food_domain.prices.targets import Target
from upay3food_messages import say

if TYPE_CHECKING:
    from upay3food_domain.prices.search.target_prices import TargetMet


def listed(targets: Sequence[Target]) -> Iterator[RenderableType]:
    if not targets:
        yield line(say("target.none"))
        return
    rows = [
        (
            line(one.id[:SHORT_ID], "dim"),
            at_shop(one.text, one.merchant) if one.merchant else one.text,
            money(one.price_cents, one.currency),
        )
        for one in targets
    ]
    yield table("lwr", rows, headers=headings("id", "item", "target"))
    yield line(say("target.how_told"), "dim")


def met(found: Sequence["TargetMet"]) -> Iterator[RenderableType]:
    for one in found:
        offer, currency = one.offer, one.target.currency
        cost = unit_price(one.price_cents, one.per, currency) or price(
            one.price_cents, currency, from_price=offer.from_price, by_weight="by_weight" in offer.why
        )
        item = f"{offer.quantity}× {offer.title}" if offer.quantity > 1 else offer.title
        target = money(one.target.price_cents, currency)
        yield line(say("target.met", target=target, item=item, price=cost), "bold green")
        whole = say("target.with_fees", total=money(offer.order.estimated_total_cents, currency))
        yield line("; ".join(filter(None, [whole, estimate_notes(offer.order)])), "dim")
