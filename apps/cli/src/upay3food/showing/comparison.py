"""What a validated total pays for, and how it stands beside the totals seen before."""

from collections.abc import Iterator

from rich.console import RenderableType

from upay3food.showing.offers import left_out
from upay3food.showing.phrases import ago, counted, line, money, shop, sparkline, table
from upay3food_domain.prices.comparison import Comparison
from upay3food_domain.prices.estimates import Estimate
from upay3food_domain.prices.history import BasketHistory
from upay3food_domain.prices.spending import Breakdown


def three_payments(parts: Breakdown, comparison: Comparison) -> Iterator[RenderableType]:
    currency = parts.currency
    rows = [
        ("Food", money(parts.food_cents, currency), "after the discount" if parts.discount_cents else ""),
        ("Fees", money(parts.fees_cents, currency), f"{parts.fees_percent}% of the total"),
    ]
    if comparison.difference_cents:
        rows.append(("Above the cheapest", money(comparison.difference_cents, currency), "part of the total"))
    yield table("lrw", [(what, amount, line(note, "dim")) for what, amount, note in rows])
    yield from _verdict(comparison, currency)


def _verdict(comparison: Comparison, currency: str) -> Iterator[RenderableType]:
    other, period = comparison.cheapest_other, f"{comparison.days:g} days"
    if comparison.verdict == "not_comparable":
        yield line("Not compared with other carts: an item's title gives no size.")
    elif other is None:
        yield line(f"No comparable cart was seen within {period}.")
    else:
        coupon = ", with a coupon" if other.used_coupon else ""
        total = money(other.total_cents, currency)
        seen = f"{total} at {shop(other.merchant)}{coupon}, {ago(other.age_seconds)}"
        if comparison.verdict == "cheapest":
            own = ", with its coupon" if comparison.cheapest_used_coupon else ""
            yield line(f"This is the cheapest seen{own}. Next: {seen}.", "green")
        else:
            yield line(f"Cheapest seen: {seen}.", "yellow")
        rough = " Sizes are approximate." if comparison.approximate else ""
        median = money(comparison.median_total_cents, currency)
        yield line(
            f"{counted(comparison.count, 'other cart')} within {period}, median {median}.{rough}", "dim"
        )


def same_basket(history: BasketHistory) -> Iterator[RenderableType]:
    if history.previous is None:
        return
    last, lowest = (
        money(cents, history.currency) for cents in (history.previous.total_cents, history.lowest_cents)
    )
    chart = sparkline([point.total_cents for point in history.points])
    low = "This is a new low." if history.new_low else f"Lowest: {lowest}."
    yield line(f"Same basket here {ago(history.previous.age_seconds)}: {last}. {low} {chart}")


def elsewhere(estimates: tuple[Estimate, ...]) -> Iterator[RenderableType]:
    if estimates:
        yield line("Estimates from the menus seen, not validated totals:")
        rows = [
            (
                shop(one.merchant),
                f"≈ {money(one.estimated_total_cents, one.currency)}",
                line(left_out(one), "dim"),
            )
            for one in estimates
        ]
        yield table("wrw", rows)
