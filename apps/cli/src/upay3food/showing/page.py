"""One page's whole report, in the order that a buyer asks about it."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing import comparison, menu, targets
from upay3food.showing.language import say
from upay3food.showing.phrases import at_shop, line, moment, money, shop, table
from upay3food.showing.pix import UNMATCHED, pix
from upay3food.showing.receipt import receipt
from upay3food_domain.prices.report import PageReport
from upay3food_domain.reading.page_reading import PageContext, PageReading

_CONTEXTS = {
    PageContext.SEARCH_RESULTS: "BUSCA",
    PageContext.RESTAURANT: "LOJA",
    PageContext.PRODUCT: "PRATO",
    PageContext.CART: "SACOLA",
    PageContext.CHECKOUT: "PAGAMENTO",
    PageContext.PIX_PAYMENT: "PIX",
    PageContext.ORDER_CONFIRMATION: "PEDIDO FEITO",
    PageContext.PAST_ORDER: "PEDIDO ANTERIOR",
    PageContext.UNKNOWN: "OUTRA PÁGINA",
}
_NOT_ORDERED = UNMATCHED | {
    "no_date": ("The page does not give the order's date", "A página não traz a data do pedido"),
    "no_total": ("The order's total could not be proved", "O total do pedido não pôde ser validado"),
    "cancelled": ("The order was cancelled", "O pedido foi cancelado"),
    "forgotten": ("You forgot this order", "Você apagou este pedido"),
}


def page(name: str, report: PageReport, *, debug: bool = False) -> Iterator[RenderableType]:
    reading = report.reading
    merchant = f"  {shop(report.merchant)}" if report.merchant else ""
    yield Text.assemble(
        (say(reading.context.value, _CONTEXTS[reading.context]), "bold cyan"),
        line(merchant, "bold"),
        line(f"  {name}", "dim"),
    )
    found = list(_findings(report))
    nothing = "No order summary, menu or Pix code is on this page."
    yield from found or [line(say(nothing, "Esta página não tem resumo de pedido, cardápio nem código Pix."))]
    if debug:
        yield from _explanation(reading)


def _findings(report: PageReport) -> Iterator[RenderableType]:
    reading = report.reading
    yield from targets.met(report.targets)
    if report.dish:
        yield from menu.dish(report.dish)
    elif reading.menu and report.ranking and reading.context is not PageContext.CART:
        yield from menu.menu(reading.menu, report.ranking)
        yield from menu.ranking(report.ranking)
    yield from menu.prices_before(report.item_prices)
    if reading.quote:
        yield from receipt(reading.quote)
    if report.breakdown and report.comparison and report.history:
        yield from comparison.three_payments(report.breakdown, report.comparison)
        yield from comparison.same_basket(report.history, new_low=report.new_low)
        yield from comparison.elsewhere(report.estimates)
        yield from comparison.each_line(report.lines)
        yield line(_recording(report), "dim")
    if report.pix:
        yield from pix(report.pix)
    if because := report.not_ordered_because:
        uncounted = say("so nothing is added to your spending", "então nada entra nos seus gastos")
        yield line(f"{say(*_NOT_ORDERED[because])}, {uncounted}.", "yellow")
    elif order := report.ordered or report.past_order:
        when = (
            report.past_order.ordered_at
            if report.past_order
            else report.ordered and report.ordered.observed_at
        )
        words = f"{money(order.total_cents, order.currency)} {at_shop(order.merchant)}"
        dated = f", {moment(when)}" if when and reading.past_order else ""
        yield line(f"{say('Ordered', 'Pedido')}: {words}{dated}.")


def _recording(report: PageReport) -> str:
    if report.recorded:
        return say("Recorded.", "Registrado.")
    if report.superseded:
        english = "Not recorded: a newer state of this cart is known."
        return say(english, "Não registrado: já há uma leitura mais nova desta sacola.")
    if report.effect == "forgotten":
        return say("Not recorded: you forgot this cart.", "Não registrado: você apagou esta sacola.")
    return (
        say("Already recorded.", "Já registrado.")
        if report.effect
        else say("Not recorded.", "Não registrado.")
    )


def _explanation(reading: PageReading) -> Iterator[RenderableType]:
    currency = reading.quote.quote.currency if reading.quote else "BRL"
    yield line(
        f"Observed {moment(reading.observed_at)}. Signals: {', '.join(reading.signals) or 'none'}", "dim"
    )
    if notes := reading.explanation.summaries:
        rows = [
            ("kept" if note.kept else "dropped", note.why, money(note.total_cents, currency), note.element)
            for note in notes
        ]
        yield table("llrw", rows, headers=["Summary", "Why", "Total", "Element"])
    if evidence := reading.explanation.evidence:
        sources = [(one.field, one.text, one.element) for one in evidence]
        yield table("lww", sources, headers=["Field", "Text", "Element"])
