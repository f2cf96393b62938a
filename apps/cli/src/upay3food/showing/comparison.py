"""A validated total, split into goods and fees and compared with the totals seen before."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from upay3food.showing.layout import line, sparkline, table
from upay3food.showing.offers import estimate_notes
from upay3food.showing.phrases import ago, at_shop, money, price, shop
from upay3food_domain.prices.breakdown import Breakdown
from upay3food_domain.prices.comparison import Comparison
from upay3food_domain.prices.estimates import Estimate
from upay3food_domain.prices.history import BasketHistory
from upay3food_domain.prices.line_by_line import LineComparison
from upay3food_messages import say

# By whether this cart used a coupon, and whether the next one has other options, which makes a saving unsure.
_CHEAPEST = {
    (False, False): "comparison.cheapest_saving",
    (True, False): "comparison.cheapest_saving_with_coupon",
    (False, True): "comparison.cheapest",
    (True, True): "comparison.cheapest_with_coupon",
}


def breakdown(parts: Breakdown, comparison: Comparison) -> Iterator[RenderableType]:
    """The total as goods and fees, and how much of it is above the cheapest cart."""
    goods_note = say("breakdown.discounted") if parts.discount_cents > parts.fees_discount_cents else ""
    fees_code = "breakdown.share_discounted" if parts.fees_discount_cents else "breakdown.share"
    rows = [
        (say("column.food" if parts.is_food else "column.items"), parts.food_cents, goods_note),
        (say("column.fees"), parts.fees_cents, say(fees_code, percent=parts.fees_percent)),
    ]
    if above := comparison.difference_cents:
        rows.append((say("breakdown.above_cheapest"), above, say("breakdown.part_of_total")))
    yield table(
        "lrw", [(what, money(cents, parts.currency), line(note, "dim")) for what, cents, note in rows]
    )


def verdict(comparison: Comparison, currency: str) -> Iterator[RenderableType]:
    other, period = comparison.cheapest_other, say("count.days", count=round(comparison.days))
    if comparison.top_up_cents:
        yield line(say("comparison.under_minimum", gap=money(comparison.top_up_cents, currency)), "yellow")
        return
    if other is None:
        yield line(say("comparison.none", period=period))
        return
    notes = [at_shop(money(other.total_cents, currency), other.merchant)]
    if other.used_coupon:
        notes.append(say("comparison.with_coupon"))
    if other.other_options:
        notes.append(say("comparison.with_other_options"))
    seen = ", ".join([*notes, ago(other.age_seconds)])
    if comparison.tied:
        yield line(say("comparison.tied", other=seen), "green")
    elif comparison.verdict == "cheapest":
        code = _CHEAPEST[comparison.cheapest_used_coupon, other.other_options]
        yield line(say(code, saving=money(comparison.saving_cents, currency), other=seen), "green")
    else:
        yield line(say("comparison.dearer", other=seen), "yellow")
    median = money(comparison.median_total_cents, currency)
    basis = say("comparison.basis", count=comparison.count, period=period, median=median)
    caveats = [say(f"comparison.may_differ.{what}") for what in comparison.may_differ]
    yield line(" ".join([basis, *caveats]), "dim")


def same_basket(history: BasketHistory, *, new_low: bool) -> Iterator[RenderableType]:
    if (previous := history.previous) is None:
        return
    code = "basket.before_with_coupon" if previous.used_coupon else "basket.before"
    before = say(code, ago=ago(previous.age_seconds), total=money(previous.total_cents, history.currency))
    lowest = money(history.lowest_cents, history.currency)
    low = say("basket.new_low") if new_low else say("basket.lowest", total=lowest)
    yield line(f"{before} {low} {sparkline([point.total_cents for point in history.points])}")


def line_by_line(lines: Sequence[LineComparison]) -> Iterator[RenderableType]:
    if lines:
        yield line(say("comparison.lines"))
        yield table("wrw", map(_compared_line, lines))


def _compared_line(one: LineComparison) -> tuple[str, str, str]:
    gap = one.difference_cents
    relation = "more" if gap > 0 else "less" if gap < 0 else "same"
    theirs = price(one.other_price_cents, one.currency, from_price=one.from_price)
    words = say(
        f"comparison.line.{relation}",
        gap=money(abs(gap), one.currency),
        item=at_shop(one.other_title, one.merchant),
        price=f"≈ {theirs}" if one.approximate else theirs,
        ago=ago(one.age_seconds),
    )
    return one.title, money(one.price_cents, one.currency), words


def estimates_at_other_shops(estimates: tuple[Estimate, ...]) -> Iterator[RenderableType]:
    if estimates:
        yield line(say("comparison.estimates"))
        rows = [
            (
                shop(one.merchant),
                f"≈ {money(one.estimated_total_cents, one.currency)}",
                line(estimate_notes(one), "dim"),
            )
            for one in estimates
        ]
        yield table("wrw", rows)
