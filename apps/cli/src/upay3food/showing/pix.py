"""A Pix code's payee, and its amount beside the expected one. The code itself is never shown."""

from collections.abc import Iterator

from rich.console import RenderableType

from upay3food.showing.phrases import ago, line, money, shop, table
from upay3food_domain.prices.pix_check import PixCheck

_FAULTS = {
    "not_a_code": "it does not start as one does. Copy the whole “Pix copia e cola” text",
    "malformed": "it is cut short or has been changed. Copy it again",
    "bad_checksum": "its checksum is wrong, so it has been changed. Copy it again",
    "not_pix": "it is a payment code of another kind",
}


def pix(check: PixCheck) -> Iterator[RenderableType]:
    if check.reason:
        yield line(f"Not a valid Pix code: {_FAULTS[check.reason]}.", "bold red")
        return
    yield line(f"A valid Pix code ({str(check.kind).replace('_', ' ')}).")
    payee = ", ".join(filter(None, [check.payee, check.city])) or "not stated"
    yield table("lw", [("Payee", payee), ("Amount", money(check.amount_cents or None, "BRL"))])
    expected = _expected(check)
    if check.verdict == "same":
        yield line(f"The amount is the same as {expected}.", "bold green")
    elif check.verdict == "different":
        yield line(f"The amount is different from {expected}.", "bold red")
    elif check.verdict == "not_stated":
        against = f" against {expected}" if expected else ""
        yield line(f"The amount is not stated in the code. Check it in your bank's app{against}.", "yellow")
    else:
        yield line(
            "No checkout was validated in the last hour; `pix --expect-total` checks the amount.", "dim"
        )


def _expected(check: PixCheck) -> str:
    if check.expected_currency is None:
        return ""
    amount = money(check.expected_cents, check.expected_currency)
    if check.checkout is None:
        return f"the expected {amount}"
    return f"the {amount} validated at {shop(check.checkout.merchant)} {ago(check.checkout.age_seconds)}"
