"""A quote as a receipt, with the gate's verdict and its figures."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing.phrases import line, money, table
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.quote import OrderQuote, Reason

_SENTENCES = {
    "total_mismatch": "the rows add up to {computed}, but the total says {total}",
    "items_mismatch": "the items add up to {items}, but the subtotal says {subtotal}",
    "no_items": "no item lines were found to prove the subtotal",
    "no_subtotal": "no subtotal was found",
    "no_total": "no total was found",
    "amount_unknown": "{row} has no amount yet",
    "negative_amount": "{row} is negative",
    "ambiguous_summary": "the page shows different totals: {totals}",
    "ambiguous_amount": "{row} shows several amounts: {amounts}",
    "mixed_currencies": "the amounts are in different currencies: {currencies}",
}


def receipt(checked: ValidQuote | InvalidQuote) -> Iterator[RenderableType]:
    # Of summaries that disagree none is picked, so there are no rows to show.
    if not any(reason.code == "ambiguous_summary" for reason in checked.reasons):
        yield table("wr", _rows(checked.quote))
    if checked.valid:
        yield Text.assemble(("Validated", "bold green"), ": the items and the rows add up to the cent.")
    else:
        why = "; ".join(sentence(reason, checked.quote.currency) for reason in checked.reasons)
        yield Text.assemble(("Not validated", "bold red"), line(f": {why}."))


def sentence(reason: Reason, currency: str) -> str:
    words = {}
    for name, figure in reason.figures.items():
        each = figure if isinstance(figure, list | tuple) else [figure]
        shown = [money(one, currency) if name.endswith("_cents") else str(one) for one in each]
        words[name.removesuffix("_cents")] = " and ".join(shown)
    row = f"“{words['label']}”" if "label" in words else f"the {words.get('field', 'row').replace('_', ' ')}"
    return _SENTENCES[reason.code].format(row=row, **words)


def _rows(quote: OrderQuote) -> Iterator[tuple[str | Text, str | Text]]:
    for item in quote.items:
        yield f"{item.quantity}× {item.title}", money(item.line_total_cents, quote.currency)
    rows = [
        ("subtotal", "Subtotal", quote.subtotal_cents),
        ("delivery_fee", "Delivery", quote.delivery_fee_cents),
        ("service_fee", "Service fee", quote.service_fee_cents),
        *(("other", fee.label, fee.cents) for fee in quote.other_fees),
        ("discount", "Discount", quote.discount_cents and -quote.discount_cents),
    ]
    for field, label, cents in rows:
        if field not in quote.assumed:
            yield line(label, "dim"), line(money(cents, quote.currency), "dim")
    yield line("Total", "bold"), line(money(quote.total_cents, quote.currency), "bold")
