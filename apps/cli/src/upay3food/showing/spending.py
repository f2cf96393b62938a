"""What was spent, by month and by shop, with each kind of fee and the discounts apart."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from upay3food.showing.layout import headings, line, table
from upay3food.showing.phrases import money, shop
from upay3food_domain.prices.spending import MonthlySpending, ShopSpending, Spending
from upay3food_messages import say


def overview(months: Sequence[MonthlySpending]) -> Iterator[RenderableType]:
    rows = [
        (
            *_name_and_total(one.month, one),
            *_known_parts(one, one.food_cents, one.fees_cents),
            f"{one.fees_percent}%" if one.orders > one.unsplit_orders else "",
        )
        for one in months
    ]
    goods = "food" if all(one.is_food for one in months) else "items"
    yield table("lrrrrr", rows, headers=headings("month", "orders", "spent", goods, "fees", ""))
    yield from _totals_only_note(months)


def in_detail(months: Sequence[MonthlySpending], shops: Sequence[ShopSpending]) -> Iterator[RenderableType]:
    if months:
        yield _fees_table("month", [(one.month, one) for one in months])
        yield line("")
    yield _fees_table("shop", [(_shop_or_rest(one), one) for one in shops])
    yield from _totals_only_note(months or shops)


def _shop_or_rest(one: ShopSpending) -> str:
    return say("spending.other_shops", number=one.shops) if one.shops > 1 else shop(one.merchant)


def _fees_table(subject: str, named: Sequence[tuple[str, Spending]]) -> RenderableType:
    others = any(one.other_fees_cents for _, one in named)
    rows = [
        (
            *_name_and_total(name, one),
            *_known_parts(one, one.delivery_cents, one.service_cents, *[one.other_fees_cents] * others),
            *_known_parts(one, one.discount_cents),
        )
        for name, one in named
    ]
    columns = ["orders", "spent", "delivery", "service", *["other_fees"] * others, "discounts"]
    return table("w" + "r" * len(columns), rows, headers=headings(subject, *columns))


def _name_and_total(name: str, one: Spending) -> tuple[str, str, str]:
    return name, str(one.orders), money(one.total_cents, one.currency) + "*" * bool(one.unsplit_orders)


def _known_parts(one: Spending, *amounts: int) -> list[str]:
    return [money(cents if one.orders > one.unsplit_orders else None, one.currency) for cents in amounts]


def _totals_only_note(sums: Sequence[Spending]) -> Iterator[RenderableType]:
    if count := sum(one.unsplit_orders for one in sums):
        yield line(say("spending.totals_only", count=count), "dim")
