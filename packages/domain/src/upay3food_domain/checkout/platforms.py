"""Describes a shop platform: which request places an order, and how to read the response."""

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
    """Alternative patterns for an HTTP message.

    Each sign is a list of field names with patterns. It matches if every field has a value that its pattern
    matches whole.
    """

    alternatives: tuple[Sign, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.alternatives)

    def match(self, message: HttpMessage) -> bool:
        return next(self._matching(message), None) is not None

    def match_every_value(self, message: HttpMessage) -> bool:
        """Like `match`, for every value: one harmless call must not exempt a whole batch."""
        return any(
            all(pattern.fullmatch(value) for name, pattern in sign for value in message[name])
            for sign in self._matching(message)
        )

    def captured(self, group: str, message: HttpMessage) -> Iterator[str]:
        """The values that the matching signs capture in a named group."""
        for sign in self._matching(message):
            for name, pattern in sign:
                if group in pattern.groupindex:
                    yield from (
                        found[group] or "" for found in map(pattern.fullmatch, message[name]) if found
                    )

    def _matching(self, message: HttpMessage) -> Iterator[Sign]:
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
    """One shop system, as a table of `platforms.toml` describes it."""

    id: str
    order: Signs
    never: Signs
    """Requests that place nothing on this platform, even if they look like its order."""
    polls: Signs
    """Requests that fetch the result of an order that was already sent."""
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
    """The response's fields that hold the order's number."""
    amount: tuple[str, ...] = ()
    """The request's fields that hold the total."""
    minor_units: bool = False
    decimals: tuple[tuple[re.Pattern[str], tuple[int, ...]], ...] = ()
    """The scales that an amount may have, by currency. The first pattern that matches counts."""
    goes_stale: bool = False
    """Its order request carries a token that would expire while the owner is asked."""

    def amount_in(self, request: HttpMessage) -> Decimal | None:
        """The sum of the first `amount` field that is present, as a total may be paid in several parts."""
        for name in self.amount:
            if values := list(filter(_AMOUNT.fullmatch, request[name])):
                return sum(map(Decimal, values), Decimal())
        return None

    def decimals_of(self, currency: str) -> tuple[int, ...]:
        """The possible numbers of decimals in an amount.

        There are several where each shop chooses its own.
        """
        usual = (currencies.minor_digits(currency) if self.minor_units else 0,)
        return next((scales for codes, scales in self.decimals if codes.fullmatch(currency)), usual)
