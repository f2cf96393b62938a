"""The best buy: estimated orders, what each leaves out, and why it is listed."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from upay3food.showing.phrases import ago, counted, line, money, price, shop, unit_price
from upay3food_domain.prices.best_buy import BestBuy, Offer
from upay3food_domain.prices.estimates import Estimate

_LISTED = 5
_WHY = {
    "cheapest_order": "the cheapest order",
    "best_per_unit": "the best unit price",
    "size_fits": "the size asked for",
    "nearest_size": "the nearest size",
    "size_unknown": "its size is not stated",
    "within_budget": "within the budget",
    "over_budget": "over the budget",
    "minimum_order": "quantity raised to the minimum order",
}


def headline(found: BestBuy) -> str:
    menus = f"the {counted(found.menus_seen, 'menu')} seen"
    return {
        "found": f"Estimates from {menus}, not validated totals.",
        "nearest_size": f"Nothing of {found.wish.size} fits in {menus}. These estimates are the nearest.",
        "over_budget": f"No order from {menus} is estimated within {found.wish.budget}.",
        "no_match": f"Nothing like that is in {menus}. Try fewer words, or read another shop's page.",
        "no_menus": "No menu has been seen lately. Open a shop with the extension, or `read` its page.",
    }[found.outcome]


def best_buy(found: BestBuy) -> Iterator[RenderableType]:
    yield line(headline(found))
    listed = found.offers[:_LISTED]
    for place, offer in enumerate(listed, 1):
        yield from _offer(f"{place}.", offer)
    if found.over_budget:
        yield from _offer("Cheapest:", found.over_budget)
    if found.best_per_unit and not any("best_per_unit" in offer.why for offer in listed):
        yield from _offer("Best unit price:", found.best_per_unit)
    if len(found.offers) > _LISTED:
        yield line("")
        yield line(f"{len(found.offers) - _LISTED} more with --json.", "dim")


def left_out(order: Estimate) -> str:
    return f"not known: {', '.join(order.unknown).replace('_', ' ')}" if order.unknown else ""


def _offer(mark: str, offer: Offer) -> Iterator[RenderableType]:
    order, currency = offer.order, offer.order.currency
    each = price(offer.price_cents, currency, from_price=offer.from_price)
    per_unit = unit_price(offer.unit_price_cents, offer.per, currency)
    parts = [f"{offer.quantity} × {each}" + (f" ({per_unit})" if per_unit else "")]
    fees = {"delivery": order.delivery_fee_cents, "service": order.service_fee_cents}
    parts += [f"{name} {money(cents, currency)}" for name, cents in fees.items() if cents is not None]
    details = [
        line(f"≈ {money(order.estimated_total_cents, currency)} = {' + '.join(parts)}"),
        line(f"Why: {', '.join(_WHY[code] for code in offer.why)}" if offer.why else "", "green"),
        line("; ".join(filter(None, [f"Seen {ago(order.age_seconds)}", left_out(order)])), "dim"),
    ]
    yield line("")
    yield Text.assemble(line(f"{mark} {offer.title}", "bold"), line(f" at {shop(order.merchant)}"))
    yield from (Padding(detail, (0, 0, 0, 3), expand=False) for detail in details if detail)
    if offer.url:
        link = line(f"   {offer.url}", "dim")
        link.no_wrap = True  # A link broken over lines cannot be opened.
        yield link
