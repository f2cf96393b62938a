"""The card as its owner types it. No error here repeats what was typed."""

import re
from dataclasses import dataclass
from datetime import date

from upay3food_domain.errors import InvalidInput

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
            raise InvalidInput("card.bad_number")
        if self.number[-1] != check_digit(self.number[:-1]):
            raise InvalidInput("card.bad_check_digit")
        if not 1 <= self.month <= 12 or not 2000 <= self.year <= 2099:
            raise InvalidInput("card.bad_expiry")
        if not re.fullmatch(r"[0-9]{3,4}", self.cvc):
            raise InvalidInput("card.bad_cvc")

    def __repr__(self) -> str:
        return "Card(...)"

    def ensure_current(self, today: date) -> None:
        """A card is good through the last day of its month."""
        if (self.year, self.month) < (today.year, today.month):
            raise InvalidInput("card.expired")

    def to_dict(self) -> dict[str, str]:
        return {"number": self.number, "month": f"{self.month:02d}", "year": str(self.year), "cvc": self.cvc}

    @classmethod
    def parse(cls, number: str, expiry: str, cvc: str) -> "Card":
        """Reads a typed card. The number may have spaces or dashes, and the expiry is like `03/29`."""
        if (parts := _EXPIRY.fullmatch(expiry.strip())) is None:
            raise InvalidInput("card.bad_expiry")
        month, year = filter(None, parts.groups())
        century = 2000 if len(year) == 2 else 0
        return cls(re.sub(r"[\s.-]", "", number), int(month), century + int(year), cvc.strip())
