"""A quote as a receipt, with the gate's verdict and its figures."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from upay3food.showing.language import say
from upay3food.showing.phrases import line, money, table
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.quote import OrderQuote, Proof
from upay3food_messages.reasons import say_reasons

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
    return say_reasons(checked.reasons, checked.quote.currency)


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
