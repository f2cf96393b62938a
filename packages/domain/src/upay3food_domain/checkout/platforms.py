"""The table of platforms: which request places an order, and how its answer reads. A row is data."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from importlib.resources import files
from typing import Self

from upay3food_domain import currencies
from upay3food_domain.errors import InvalidInput
from upay3food_domain.plain import Fields
from upay3food_domain.web.messages import Message, cost_of

_SIGNS = ("order", "never", "polls", "charges", "known_by", "accepted", "rejected", "in_doubt", "call_again")
_KEYS = (*_SIGNS, "number", "amount", "minor_units", "decimals", "goes_stale")
_AMOUNT = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?")
_MOST_DECIMALS = 8

Sign = tuple[tuple[str, re.Pattern[str]], ...]


@dataclass(frozen=True, slots=True)
class Signs:
    """Alternatives. One fits a message if each of its names has a value that its pattern matches whole."""

    alternatives: tuple[Sign, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.alternatives)

    def fit(self, message: Message) -> bool:
        return next(self._fitting(message), None) is not None

    def fit_every_value(self, message: Message) -> bool:
        """Stricter, for an exemption: one harmless call in a batch does not excuse the others."""
        return any(
            all(pattern.fullmatch(value) for name, pattern in sign for value in message[name])
            for sign in self._fitting(message)
        )

    def captured(self, group: str, message: Message) -> Iterator[str]:
        """What the signs that fit hold in a named group."""
        for sign in self._fitting(message):
            for name, pattern in sign:
                if group in pattern.groupindex:
                    yield from (
                        found[group] or "" for found in map(pattern.fullmatch, message[name]) if found
                    )

    def _fitting(self, message: Message) -> Iterator[Sign]:
        for sign in self.alternatives:
            for name, pattern in sign:
                if not any(map(pattern.fullmatch, message[name])):
                    break
            else:
                yield sign

    @classmethod
    def read(cls, row: Fields, key: str) -> Self:
        return cls(tuple(map(_sign, row.each(key))) if key in row else ())


@dataclass(frozen=True, slots=True, kw_only=True)
class Platform:
    """One shop system: the signs of its requests and of its answers."""

    id: str
    order: Signs
    never: Signs
    """Requests that place nothing on this platform, even if they look like its order."""
    polls: Signs
    """Requests that bring a late answer."""
    charges: Signs
    """Card requests that take the money, though the shop's own order may come before or after them."""
    known_by: Signs
    """Ordinary requests that only this platform's pages make."""
    accepted: Signs
    rejected: Signs
    in_doubt: Signs
    """Errors that the platform also gives after it has taken the order or the money."""
    call_again: Signs
    """Answers after which the page must send the same order again to finish it."""
    number: tuple[str, ...] = ()
    """Where the answer has the order's number."""
    amount: tuple[str, ...] = ()
    """Where the request has its total."""
    minor_units: bool = False
    decimals: tuple[tuple[re.Pattern[str], tuple[int, ...]], ...] = ()
    """The scales that an amount may have, by currency. The first pattern that matches counts."""
    goes_stale: bool = False
    """Its order carries a token that would not outlast the wait for a person."""

    def amount_in(self, request: Message) -> Decimal | None:
        """The sum under the first name that has any, as several means of payment can share a total."""
        for name in self.amount:
            if values := list(filter(_AMOUNT.fullmatch, request[name])):
                return sum(map(Decimal, values), Decimal())
        return None

    def decimals_of(self, currency: str) -> tuple[int, ...]:
        """How many of an amount's last digits may be decimals. There are several where the shop chooses."""
        usual = (currencies.minor_digits(currency) if self.minor_units else 0,)
        return next((scales for codes, scales in self.decimals if codes.fullmatch(currency)), usual)


def platforms_from(tables: Mapping[str, object]) -> dict[str, Platform]:
    """From parsed TOML, a table a platform."""
    return {name: _platform(name, Fields(table, name)) for name, table in tables.items()}


def _platform(name: str, row: Fields) -> Platform:
    for key in row:
        if key not in _KEYS:
            raise row.error(key, f"is not one of {', '.join(_KEYS)}")
    row.value("order")
    decimals = row.nested("decimals") if "decimals" in row else Fields({})
    return Platform(
        id=name,
        number=row.texts("number") if "number" in row else (),
        amount=row.texts("amount") if "amount" in row else (),
        minor_units="minor_units" in row and row.flag("minor_units"),
        decimals=tuple((_pattern(decimals, codes, codes), _scales(decimals, codes)) for codes in decimals),
        goes_stale="goes_stale" in row and row.flag("goes_stale"),
        **{key: Signs.read(row, key) for key in _SIGNS},
    )


def _sign(fields: Fields) -> Sign:
    # What is cheap to look at comes first, so that an ordinary request's body is never parsed.
    sign = tuple((name, _pattern(fields, name, fields.text(name))) for name in sorted(fields, key=cost_of))
    if not sign:
        raise InvalidInput("a sign with no names would fit everything; give it a `:path` at least")
    return sign


def _pattern(fields: Fields, key: str, source: str) -> re.Pattern[str]:
    try:
        return re.compile(source, re.IGNORECASE | re.DOTALL)
    except re.error as error:
        raise fields.error(key, f"is not a regular expression ({error.msg})") from None


def _scales(fields: Fields, key: str) -> tuple[int, ...]:
    scales = fields.value(key)
    if (
        isinstance(scales, list)
        and scales
        and all(type(n) is int and 0 <= n <= _MOST_DECIMALS for n in scales)
    ):
        return tuple(scales)
    raise fields.error(key, f"must list numbers of decimals from 0 to {_MOST_DECIMALS}, such as [2]")


BUILTIN_PLATFORMS: Mapping[str, Platform] = platforms_from(
    tomllib.loads(files(__package__).joinpath("platforms.toml").read_text("utf-8"))
)
