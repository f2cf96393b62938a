"""Target prices, and those that a menu meets."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType

from upay3food.showing.history import SHORT_ID
from upay3food.showing.language import say
from upay3food.showing.offers import small_print
from upay3food.showing.phrases import at_shop, line, money, price, table, unit_price
from upay3food_domain.prices.targets import MOST_TARGETS, Target, UnclearTarget

if TYPE_CHECKING:
    from upay3food_domain.prices.search.target_prices import TargetMet

_UNCLEAR = {
    "no_price": 'o alvo precisa de um preço acima de zero, como em "açaí 500ml até R$ 20"',
    "no_item": "nenhum cardápio recente dessa loja tem esse nome; abra o cardápio primeiro",
    "several_shops": "várias lojas com esse nome têm o item; escreva mais do nome",
    "too_many": f"já há {MOST_TARGETS} alvos; apague um antes",
}


def unclear(error: UnclearTarget) -> str:
    return say(str(error), _UNCLEAR[error.code])


def listed(targets: Sequence[Target]) -> Iterator[RenderableType]:
    if not targets:
        example = "upay3food target 'açaí 500ml até R$ 20'"
        yield line(say(f"No target price. Name one: {example}", f"Nenhum preço-alvo. Crie um: {example}"))
        return
    rows = [
        (
            line(one.id[:SHORT_ID], "dim"),
            f"{one.text} {at_shop(one.merchant)}" if one.merchant else one.text,
            money(one.price_cents, one.currency),
        )
        for one in targets
    ]
    yield table("lwr", rows, headers=["Id", "Item", say("Target", "Alvo")])
    english = "You are told when a menu that you open has that price or less, before fees."
    yield line(
        say(english, "Você recebe um aviso ao abrir um cardápio com esse preço ou menos, sem taxas."), "dim"
    )


def met(found: Sequence["TargetMet"]) -> Iterator[RenderableType]:
    for one in found:
        offer, currency = one.offer, one.target.currency
        cost = unit_price(one.price_cents, one.per, currency) or price(
            one.price_cents, currency, from_price=offer.from_price, by_weight="by_weight" in offer.why
        )
        title, target = (
            f"{offer.quantity}× " * (offer.quantity > 1) + offer.title,
            money(one.target.price_cents, currency),
        )
        english = f"Target of {target} met: {title}, {cost}."
        yield line(say(english, f"Alvo de {target} atingido: {title}, {cost}."), "bold green")
        whole = f"{say('With fees', 'Com as taxas')} ≈ {money(offer.order.estimated_total_cents, currency)}"
        yield line("; ".join(filter(None, [whole, small_print(offer.order)])), "dim")
