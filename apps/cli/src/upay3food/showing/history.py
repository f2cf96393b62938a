"""What was recorded: carts, each basket over time, and spending by month."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType

from upay3food.showing.phrases import line, moment, money, shop, sparkline, table
from upay3food_domain.prices.history import BasketHistory
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.spending import MonthlySpending
from upay3food_domain.reading.quote import ItemLine

SHORT_ID = 8
_CHARTED = 12


def basket(items: Iterable[ItemLine]) -> str:
    return ", ".join(f"{item.quantity}× {item.title}" for item in items)


def carts(seen: Sequence[MarketObservation]) -> Iterator[RenderableType]:
    rows = [
        (
            line(cart.id[:SHORT_ID], "dim"),
            moment(cart.observed_at),
            f"{shop(cart.merchant)}: {basket(cart.quote.items)}",
            money(cart.total_cents, cart.currency),
            line("ordered" if cart.ordered_at else "", "green"),
        )
        for cart in seen
    ]
    yield table("llwrl", rows, headers=["Id", "Seen", "Cart", "Total", ""])


def baskets(histories: Sequence[BasketHistory]) -> Iterator[RenderableType]:
    rows = [
        (
            f"{shop(one.merchant)}: {basket(one.items)}",
            *(money(cents, one.currency) for cents in (one.lowest_cents, one.median_cents, one.latest_cents)),
            sparkline([point.total_cents for point in one.points[-_CHARTED:]]) + " new low" * one.new_low,
        )
        for one in histories
    ]
    yield table("wrrrl", rows, headers=["Basket", "Lowest", "Median", "Latest", ""])


def spending(months: Sequence[MonthlySpending]) -> Iterator[RenderableType]:
    rows = [
        (
            one.month,
            str(one.orders),
            *(money(cents, one.currency) for cents in (one.total_cents, one.food_cents, one.fees_cents)),
            f"{one.fees_percent}%",
        )
        for one in months
    ]
    yield table("lrrrrr", rows, headers=["Month", "Orders", "Spent", "Food", "Fees", ""])
