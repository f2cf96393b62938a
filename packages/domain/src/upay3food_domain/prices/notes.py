"""Reading notes that may be damaged."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.stores import Note

Value = TypeVar("Value")


def readable(notes: Iterable[Note | None], from_dict: Callable[[Note], Value]) -> Iterator[Value]:
    """The value of each note. A damaged one is skipped, so that it does not hide the others."""
    for note in filter(None, notes):
        try:
            yield from_dict(note)
        except InvalidInput:
            continue
