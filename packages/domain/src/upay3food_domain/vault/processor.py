"""The port through which the card leaves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from upay3food_domain.cards.wire import NoAnswer, NotSent, Relayed


@dataclass(frozen=True, slots=True, repr=False)
class ProcessorRequest:
    """A request that holds the real card."""

    method: str
    url: str
    headers: Mapping[str, str]
    body: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Overdue(NoAnswer):
    """No answer in time, but one may yet come: `if_answered` takes what is then to be done with it."""

    if_answered: Callable[[Callable[[Relayed], None]], None]


class Processor(Protocol):
    """Calls a payment processor, once."""

    def call(self, request: ProcessorRequest) -> Relayed | NotSent | NoAnswer:
        """Send it at most once and follow no redirect. `NotSent` needs proof that no byte of it left."""
