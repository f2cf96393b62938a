"""What was spent, by month and by shop, with each kind of fee and the discounts apart."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from upay3food.showing.language import say
from upay3food.showing.phrases import counted, line, money, shop, table
from upay3food_domain.prices.spending import MonthlySpending, ShopSpending, Spending


def overview(months: Sequence[MonthlySpending]) -> Iterator[RenderableType]:
    rows = [
        (
            *_total(one.month, one),
            *_split(one, one.food_cents, one.fees_cents),
            f"{one.fees_percent}%" if one.orders > one.unsplit_orders else "",
        )
        for one in months
    ]
    goods = say("Food", "Comida") if all(one.is_food for one in months) else say("Items", "Itens")
    headers = say(f"Month|Orders|Spent|{goods}|Fees|", f"Mês|Pedidos|Gasto|{goods}|Taxas|")
    yield table("lrrrrr", rows, headers=headers.split("|"))
    yield from _unsplit(months)


def in_detail(months: Sequence[MonthlySpending], shops: Sequence[ShopSpending]) -> Iterator[RenderableType]:
    if months:
        yield _charges(say("Month", "Mês"), [(one.month, one) for one in months])
        yield line("")
    yield _charges(say("Shop", "Loja"), [(_shop_or_rest(one), one) for one in shops])
    yield from _unsplit(months or shops)


def _shop_or_rest(one: ShopSpending) -> str:
    return counted(one.shops, "other shop", "outra loja") if one.shops > 1 else shop(one.merchant)


def _charges(subject: str, named: Sequence[tuple[str, Spending]]) -> RenderableType:
    others = any(one.other_fees_cents for _, one in named)
    rows = [
        (
            *_total(name, one),
            *_split(one, one.delivery_cents, one.service_cents, *[one.other_fees_cents] * others),
            *_split(one, one.discount_cents),
        )
        for name, one in named
    ]
    headers = say("Orders|Spent|Delivery|Service", "Pedidos|Gasto|Entrega|Serviço").split("|")
    headers += [say("Other", "Outras")] * others + [say("Discounts", "Descontos")]
    return table("w" + "r" * len(headers), rows, headers=[subject, *headers])


def _total(name: str, one: Spending) -> tuple[str, str, str]:
    return name, str(one.orders), money(one.total_cents, one.currency) + "*" * bool(one.unsplit_orders)


def _split(one: Spending, *amounts: int) -> list[str]:
    return [money(cents if one.orders > one.unsplit_orders else None, one.currency) for cents in amounts]


def _unsplit(sums: Sequence[Spending]) -> Iterator[RenderableType]:
    if count := sum(one.unsplit_orders for one in sums):
        orders = counted(count, "order", "pedido")
        english = f"* Includes {orders} with only a total. Open an order's page on iFood to add its fees."
        portuguese = f"* Inclui {orders} só com o total. Abra a página do pedido no iFood para ter as taxas."
        yield line(say(english, portuguese), "dim")
