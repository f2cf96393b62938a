"""The table of platforms: which request places an order, and how its answer reads. A row is data."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from importlib.resources import files
from typing import Self

from upay3food_domain.errors import InvalidInput
from upay3food_domain.plain import Fields
from upay3food_domain.web.messages import Message

_SIGNS = ("order", "never", "polls", "charges", "accepted", "rejected")
_NAMES = ("number", "amount")
_AMOUNT = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?")


@dataclass(frozen=True, slots=True)
class Signs:
    """Alternatives. One fits a message if each of its names has a value that its pattern matches whole."""

    alternatives: tuple[tuple[tuple[str, re.Pattern[str]], ...], ...] = ()

    def fit(self, message: Message) -> bool:
        for sign in self.alternatives:
            for name, pattern in sign:
                if not any(map(pattern.fullmatch, message[name])):
                    break
            else:
                return True
        return False

    @classmethod
    def read(cls, row: Fields, key: str) -> Self:
        return cls(tuple(map(_sign, row.each(key))) if key in row else ())


@dataclass(frozen=True, slots=True, kw_only=True)
class Platform:
    """`never` are requests that place nothing, even after the order button. `polls` bring a late answer.

    `charges` take the money with the card, though the shop's own order may come before or after them.
    `number` and `amount` name where the answer has the order's number, and the request its total.
    """

    id: str
    order: Signs
    never: Signs
    polls: Signs
    accepted: Signs
    rejected: Signs
    charges: Signs = Signs()
    number: tuple[str, ...] = ()
    amount: tuple[str, ...] = ()
    minor_units: bool = False
    goes_stale: bool = False
    """Its order carries a token that would not outlast the wait for a person."""

    def amount_in(self, request: Message) -> Decimal | None:
        """The sum under the first name that has any, as several means of payment can share a total."""
        for name in self.amount:
            if values := list(filter(_AMOUNT.fullmatch, request[name])):
                return sum(map(Decimal, values), Decimal())
        return None


def platforms_from(tables: Mapping[str, object]) -> dict[str, Platform]:
    """From parsed TOML, a table a platform."""
    return {name: _platform(name, Fields(table, name)) for name, table in tables.items()}


def _platform(name: str, row: Fields) -> Platform:
    known = (*_SIGNS, *_NAMES, "minor_units", "goes_stale")
    for key in row:
        if key not in known:
            raise row.error(key, f"is not one of {', '.join(known)}")
    row.value("order")
    order, never, polls, charges, accepted, rejected = (Signs.read(row, key) for key in _SIGNS)
    number, amount = (row.texts(key) if key in row else () for key in _NAMES)
    return Platform(
        id=name,
        order=order,
        never=never,
        polls=polls,
        charges=charges,
        accepted=accepted,
        rejected=rejected,
        number=number,
        amount=amount,
        minor_units="minor_units" in row and row.flag("minor_units"),
        goes_stale="goes_stale" in row and row.flag("goes_stale"),
    )


def _sign(fields: Fields) -> tuple[tuple[str, re.Pattern[str]], ...]:
    sign = []
    # What is cheap to look at comes first, so that an ordinary request's body is never parsed.
    for name in sorted(fields, key=lambda name: (name[:1] != ":", name[:1] != "?")):
        try:
            sign.append((name, re.compile(fields.text(name), re.IGNORECASE | re.DOTALL)))
        except re.error as error:
            raise fields.error(name, f"is not a regular expression ({error.msg})") from None
    if not sign:
        raise InvalidInput("a sign with no names would fit everything; give it a `:path` at least")
    return tuple(sign)


BUILTIN_PLATFORMS: Mapping[str, Platform] = platforms_from(
    tomllib.loads(files(__package__).joinpath("platforms.toml").read_text("utf-8"))
)
