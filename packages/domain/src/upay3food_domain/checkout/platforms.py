"""The table of platforms: which request places an order, and how its answer reads. A row is data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from upay3food_domain import currencies
from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.http_message import HttpMessage, cost_of

_AMOUNT = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?")

Sign = tuple[tuple[str, re.Pattern[str]], ...]


@dataclass(frozen=True, slots=True)
class Signs:
    """Alternatives. One fits a message if each of its names has a value that its pattern matches whole."""

    alternatives: tuple[Sign, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.alternatives)

    def fit(self, message: HttpMessage) -> bool:
        return next(self._fitting(message), None) is not None

    def fit_every_value(self, message: HttpMessage) -> bool:
        """Stricter, for an exemption: one harmless call in a batch does not excuse the others."""
        return any(
            all(pattern.fullmatch(value) for name, pattern in sign for value in message[name])
            for sign in self._fitting(message)
        )

    def captured(self, group: str, message: HttpMessage) -> Iterator[str]:
        """What the signs that fit hold in a named group."""
        for sign in self._fitting(message):
            for name, pattern in sign:
                if group in pattern.groupindex:
                    yield from (
                        found[group] or "" for found in map(pattern.fullmatch, message[name]) if found
                    )

    def _fitting(self, message: HttpMessage) -> Iterator[Sign]:
        for sign in self.alternatives:
            for name, pattern in sign:
                if not any(map(pattern.fullmatch, message[name])):
                    break
            else:
                yield sign

    @classmethod
    def of(cls, signs: Sequence[Mapping[str, re.Pattern[str]]]) -> Self:
        if not all(signs):
            raise InvalidInput("platform.empty_sign")
        # What is cheap to look at comes first, so that an ordinary request's body is never parsed.
        return cls(tuple(tuple((name, sign[name]) for name in sorted(sign, key=cost_of)) for sign in signs))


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

    def amount_in(self, request: HttpMessage) -> Decimal | None:
        """The sum under the first name that has any, as several means of payment can share a total."""
        for name in self.amount:
            if values := list(filter(_AMOUNT.fullmatch, request[name])):
                return sum(map(Decimal, values), Decimal())
        return None

    def decimals_of(self, currency: str) -> tuple[int, ...]:
        """How many of an amount's last digits may be decimals. There are several where the shop chooses."""
        usual = (currencies.minor_digits(currency) if self.minor_units else 0,)
        return next((scales for codes, scales in self.decimals if codes.fullmatch(currency)), usual)
