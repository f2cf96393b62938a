"""A Pix code's payee, and its amount beside the expected one. The code itself is never shown."""

from collections.abc import Iterator

from rich.console import RenderableType

from upay3food.showing.layout import line, table
from upay3food.showing.phrases import ago, money, shop
from upay3food_domain.prices.pix_check import PixCheck
from upay3food_messages import say


def pix(check: PixCheck) -> Iterator[RenderableType]:
    if check.reason:
        yield line(say(f"pix.invalid.{check.reason}"), "bold red")
        return
    if check.recurring:
        yield line(say("pix.recurring"), "bold red")
    yield line(say(f"pix.valid.{check.kind}"))
    payee = ", ".join(filter(None, [check.payee, check.city])) or say("pix.payee_not_stated")
    amount = None if check.verdict == "not_stated" else check.amount_cents
    yield table("lw", [(say("pix.payee"), payee), (say("pix.amount"), money(amount, "BRL"))])
    yield from _verdict(check, _expected(check))
    if check.no_checkout_because:
        code = "pix.unmatched" if amount is None else "pix.unmatched_give_total"
        yield line(say(code, cause=say(f"unmatched.{check.no_checkout_because}")), "yellow")


def _verdict(check: PixCheck, expected: str) -> Iterator[RenderableType]:
    if check.verdict == "same" and check.recurring:
        yield line(say("pix.first_charge_same", expected=expected))
    elif check.verdict == "same":
        yield line(say("pix.same", expected=expected), "bold green")
    elif check.verdict == "different":
        yield line(say("pix.different", expected=expected), "bold red")
    elif check.verdict == "not_stated":
        written = money(check.amount_cents, "BRL")
        cause = say("pix.amount_ignored", amount=written) if check.amount_cents else say("pix.no_amount")
        advice = say("pix.check_against", expected=expected) if expected else say("pix.check_in_bank")
        yield line(f"{cause} {advice}", "yellow")


def _expected(check: PixCheck) -> str:
    """The total that the code's amount is checked against, or nothing."""
    if check.expected_currency is None:
        return ""
    amount = money(check.expected_cents, check.expected_currency)
    if (checkout := check.checkout) is None:
        return say("pix.total_given", amount=amount)
    return say(
        "pix.total_validated", amount=amount, shop=shop(checkout.merchant), ago=ago(checkout.age_seconds)
    )
