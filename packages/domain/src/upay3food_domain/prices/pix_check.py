"""A Pix code set beside the validated checkout. The result holds nothing that could pay it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from upay3food_domain.money import Money
from upay3food_domain.prices.comparison import SeenTotal
from upay3food_domain.prices.orders import Unmatched
from upay3food_domain.prices.pix_code import BrokenPixCode, PixCode, PixKind, decode_pix
from upay3food_domain.result import Result

AmountCheck: TypeAlias = Literal["same", "different", "not_stated", "no_checkout", "invalid"]

_REAIS = "986"


@dataclass(frozen=True, slots=True, kw_only=True)
class PixCheck(Result):
    """Whether a Pix code asks for the expected total.

    `reason` says why a code is not valid: `not_a_code`, `malformed`, `bad_checksum` or `not_pix`.

    `checkout` is the recorded cart that `expected_cents` came from, when it came from one. Where there is
    none, `no_checkout_because` says why. `recurring` says that the code also authorizes later charges, of
    which `verdict` says nothing.
    """

    valid: bool
    reason: str | None = None
    kind: PixKind | None = None
    recurring: bool = False
    payee: str | None = None
    city: str | None = None
    amount_cents: int | None = None
    verdict: AmountCheck = "invalid"
    expected_cents: int | None = None
    expected_currency: str | None = None
    difference_cents: int | None = None
    checkout: SeenTotal | None = None
    no_checkout_because: Unmatched | None = None

    @property
    def passed(self) -> bool:
        """Nothing was found wrong. The amount is proved only by the verdict `same`."""
        return self.verdict not in ("invalid", "different") and not self.recurring


def check_pix(text: str, expected: Money | None = None) -> PixCheck:
    try:
        code = decode_pix(text)
    except BrokenPixCode as broken:
        return PixCheck(valid=False, reason=broken.reason)
    reason = _fault(code)
    # Generators write 0.00 for a code whose payer chooses the amount.
    # A bank takes a dynamic code's amount from its URL and ignores the one written in it.
    amount = (code.amount_cents or None) if code.kind == "static" else None
    difference = None
    if reason is None and amount and expected and expected.currency == "BRL":
        difference = amount - expected.cents
    return PixCheck(
        valid=reason is None,
        reason=reason,
        kind=code.kind,
        recurring=code.recurring,
        payee=code.payee,
        city=code.city,
        amount_cents=code.amount_cents,
        verdict="invalid" if reason else _verdict(amount, expected),
        expected_cents=expected.cents if expected else None,
        expected_currency=expected.currency if expected else None,
        difference_cents=difference,
    )


def _fault(code: PixCode) -> str | None:
    if not code.crc_ok:
        return "bad_checksum"
    return "not_pix" if code.kind == "not_pix" or code.currency not in (_REAIS, None) else None


def _verdict(amount: int | None, expected: Money | None) -> AmountCheck:
    if amount is None:
        return "not_stated"
    if expected is None:
        return "no_checkout"
    return "same" if Money(amount) == expected else "different"
