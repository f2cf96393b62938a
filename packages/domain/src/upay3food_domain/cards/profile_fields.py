"""The fields that a profile names: dotted paths in JSON, whole names in a form or a query."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from upay3food_domain.errors import InvalidInput


@dataclass(frozen=True, slots=True, kw_only=True)
class CardFields:
    """The names of the fields in which a request carries a card. An empty name means no such field.

    `expiry` holds both the month and the year. `requires` maps other fields to the regular expressions that
    they must match whole.
    """

    number: str
    month: str = ""
    year: str = ""
    cvc: str
    expiry: str = ""
    requires: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        names = list(filter(None, (self.number, self.month, self.year, self.cvc, self.expiry)))
        has_expiry = bool(self.month) == bool(self.year) and bool(self.month or self.expiry)
        if not (self.number and self.cvc and has_expiry) or len(set(names)) != len(names):
            raise InvalidInput("profile.card_fields")
        for name, pattern in self.requires.items():
            try:
                re.compile(pattern)
            except re.error as error:
                raise InvalidInput("profile.bad_pattern", field=name, cause=error.msg) from None


@dataclass(frozen=True, slots=True)
class AmountField:
    """The field in which a request says what it pays, in cents. With `paths`, only those requests have it."""

    field: str
    currency: str = ""
    paths: tuple[str, ...] = ()
