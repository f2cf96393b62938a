"""One page's whole report, in the order that a buyer asks about it."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing import comparison, menu
from upay3food.showing.phrases import line, moment, money, shop, table
from upay3food.showing.pix import pix
from upay3food.showing.receipt import receipt
from upay3food_domain.prices.report import PageReport
from upay3food_domain.reading.page_reading import PageContext, PageReading


def page(name: str, report: PageReport, *, debug: bool = False) -> Iterator[RenderableType]:
    reading = report.reading
    merchant = f"  {shop(report.merchant)}" if report.merchant else ""
    yield Text.assemble(
        (reading.context.value, "bold cyan"), line(merchant, "bold"), line(f"  {name}", "dim")
    )
    found = list(_findings(report))
    yield from found or [line("No order summary, menu or Pix code is on this page.")]
    if debug:
        yield from _explanation(reading)


def _findings(report: PageReport) -> Iterator[RenderableType]:
    reading = report.reading
    if report.dish:
        yield from menu.dish(report.dish)
    elif reading.menu and report.ranking and reading.context is not PageContext.CART:
        yield from menu.menu(reading.menu)
        yield from menu.ranking(report.ranking)
    if reading.quote:
        yield from receipt(reading.quote)
    if report.breakdown and report.comparison and report.history:
        yield from comparison.three_payments(report.breakdown, report.comparison)
        yield from comparison.same_basket(report.history)
        yield from comparison.elsewhere(report.estimates)
        yield line(_recording(report), "dim")
    if report.pix:
        yield from pix(report.pix)
    if order := report.ordered:
        yield line(f"Ordered: {money(order.total_cents, order.currency)} at {shop(order.merchant)}.")


def _recording(report: PageReport) -> str:
    if report.recorded:
        return "Recorded."
    if report.superseded:
        return "Not recorded: a newer state of this cart is known."
    return "Already recorded." if report.effect else "Not recorded."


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
