"""The best buy: estimated orders, what each leaves out, and why it is listed."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from upay3food.showing.language import say
from upay3food.showing.phrases import ago, at_shop, counted, line, minutes, money, price, unit_price
from upay3food_domain.prices.estimates import Estimate
from upay3food_domain.prices.search.best_buy import BestBuy
from upay3food_domain.prices.search.cities import city_name
from upay3food_domain.prices.search.offers import Offer
from upay3food_domain.prices.search.wishes import UnclearSearch

_LISTED = 5
_WHY = {
    "cheapest_order": ("the cheapest order", "o pedido mais barato"),
    "best_per_unit": ("the best unit price", "o que mais rende"),
    "size_fits": ("the size asked for", "o tamanho pedido"),
    "nearest_size": ("the nearest size", "o tamanho mais próximo"),
    "size_unknown": ("its size is not stated", "tamanho não informado"),
    "within_budget": ("within the budget", "dentro do orçamento"),
    "over_budget": ("over the budget", "acima do orçamento"),
    "by_weight": ("sold by weight", "vendido por peso"),
    "approximate": (
        "approximate, as it is sold in another unit",
        "aproximado, pois é vendido em outra medida",
    ),
}
_UNKNOWN = {
    "delivery_fee": "taxa de entrega",
    "service_fee": "taxa de serviço",
    "minimum_order": "pedido mínimo",
    "options": "opções",
}
_UNCLEAR = {
    "too_long": "a busca é longa demais",
    "sizes": "a busca precisa de um só tamanho, ou de nenhum",
    "no_product": "a busca não diz o produto",
}


def unclear(error: UnclearSearch) -> str:
    return say(str(error), f'{_UNCLEAR[error.code]}; tente: "açaí 500ml até R$ 25"')


def headline(found: BestBuy) -> str:
    count, size, budget = counted(found.menus_seen, "menu", "cardápio"), found.wish.size, found.wish.budget
    menus = say(f"the {count} seen", count)
    sentences = {
        "found": (
            f"Estimates from {menus}, not validated totals.",
            f"Estimativas de {menus}, não totais validados.",
        ),
        "nearest_size": (
            f"Nothing of {size} fits in {menus}. These estimates are the nearest.",
            f"Nada de {size} em {menus}. Estas são as estimativas mais próximas.",
        ),
        "over_budget": (
            f"No order from {menus} is estimated within {budget}.",
            f"Em {menus}, nenhum pedido cabe em {budget}.",
        ),
        "no_match": (
            f"Nothing like that is in {menus}. Try fewer words, or read another shop's page.",
            f"Nada parecido em {menus}. Tente menos palavras, ou leia a página de outra loja.",
        ),
        "no_single_shop": (
            f"No one shop has the whole list, in {menus}. Search for each thing apart.",
            f"Em {menus}, nenhuma loja tem a lista toda. Busque cada coisa em separado.",
        ),
        "no_menus": (
            "No menu has been seen lately. Open a shop with the extension, or `read` its page.",
            "Nenhum cardápio recente. Abra uma loja com a extensão, ou leia a página com `read`.",
        ),
    }
    return " ".join([say(*sentences[found.outcome]), *_left_out(found)])


def _left_out(found: BestBuy) -> Iterator[str]:
    if found.closed:
        yield f"{say('Left out', 'Fora da busca')}: {counted(found.closed, 'closed shop', 'loja fechada')}."
    if found.other_cities:
        city, other = city_name(found.city or ""), city_name(found.other_cities[0])
        yield say(
            f"Only {city} was searched; add “in {other}” for that city.",
            f"A busca foi só em {city}; acrescente “em {other}” para essa cidade.",
        )


def best_buy(found: BestBuy) -> Iterator[RenderableType]:
    yield line(headline(found))
    listed = found.offers[:_LISTED]
    for place, offer in enumerate(listed, 1):
        yield from _offer(f"{place}.", offer)
    if found.over_budget:
        yield from _offer(say("Cheapest:", "Mais barato:"), found.over_budget)
    if found.best_per_unit and not any("best_per_unit" in offer.why for offer in listed):
        yield from _offer(say("Best unit price:", "Rende mais:"), found.best_per_unit)
    if more := len(found.offers[_LISTED:]):
        yield line("")
        yield line(say(f"{more} more with --json.", f"Mais {more} com --json."), "dim")


def small_print(order: Estimate) -> str:
    unknown = ", ".join(say(name.replace("_", " "), _UNKNOWN[name]) for name in order.unknown)
    parts = [_under_minimum(order), minutes(order.delivery_minutes)]
    return "; ".join(filter(None, [*parts, unknown and f"{say('not known', 'não se sabe')}: {unknown}"]))


def _under_minimum(order: Estimate) -> str:
    gap = money(order.top_up_cents, order.currency)
    return say(f"{gap} under the minimum", f"{gap} abaixo do pedido mínimo") if order.top_up_cents else ""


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
        say("top-up", "para o mínimo"): order.top_up_cents or None,
        say("delivery", "entrega"): order.delivery_fee_cents,
        say("service", "serviço"): order.service_fee_cents,
    }
    parts += [f"{name} {money(cents, currency)}" for name, cents in fees.items() if cents is not None]
    why = ", ".join(say(*_WHY[code]) for code in offer.why if code in _WHY)
    seen = f"{say('Seen', 'Visto')} {ago(order.age_seconds)}"
    details = [
        line(f"≈ {money(order.estimated_total_cents, currency)} = {' + '.join(parts)}"),
        line(why and f"{say('Why', 'Por quê')}: {why}", "green"),
        line("; ".join(filter(None, [seen, small_print(order)])), "dim"),
    ]
    yield line("")
    yield Text.assemble(line(f"{mark} {offer.title}", "bold"), line(f" {at_shop(order.merchant)}"))
    yield from (Padding(detail, (0, 0, 0, 3), expand=False) for detail in details if detail)
    for url in filter(None, (one.url for one in order.lines)):
        link = line(f"   {url}", "dim")
        link.no_wrap = True  # A link broken over lines cannot be opened.
        yield link
