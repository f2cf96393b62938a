"""Money as whole minor units of a currency, and amounts as people type them."""

import re
from dataclasses import dataclass

from upay3food_domain import currencies
from upay3food_domain.errors import InvalidInput

# Any other currency is written with its code, which no reader can take for another's.
_SIGN_OF = {"BRL": "R$ ", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}
_USUAL_MEANING = {"$": "USD", "£": "GBP", "¥": "JPY", "￥": "JPY"}
_CODE = re.compile(r"[A-Z]{3}")
_TYPED = re.compile(r"(?P<before>[^0-9]{0,12})(?P<number>[0-9][0-9.,]{0,19})(?P<after>[^0-9]{0,12})")
_PLAIN = re.compile(r"(?P<whole>\d{1,12})(?:[.,](?P<fraction>\d{1,3}))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3}){0,2})"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d{1,3}))?"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"\d{1,3}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Money:
    """An amount of one currency.

    `cents` counts the currency's minor unit. `str()` writes `R$ 1.234,56`, `$1,234.56` or `¥400`.
    """

    cents: int
    currency: str = "BRL"

    def __post_init__(self) -> None:
        if type(self.cents) is not int:
            raise InvalidInput("money.cents_not_an_integer", field="cents", kind=type(self.cents).__name__)
        if not isinstance(self.currency, str) or not _CODE.fullmatch(self.currency):
            raise InvalidInput("money.not_a_currency_code")

    def __str__(self) -> str:
        digits = currencies.minor_digits(self.currency)
        whole, fraction = divmod(abs(self.cents), 10**digits)
        number = f"{whole:,}.{fraction:0{digits}d}" if digits else f"{whole:,}"
        if self.currency == "BRL":
            number = number.translate(str.maketrans(",.", ".,"))
        return f"{'-' if self.cents < 0 else ''}{_SIGN_OF.get(self.currency, self.currency + ' ')}{number}"

    @classmethod
    def parse(cls, text: str, *, currency: str | None = None) -> "Money":
        """Read `32,98`, `32.98`, `R$ 1.234,56`, `¥400`, `12 CAD` or `50`.

        The currency is the sign's, else `currency`, else BRL. `currency` also settles a sign that several
        share. `R$ 1.234` could mean two values and is refused.
        """
        typed = _TYPED.fullmatch(" ".join(text.split()))
        if typed is None or (typed["before"] and typed["after"]):
            raise _not_an_amount(text)
        sign = (typed["before"] or typed["after"]).strip().upper()
        named = (currency or "BRL").upper()
        code = _meaning(sign, named) if sign else named
        units = None if code is None else _minor_units(typed["number"], code)
        if code is None or units is None:
            raise _not_an_amount(text)
        return cls(units, code)


def _meaning(sign: str, named: str) -> str | None:
    if sign in currencies.CODES:
        return sign
    meanings = {code for known, codes in currencies.SIGNS.items() if known.upper() == sign for code in codes}
    if named in meanings:
        return named
    if not meanings:
        return sign if _CODE.fullmatch(sign) else None
    if len(sign) == 1 and sign.isascii() and sign.isalpha():
        # "5m" and "R 5" are far likelier slips than amounts in loti or rand.
        return None
    if len(meanings) > 1 and sign not in _USUAL_MEANING:
        *others, last = sorted(meanings)
        raise InvalidInput("money.ambiguous_sign", sign=sign, others=", ".join(others), last=last)
    return _USUAL_MEANING.get(sign) or meanings.pop()


def _minor_units(number: str, code: str) -> int | None:
    digits = currencies.minor_digits(code)
    # Three digits after a mark are thousands where there are no decimals, and after a point they are
    # decimals where there are three.
    if digits and _THOUSANDS_OR_DECIMALS.fullmatch(number) and not (digits == 3 and "." in number):
        example = f"{_figures(number)},{'0' * digits}"
        raise InvalidInput("money.ambiguous_number", number=number, example=example)
    first, second = (_PLAIN, _GROUPED) if digits else (_GROUPED, _PLAIN)
    parts = first.fullmatch(number) or second.fullmatch(number)
    fraction = (parts["fraction"] or "") if parts else ""
    if parts is None or len(fraction) > max(digits, 2):
        return None
    if fraction[digits:].strip("0"):
        raise InvalidInput("money.no_decimals", currency=code)
    return int(_figures(parts["whole"]) + fraction[:digits].ljust(digits, "0"))


def _figures(number: str) -> str:
    return number.replace(".", "").replace(",", "")


def _not_an_amount(text: str) -> InvalidInput:
    # A long run of digits may be a card number typed in the wrong place, so it is not repeated.
    if len(text) > 12:
        return InvalidInput("money.long_text_not_an_amount")
    return InvalidInput("money.not_an_amount", text=repr(text))
