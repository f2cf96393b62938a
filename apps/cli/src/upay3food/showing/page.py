"""The whole report on one page: its menu or receipt, the comparison, and whether it was recorded."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing import comparison, menu, targets
from upay3food.showing.layout import headings, line, table
from upay3food.showing.phrases import at_shop, local_time, money, shop
from upay3food.showing.pix import pix
from upay3food.showing.receipt import receipt
from upay3food_domain.prices.report import PageReport
from upay3food_domain.reading.page_reading import PageContext, PageReading
from upay3food_messages import say


def page(name: str, report: PageReport, *, debug: bool = False) -> Iterator[RenderableType]:
    reading = report.reading
    merchant = f"  {shop(report.merchant)}" if report.merchant else ""
    yield Text.assemble(
        (say(f"context.{reading.context.value.lower()}"), "bold cyan"),
        line(merchant, "bold"),
        line(f"  {name}", "dim"),
    )
    yield from list(_sections(report)) or [line(say("report.nothing_found"))]
    if debug:
        yield from _explanation(reading)


def _sections(report: PageReport) -> Iterator[RenderableType]:
    reading = report.reading
    yield from targets.met(report.targets)
    if report.dish:
        yield from menu.dish(report.dish)
    elif reading.menu and report.ranking and reading.context is not PageContext.CART:
        yield from menu.menu(reading.menu, report.ranking)
        yield from menu.ranking(report.ranking)
    yield from menu.earlier_prices(report.item_prices)
    if reading.quote:
        yield from receipt(reading.quote)
    if report.breakdown and report.comparison and report.history:
        yield from comparison.breakdown(report.breakdown, report.comparison)
        yield from comparison.verdict(report.comparison, report.breakdown.currency)
        yield from comparison.same_basket(report.history, new_low=report.new_low)
        yield from comparison.estimates_at_other_shops(report.estimates)
        yield from comparison.line_by_line(report.lines)
        yield line(_whether_recorded(report), "dim")
    if report.pix:
        yield from pix(report.pix)
    if because := report.not_ordered_because:
        yield line(say("report.not_ordered", cause=say(f"unmatched.{because}")), "yellow")
    elif order := report.ordered or report.past_order:
        what = at_shop(money(order.total_cents, order.currency), order.merchant)
        when = (
            report.past_order.ordered_at
            if report.past_order
            else report.ordered and report.ordered.observed_at
        )
        if when and reading.past_order:
            yield line(say("report.ordered_on", order=what, when=local_time(when)))
        else:
            yield line(say("report.ordered", order=what))


def _whether_recorded(report: PageReport) -> str:
    if report.recorded:
        return say("report.recorded")
    if report.superseded:
        return say("report.superseded")
    if report.effect == "forgotten":
        return say("report.forgotten")
    return say("report.already_recorded" if report.effect else "report.not_recorded")


def _explanation(reading: PageReading) -> Iterator[RenderableType]:
    currency = reading.quote.quote.currency if reading.quote else "BRL"
    signals = ", ".join(reading.signals) or "—"
    yield line(say("report.debug.observed", when=local_time(reading.observed_at), signals=signals), "dim")
    if notes := reading.explanation.summaries:
        rows = [
            (
                say("report.debug.kept" if note.kept else "report.debug.dropped"),
                note.why,
                money(note.total_cents, currency),
                note.element,
            )
            for note in notes
        ]
        yield table("llrw", rows, headers=headings("summary", "why", "total", "element"))
    if evidence := reading.explanation.evidence:
        sources = [(one.field, one.text, one.element) for one in evidence]
        yield table("lww", sources, headers=headings("field", "text", "element"))
