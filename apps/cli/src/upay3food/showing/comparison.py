"""What a validated total pays for, and how it stands beside the totals seen before."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from upay3food.showing.language import say
from upay3food.showing.offers import small_print
from upay3food.showing.phrases import ago, at_shop, counted, line, money, price, shop, sparkline, table
from upay3food_domain.prices.comparison import Comparison
from upay3food_domain.prices.estimates import Estimate
from upay3food_domain.prices.history import BasketHistory
from upay3food_domain.prices.line_by_line import LineComparison
from upay3food_domain.prices.spending import Breakdown


def three_payments(parts: Breakdown, comparison: Comparison) -> Iterator[RenderableType]:
    currency, discounted = parts.currency, say("after the discount", "já com o desconto")
    share = f"{parts.fees_percent}% " + say("of the total", "do total")
    rows = [
        (
            say("Food", "Comida") if parts.is_food else say("Items", "Itens"),
            parts.food_cents,
            discounted * (parts.discount_cents > parts.fees_discount_cents),
        ),
        (say("Fees", "Taxas"), parts.fees_cents, share + f", {discounted}" * bool(parts.fees_discount_cents)),
    ]
    if above := comparison.difference_cents:
        rows.append(
            (
                say("Above the cheapest", "Acima do mais barato"),
                above,
                say("part of the total", "parte do total"),
            )
        )
    yield table("lrw", [(what, money(cents, currency), line(note, "dim")) for what, cents, note in rows])
    yield from _verdict(comparison, currency)


def _verdict(comparison: Comparison, currency: str) -> Iterator[RenderableType]:
    other, days = comparison.cheapest_other, f"{comparison.days:g}"
    if comparison.top_up_cents:
        gap = money(comparison.top_up_cents, currency)
        english = f"It cannot be ordered: the items are {gap} under the shop's minimum."
        yield line(say(english, f"Não dá para pedir: faltam {gap} em itens para o mínimo da loja."), "yellow")
        return
    if other is None:
        yield line(
            say(
                f"No comparable cart was seen within {days} days.", f"Nenhuma sacola parecida em {days} dias."
            )
        )
        return
    coupon = say(", with a coupon", ", com cupom")
    seen = f"{money(other.total_cents, currency)} {at_shop(other.merchant)}{coupon * other.used_coupon}"
    seen += say(", with other toppings or options", ", com outros complementos") * other.other_options
    seen += f", {ago(other.age_seconds)}"
    if comparison.tied:
        yield line(
            say(f"A tie for the cheapest: also {seen}.", f"Empate no menor total: também {seen}."), "green"
        )
    elif comparison.verdict == "cheapest":
        own, saving = coupon * comparison.cheapest_used_coupon, money(comparison.saving_cents, currency)
        own += say(f": you save {saving}", f": você economiza {saving}") * (not other.other_options)
        english = f"This is the cheapest seen{own}. Next: {seen}."
        yield line(say(english, f"É o mais barato visto{own}. Depois: {seen}."), "green")
    else:
        yield line(say(f"Cheapest seen: {seen}.", f"Mais barato visto: {seen}."), "yellow")
    caveats = {
        "flavours": say(
            "Sizes are approximate, and flavours may differ.",
            "Os tamanhos são aproximados, e os sabores podem ser outros.",
        ),
        "options": say("The toppings or options differ.", "Os complementos ou as opções são outros."),
        "portions": say(
            "Compared by name: portions may differ.", "Comparado pelo nome: a porção pode ser outra."
        ),
    }
    carts = counted(comparison.count, "other cart", "outra sacola")
    median = money(comparison.median_total_cents, currency)
    basis = say(f"{carts} within {days} days, median {median}.", f"{carts} em {days} dias, mediana {median}.")
    yield line(" ".join([basis, *(caveats[code] for code in comparison.may_differ)]), "dim")


def same_basket(history: BasketHistory, *, new_low: bool) -> Iterator[RenderableType]:
    if history.previous is None:
        return
    last, lowest = (
        money(one, history.currency) for one in (history.previous.total_cents, history.lowest_cents)
    )
    last += say(", with a coupon", ", com cupom") * history.previous.used_coupon
    chart = sparkline([point.total_cents for point in history.points])
    low = say("Lowest", "Menor") + f": {lowest}."
    low = say("This is a new low.", "É o menor total até hoje.") if new_low else low
    same = say("Same basket here", "Mesma sacola aqui")
    yield line(f"{same} {ago(history.previous.age_seconds)}: {last}. {low} {chart}")


def each_line(lines: Sequence[LineComparison]) -> Iterator[RenderableType]:
    if lines:
        yield line(
            say("Line by line, for one unit and without fees:", "Item a item, por unidade e sem taxas:")
        )
        yield table("wrw", map(_line, lines))


def _line(one: LineComparison) -> tuple[str, str, str]:
    gap = money(abs(one.difference_cents), one.currency)
    words = say("the same as", "igual a")
    if one.difference_cents > 0:
        words = say(f"{gap} more than", f"{gap} a mais que")
    elif one.difference_cents < 0:
        words = say(f"{gap} less than", f"{gap} a menos que")
    theirs = "≈ " * one.approximate + price(one.other_price_cents, one.currency, from_price=one.from_price)
    other = f"{one.other_title} {at_shop(one.merchant)} ({theirs}, {ago(one.age_seconds)})"
    return one.title, money(one.price_cents, one.currency), f"{words} {other}"


def elsewhere(estimates: tuple[Estimate, ...]) -> Iterator[RenderableType]:
    if estimates:
        english = "Estimates from the menus seen, not validated totals:"
        yield line(say(english, "Estimativas pelos cardápios vistos, não totais validados:"))
        rows = [
            (
                shop(one.merchant),
                f"≈ {money(one.estimated_total_cents, one.currency)}",
                line(small_print(one), "dim"),
            )
            for one in estimates
        ]
        yield table("wrw", rows)
