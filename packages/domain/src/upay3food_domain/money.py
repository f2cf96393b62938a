"""Money as whole cents with a currency, and amounts as people type them."""

import re
from dataclasses import dataclass

from upay3food_domain.errors import InvalidInput

_CURRENCY_OF_SYMBOL = {"R$": "BRL", "US$": "USD", "$": "USD", "€": "EUR", "£": "GBP"}
_SYMBOL_OF_CURRENCY = {currency: symbol for symbol, currency in _CURRENCY_OF_SYMBOL.items()}
_CODE = re.compile(r"[A-Z]{3}")
_UNIT = r"R\$|US\$|[$€£]|[A-Z]{3}"
_TYPED = re.compile(rf"(?P<before>{_UNIT})? ?(?P<number>[0-9][0-9.,]{{0,19}}) ?(?P<after>{_UNIT})?")
_PLAIN = re.compile(r"(?P<whole>\d{1,12})(?:[.,](?P<cents>\d{1,2}))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3}){0,2})"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d{1,2}))?"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"\d{1,3}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Money:
    """An amount in cents. `str()` writes it as its currency's buyers do: `R$ 1.234,56`, `$1,234.56`."""

    cents: int
    currency: str = "BRL"

    def __post_init__(self) -> None:
        if type(self.cents) is not int:
            raise InvalidInput(f"cents must be an integer, not {type(self.cents).__name__}")
        if not isinstance(self.currency, str) or not _CODE.fullmatch(self.currency):
            raise InvalidInput("currency must be a three-letter code such as BRL")

    def __str__(self) -> str:
        whole, cents = divmod(abs(self.cents), 100)
        sign = "-" if self.cents < 0 else ""
        number = f"{whole:,}.{cents:02d}"
        if self.currency == "BRL":
            return f"{sign}R$ {number.translate(str.maketrans(',.', '.,'))}"
        return f"{sign}{_SYMBOL_OF_CURRENCY.get(self.currency, self.currency + ' ')}{number}"

    @classmethod
    def parse(cls, text: str, *, currency: str | None = None) -> "Money":
        """Read `32,98`, `32.98`, `R$ 1.234,56` or `50`.

        The currency is the symbol's, else `currency`, else BRL. `1.234` could mean two values and is refused.
        """
        typed = _TYPED.fullmatch(" ".join(text.split()).upper())
        if typed is None or (typed["before"] and typed["after"]):
            raise _not_an_amount(text)
        number = typed["number"]
        if _THOUSANDS_OR_DECIMALS.fullmatch(number):
            digits = _digits(number)
            raise InvalidInput(f"{number} could mean two amounts; write the cents too, as in {digits},00")
        parts = _PLAIN.fullmatch(number) or _GROUPED.fullmatch(number)
        if parts is None:
            raise _not_an_amount(text)
        unit = typed["before"] or typed["after"] or (currency or "BRL").upper()
        cents = int(_digits(parts["whole"]) + (parts["cents"] or "").ljust(2, "0"))
        return cls(cents, _CURRENCY_OF_SYMBOL.get(unit, unit))


def _digits(number: str) -> str:
    return number.replace(".", "").replace(",", "")


def _not_an_amount(text: str) -> InvalidInput:
    # A long run of digits may be a card number typed in the wrong place, so it is not repeated.
    shown = repr(text) if len(text) <= 12 else "that"
    return InvalidInput(f"{shown} is not an amount; write it like 32,98 or R$ 1.234,56")
