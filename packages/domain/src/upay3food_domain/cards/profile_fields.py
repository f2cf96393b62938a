"""The fields that a profile names: dotted paths in JSON, whole names in a form or a query."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from upay3food_domain.plain import Fields

_PARTS = ("number", "month", "year", "cvc", "expiry")


@dataclass(frozen=True, slots=True)
class CardFields:
    """One layout of a card. `expiry` holds both the month and the year; an empty name is no field.

    `requires` pairs other fields with the regular expressions that they must match whole.
    """

    number: str
    month: str
    year: str
    cvc: str
    expiry: str = ""
    requires: tuple[tuple[str, str], ...] = ()

    @property
    def is_whole(self) -> bool:
        names = [name for part in _PARTS if (name := getattr(self, part))]
        has_expiry = bool(self.month) == bool(self.year) and bool(self.month or self.expiry)
        return bool(self.number and self.cvc) and has_expiry and len(set(names)) == len(names)

    @classmethod
    def read(cls, card: Fields) -> "CardFields":
        only_keys(card, cls.__dataclass_fields__)
        optional = {"month", "year"} if "expiry" in card else {"expiry"}
        names = {part: card.text(part) if part in card or part not in optional else "" for part in _PARTS}
        required = card.nested("requires") if "requires" in card else Fields({})
        return cls(**names, requires=tuple((name, _pattern(required, name)) for name in required))


@dataclass(frozen=True, slots=True)
class AmountField:
    """Where a request says what it pays, in cents. With `paths`, only requests to those say it."""

    field: str
    currency: str = ""
    paths: tuple[str, ...] = ()

    @classmethod
    def read(cls, amount: Fields) -> "AmountField":
        only_keys(amount, cls.__dataclass_fields__)
        return cls(
            amount.text("field"),
            amount.text("currency") if "currency" in amount else "",
            amount.texts("paths") if "paths" in amount else (),
        )


def only_keys(fields: Fields, known: Iterable[str]) -> None:
    for key in fields:
        if key not in known:
            raise fields.error(key, f"is not one of {', '.join(known)}")


def _pattern(fields: Fields, name: str) -> str:
    try:
        return re.compile(fields.text(name)).pattern
    except re.error as error:
        raise fields.error(name, f"is not a regular expression ({error.msg})") from None
