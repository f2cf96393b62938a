"""What was recorded: carts and orders, and each basket and item over time."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing.layout import headings, line, sparkline, table
from upay3food.showing.phrases import ago, local_time, money, shop
from upay3food_domain.prices.history import BasketHistory
from upay3food_domain.prices.item_prices import ItemHistory
from upay3food_domain.prices.past_orders import CartOrOrder, PastOrder, seen_at
from upay3food_domain.reading.quote import ItemLine
from upay3food_messages import say

SHORT_ID = 8
_CHARTED = 12


def basket(items: Iterable[ItemLine]) -> str:
    return ", ".join(f"{item.quantity}× {item.title}" for item in items)


def carts(seen: Sequence[CartOrOrder], cancelled: Collection[str]) -> Iterator[RenderableType]:
    def state(one: CartOrOrder) -> Text:
        if one.id in cancelled:
            return line(say("history.cancelled"), "dim")
        return line(say("history.ordered") if one.ordered_at else "", "green")

    rows = [
        (
            line(one.id[:SHORT_ID], "dim"),
            local_time(seen_at(one), timed=not isinstance(one, PastOrder) or one.timed),
            shop(one.merchant) + ("" if isinstance(one, PastOrder) else f": {basket(one.quote.items)}"),
            money(one.total_cents, one.currency),
            state(one),
        )
        for one in seen
    ]
    yield table("llwrl", rows, headers=headings("id", "seen", "cart", "total", ""))


def baskets(histories: Sequence[BasketHistory]) -> Iterator[RenderableType]:
    rows = [
        (
            f"{shop(one.merchant)}: {basket(one.items)}",
            *(money(cents, one.currency) for cents in (one.lowest_cents, one.median_cents, one.latest_cents)),
            sparkline([point.total_cents for point in one.points[-_CHARTED:]])
            + (" " + say("history.new_low") if one.new_low else ""),
        )
        for one in histories
    ]
    yield table("wrrrl", rows, headers=headings("basket", "lowest", "median", "latest", ""))


def items(histories: Sequence[ItemHistory]) -> Iterator[RenderableType]:
    rows = [
        (
            f"{shop(one.merchant)}: {one.title}",
            *(money(cents, one.currency) for cents in (one.lowest_cents, one.highest_cents, one.price_cents)),
            sparkline([point.price_cents for point in one.points[-_CHARTED:]]),
        )
        for one in histories
    ]
    yield table("wrrrl", rows, headers=headings("item", "lowest", "highest", "latest", ""))


def earlier_price(one: ItemHistory) -> str:
    """What the item cost when it was last seen, and whether it was ever seen at its crossed-out price."""
    if one.earlier is None or one.earlier_age_seconds is None:
        return ""
    seen, when = money(one.earlier.price_cents, one.currency), ago(one.earlier_age_seconds)
    words = say("menu.seen_before", price=seen, ago=when)
    if one.original_price_cents and not one.original_seen:
        claimed = money(one.original_price_cents, one.currency)
        words = say("menu.seen_before_never_at", price=seen, ago=when, claimed=claimed)
    return f"{words} {sparkline([point.price_cents for point in one.points[-_CHARTED:]])}"
