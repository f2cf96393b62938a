"""The card as its owner types it. No error here repeats what was typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from upay3food_domain.errors import InvalidInput
from upay3food_domain.plain import Fields

_EXPIRY = re.compile(r"([0-9]{1,2})\s*[/.\s-]\s*([0-9]{2}|[0-9]{4})|([0-9]{2})([0-9]{2}|[0-9]{4})")


def check_digit(digits: str) -> str:
    """The Luhn digit that completes a number."""
    doubled = (int(digit) * (2 - place % 2) for place, digit in enumerate(reversed(digits)))
    return str(-sum(value - 9 * (value > 9) for value in doubled) % 10)


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """A real card, or a placeholder that looks like one."""

    number: str
    month: int
    year: int
    cvc: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[1-9][0-9]{11,18}", self.number):
            raise InvalidInput("the card's number must have 12 to 19 digits")
        if self.number[-1] != check_digit(self.number[:-1]):
            raise InvalidInput("the card's number fails its check digit; look for a typing mistake")
        if not 1 <= self.month <= 12 or not 2000 <= self.year <= 2099:
            raise _bad_expiry()
        if not re.fullmatch(r"[0-9]{3,4}", self.cvc):
            raise InvalidInput("the card's cvc must have 3 or 4 digits; quote one that starts with 0")

    def __repr__(self) -> str:
        return "Card(...)"

    def ensure_current(self, today: date) -> None:
        """A card is good through the last day of its month."""
        if (self.year, self.month) < (today.year, today.month):
            raise InvalidInput("the card has expired; start the relay with a current one")

    def to_dict(self) -> dict[str, str]:
        return {"number": self.number, "month": f"{self.month:02d}", "year": str(self.year), "cvc": self.cvc}

    @classmethod
    def from_dict(cls, data: Mapping[str, object]) -> "Card":
        """Read `number`, `month`, `year` and `cvc`, each a string or an integer.

        The number may have spaces or dashes. `expiry`, as `03/29`, may stand for the month and the year.
        """
        fields = Fields(data, "card")
        if "expiry" in fields:
            expiry = _typed(fields, "expiry")
        elif "/" in (month := _typed(fields, "month")) and not data.get("year"):
            expiry = month
        else:
            expiry = f"{month}/{_typed(fields, 'year')}"
        if (parts := _EXPIRY.fullmatch(expiry)) is None:
            raise _bad_expiry()
        month, year = filter(None, parts.groups())
        return cls(
            number=re.sub(r"[\s.-]", "", _typed(fields, "number")),
            month=int(month),
            year=int(year) + (2000 if len(year) == 2 else 0),
            cvc=_typed(fields, "cvc"),
        )


def _typed(fields: Fields, key: str) -> str:
    value = fields.value(key)
    if isinstance(value, str) or (type(value) is int and abs(value) < 10**20):
        return str(value).strip()
    raise fields.error(key, "must be a string or an integer")


def _bad_expiry() -> InvalidInput:
    return InvalidInput("the card's expiry must be a month and a year, such as 03/29")
