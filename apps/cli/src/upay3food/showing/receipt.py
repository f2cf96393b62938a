"""A quote as a receipt, with the gate's verdict and its figures."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing.language import say
from upay3food.showing.phrases import line, money, table
from upay3food.showing.reasons_in_portuguese import FIELDS, SENTENCES
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.quote import OrderQuote, Proof, Reason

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
    "ambiguous_currency": "the page does not settle which currency it charges: {currencies}",
    "unknown_currency": "the page does not say which currency it charges",
    "unknown_language": "the summary is in a language that cannot be read yet ({language})",
    "unexplained_amount": "the summary also shows {amount}, which nothing explains",
    "unread_row": "{row} could not be understood, and may be a charge still to come",
    "no_summary": "no order summary is on screen; open it if it is collapsed",
    "not_a_checkout": "the page shows a total, but nothing says that it is a checkout",
    "delivery_estimator": "delivery has yet to be estimated",
    "delivery_notice": "the page says that delivery is still to be worked out",
    "delivery_options": "no way to deliver has been added to the total yet",
    "delivery_step": "the delivery step is still to come",
    "address_empty": "the address is still empty, and delivery may be added",
    "button_disabled": "the order cannot be placed yet, and delivery may be added",
    "tax_notice": "the page says that tax is still to be worked out",
    "payment_fee": "the chosen way to pay has a fee that the total leaves out",
    "payment_interest": "the chosen instalments cost more than the total",
    "choice_not_counted": "the total does not match the price of an option that is chosen",
    "fee_notice": "the page says that a fee is added, and the total does not show it",
    "empty_order": "the order is empty",
    "updating": "the page is still updating its total",
}
_CHECKED = {
    Proof.SUMMED: (
        "Partly checked: the rows add up to the total, but the items do not prove the subtotal.",
        "Conferido em parte: as linhas somam o total, mas os itens não provam o subtotal.",
    ),
    Proof.STATED: (
        "Only stated: this is the total that the page asks, and no sum proves it exactly.",
        "Só declarado: é o total que a página cobra, e nenhuma soma o prova exatamente.",
    ),
}
_NOTHING_READ = ("ambiguous_summary", "no_summary", "not_a_checkout")


def receipt(checked: ValidQuote | InvalidQuote) -> Iterator[RenderableType]:
    if not any(reason.code in _NOTHING_READ for reason in checked.reasons):
        yield table("wr", _rows(checked.quote))
    if checked.valid:
        english = "Validated: the items and the rows add up to the cent."
        yield _graded(say(english, "Validado: os itens e as linhas batem até o centavo."), "green")
    elif checked.proof is Proof.NONE:
        yield _graded(f"{say('Not validated', 'Não validado')}: {_why(checked)}.", "red")
    else:
        yield _graded(say(*_CHECKED[checked.proof]), "yellow")
        so = say("Not validated, so not recorded or compared", "Não validado, e por isso fora do histórico")
        yield line(f"{so}: {_why(checked)}.")
    if later := checked.quote.recurring:
        yield _graded(f"{say('Later charges', 'Cobranças futuras')}: “{later}”", "yellow")
    if "currency" in checked.quote.assumed:
        code = checked.quote.currency
        english = f"The page does not name its currency, so {code} is assumed."
        yield line(say(english, f"A página não diz a moeda; presume-se {code}."), "dim")


def _graded(words: str, colour: str) -> Text:
    verdict = line(words)
    verdict.stylize(f"bold {colour}", 0, words.index(":"))
    return verdict


def _why(checked: InvalidQuote | ValidQuote) -> str:
    return "; ".join(sentence(reason, checked.quote.currency) for reason in checked.reasons)


def sentence(reason: Reason, currency: str) -> str:
    words = {}
    for name, figure in reason.figures.items():
        each = figure if isinstance(figure, list | tuple) else [figure]
        shown = [money(one, currency) if name.endswith("_cents") else str(one) for one in each]
        words[name.removesuffix("_cents")] = say(" and ", " e ").join(shown)
    field = words.get("field", "row")
    row = say(f"the {field.replace('_', ' ')}", FIELDS.get(field, "uma linha"))
    row = f"“{words['label']}”" if "label" in words else row
    english = _SENTENCES[reason.code]
    return say(english, SENTENCES.get(reason.code, english)).format(row=row, **words)


def _rows(quote: OrderQuote) -> Iterator[tuple[str | Text, str | Text]]:
    for item in quote.items:
        yield f"{item.quantity}× {item.title}", money(item.line_total_cents, quote.currency)
        if item.options:
            yield line(f"   {'; '.join(item.options)}", "dim"), ""
    rows = [
        ("subtotal", "Subtotal", quote.subtotal_cents),
        ("delivery_fee", say("Delivery", "Entrega"), quote.delivery_fee_cents),
        ("service_fee", say("Service fee", "Taxa de serviço"), quote.service_fee_cents),
        *(("other", fee.label, fee.cents) for fee in quote.other_fees),
        ("discount", say("Discount", "Desconto"), quote.discount_cents and -quote.discount_cents),
    ]
    for field, label, cents in rows:
        if field not in quote.assumed and (field != "subtotal" or cents is not None):
            yield line(label, "dim"), line(money(cents, quote.currency), "dim")
    yield line("Total", "bold"), line(money(quote.total_cents, quote.currency), "bold")
