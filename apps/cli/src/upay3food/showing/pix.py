"""A Pix code's payee, and its amount beside the expected one. The code itself is never shown."""

from collections.abc import Iterator

from rich.console import RenderableType

from upay3food.showing.language import say
from upay3food.showing.phrases import ago, at_shop, line, money, table
from upay3food_domain.prices.pix_check import PixCheck

_FAULTS = {
    "not_a_code": (
        "it does not start as one does. Copy the whole “Pix copia e cola” text",
        "não começa como um. Copie todo o texto do “Pix copia e cola”",
    ),
    "malformed": (
        "it is cut short or has been changed. Copy it again",
        "está cortado ou mudou. Copie de novo",
    ),
    "bad_checksum": (
        "its checksum is wrong, so it has been changed. Copy it again",
        "a verificação falhou, então ele foi alterado. Copie de novo",
    ),
    "not_pix": ("it is a payment code of another kind", "é um código de pagamento de outro tipo"),
}
_KINDS = {"static": "estático", "dynamic": "dinâmico", "recurrence_only": "só de recorrência"}
_RECURRING = (
    "This code also authorizes recurring charges (Pix Automático). Do not pay it for a single order.",
    "Este código também autoriza cobranças recorrentes (Pix Automático). Não o use para um pedido avulso.",
)
UNMATCHED = {
    "not_seen": ("No checkout was validated in the last hour", "Nenhum total foi validado na última hora"),
    "not_validated": ("The last checkout was not validated", "O último total não foi validado"),
    "several": (
        "Several checkouts were seen in the last hour, and it is not known which this belongs to",
        "Houve mais de um total na última hora, e não se sabe a qual isto pertence",
    ),
}


def pix(check: PixCheck) -> Iterator[RenderableType]:
    if check.reason:
        yield line(
            f"{say('Not a valid Pix code', 'Código Pix inválido')}: {say(*_FAULTS[check.reason])}.",
            "bold red",
        )
        return
    if check.recurring:
        yield line(say(*_RECURRING), "bold red")
    kind = str(check.kind)
    yield line(say(f"A valid Pix code ({kind.replace('_', ' ')}).", f"Código Pix válido ({_KINDS[kind]})."))
    payee = ", ".join(filter(None, [check.payee, check.city])) or say("not stated", "não informado")
    amount = None if check.verdict == "not_stated" else check.amount_cents
    yield table("lw", [(say("Payee", "Recebedor"), payee), (say("Amount", "Valor"), money(amount, "BRL"))])
    expected = _expected(check)
    if check.verdict == "same":
        if check.recurring:
            yield line(
                say(f"Only the first charge is {expected}.", f"Só a primeira cobrança é o {expected}.")
            )
        else:
            english = f"The amount is the same as {expected}."
            yield line(say(english, f"O valor é igual ao {expected}."), "bold green")
    elif check.verdict == "different":
        english = f"The amount is different from {expected}."
        yield line(say(english, f"O valor é diferente do {expected}."), "bold red")
    elif check.verdict == "not_stated":
        against = say(f" against {expected}", f" com o {expected}") if expected else ""
        advice = say(f"Check it in your bank's app{against}.", f"Confira no app do banco{against}.")
        yield line(f"{_why_no_amount(check)} {advice}", "yellow")
    if check.no_checkout_because:
        advice = say("; `pix --expect-total` checks the amount", "; `pix --expect-total` confere o valor")
        yield line(f"{say(*UNMATCHED[check.no_checkout_because])}{advice * (amount is not None)}.", "yellow")


def _why_no_amount(check: PixCheck) -> str:
    if not check.amount_cents:
        return say("The amount is not stated in the code.", "O código não traz o valor.")
    written = money(check.amount_cents, "BRL")
    return say(
        f"The code says {written}, but a bank ignores that in a dynamic code.",
        f"O código diz {written}, mas o banco ignora esse campo num código dinâmico.",
    )


def _expected(check: PixCheck) -> str:
    if check.expected_currency is None:
        return ""
    amount = money(check.expected_cents, check.expected_currency)
    if check.checkout is None:
        return say(f"the expected {amount}", f"total esperado de {amount}")
    where = f"{at_shop(check.checkout.merchant)} {ago(check.checkout.age_seconds)}"
    return say(f"the {amount} validated {where}", f"total de {amount} validado {where}")
