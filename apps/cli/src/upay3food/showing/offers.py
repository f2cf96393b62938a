"""The answer of `upay3food best`: estimated orders, what each leaves out, and why it is listed."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding

from upay3food.showing.layout import line
from upay3food.showing.phrases import ago, at_shop, minutes, money, named_amounts, price, unit_price
from upay3food_domain.prices.estimates import Estimate
from upay3food_domain.prices.search.best_buy import BestBuy
from upay3food_domain.prices.search.cities import city_name
from upay3food_domain.prices.search.offers import Offer
from upay3food_messages import say

_LISTED = 5
_REASONS_SHOWN_IN_THE_SUM = ("minimum_order",)


def headline(found: BestBuy) -> str:
    wish = found.wish
    sentences = [
        say(f"best.outcome.{found.outcome}", count=found.menus_seen, size=wish.size, budget=wish.budget)
    ]
    if found.closed:
        sentences.append(say("best.closed_shops", count=found.closed))
    if found.other_cities:
        city, other = city_name(found.city or ""), city_name(found.other_cities[0])
        sentences.append(say("best.one_city", city=city, other=other))
    return " ".join(sentences)


def best_buy(found: BestBuy) -> Iterator[RenderableType]:
    yield line(headline(found))
    listed = found.offers[:_LISTED]
    for place, offer in enumerate(listed, 1):
        yield from _offer(f"{place}.", offer)
    if found.over_budget:
        yield from _offer(say("best.cheapest"), found.over_budget)
    if found.best_per_unit and not any("best_per_unit" in offer.why for offer in listed):
        yield from _offer(say("best.best_unit_price"), found.best_per_unit)
    if more := len(found.offers[_LISTED:]):
        yield line("")
        yield line(say("best.more", number=more), "dim")


def estimate_notes(order: Estimate) -> str:
    """What an estimate lacks or leaves out, and its delivery time."""
    gap = money(order.top_up_cents, order.currency)
    unknown = ", ".join(say(f"estimate.unknown.{name}") for name in order.unknown)
    notes = [
        say("estimate.under_minimum", gap=gap) if order.top_up_cents else "",
        minutes(order.delivery_minutes),
        unknown and say("estimate.unknown", things=unknown),
    ]
    return "; ".join(filter(None, notes))


def _offer(mark: str, offer: Offer) -> Iterator[RenderableType]:
    order, currency = offer.order, offer.order.currency
    parts = [
        f"{one.quantity} × "
        + price(one.price_cents, currency, from_price=one.from_price, by_weight=one.by_weight)
        for one in order.lines
    ]
    if per_unit := unit_price(offer.unit_price_cents, offer.per, currency):
        parts[0] += f" ({per_unit})"
    fees = {
        "amount.top_up": order.top_up_cents or None,
        "amount.delivery": order.delivery_fee_cents,
        "amount.service": order.service_fee_cents,
    }
    parts += named_amounts(fees, currency)
    why = ", ".join(say(f"offer.why.{code}") for code in offer.why if code not in _REASONS_SHOWN_IN_THE_SUM)
    seen = say("offer.seen", ago=ago(order.age_seconds))
    details = [
        line(f"≈ {money(order.estimated_total_cents, currency)} = {' + '.join(parts)}"),
        line(why and say("offer.why", reasons=why), "green"),
        line("; ".join(filter(None, [seen, estimate_notes(order)])), "dim"),
    ]
    yield line("")
    heading = line(f"{mark} {at_shop(offer.title, order.merchant)}")
    heading.highlight_words([f"{mark} {offer.title}"], "bold")
    yield heading
    yield from (Padding(detail, (0, 0, 0, 3), expand=False) for detail in details if detail)
    for url in filter(None, (one.url for one in order.lines)):
        link = line(f"   {url}", "dim")
        link.no_wrap = True  # A link broken over lines cannot be opened.
        yield link
