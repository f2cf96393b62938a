"""A quote as a receipt, with the gate's verdict and its figures."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing.layout import line, table
from upay3food.showing.phrases import money
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.quote import OrderQuote, Proof
from upay3food_messages import say
from upay3food_messages.reasons import say_reasons

_COLOURS = {Proof.ITEMISED: "green", Proof.SUMMED: "yellow", Proof.STATED: "yellow", Proof.NONE: "red"}
_NOTHING_READ = ("ambiguous_summary", "no_summary", "not_a_checkout")


def receipt(checked: ValidQuote | InvalidQuote) -> Iterator[RenderableType]:
    if not any(reason.code in _NOTHING_READ for reason in checked.reasons):
        yield table("wr", _rows(checked.quote))
    quote = checked.quote
    reasons = say_reasons(checked.reasons, quote.currency)
    yield _with_coloured_lead(say(f"receipt.proof.{checked.proof}", reasons=reasons), _COLOURS[checked.proof])
    if checked.proof in (Proof.SUMMED, Proof.STATED):
        yield line(say("receipt.not_recorded", reasons=reasons))
    if quote.recurring:
        yield _with_coloured_lead(say("receipt.later_charges", text=quote.recurring), "yellow")
    if "currency" in quote.assumed:
        yield line(say("receipt.currency_assumed", currency=quote.currency), "dim")


def _with_coloured_lead(sentence: str, colour: str) -> Text:
    """Colours the words before the first colon."""
    text = line(sentence)
    text.highlight_regex("^[^:]*", f"bold {colour}")
    return text


def _rows(quote: OrderQuote) -> Iterator[tuple[str | Text, str | Text]]:
    for item in quote.items:
        yield f"{item.quantity}× {item.title}", money(item.line_total_cents, quote.currency)
        if item.options:
            yield line(f"   {'; '.join(item.options)}", "dim"), ""
    rows = [
        ("subtotal", say("receipt.subtotal"), quote.subtotal_cents),
        ("delivery_fee", say("column.delivery"), quote.delivery_fee_cents),
        ("service_fee", say("receipt.service_fee"), quote.service_fee_cents),
        *(("other", fee.label, fee.cents) for fee in quote.other_fees),
        ("discount", say("receipt.discount"), quote.discount_cents and -quote.discount_cents),
    ]
    for field, label, cents in rows:
        if field not in quote.assumed and (field != "subtotal" or cents is not None):
            yield line(label, "dim"), line(money(cents, quote.currency), "dim")
    yield line(say("column.total"), "bold"), line(money(quote.total_cents, quote.currency), "bold")
