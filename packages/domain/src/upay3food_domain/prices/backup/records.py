"""The records that a file can hold, and the result of importing them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import PastOrder
from upay3food_domain.prices.tabs import TabNote
from upay3food_domain.prices.targets import Target
from upay3food_domain.result import Result

Fault: TypeAlias = Literal[
    "cells", "shop", "date", "ambiguous_date", "future_date", "amount", "status", "record"
]
Refusal: TypeAlias = Literal["empty", "too_large", "not_text", "bad_zip", "no_table", "no_columns"]

MAX_FILE_BYTES = 200 * 2**20


class UnreadableFile(InvalidInput):
    def __init__(self, code: Refusal) -> None:
        super().__init__(f"import.refused.{code}", megabytes=MAX_FILE_BYTES // 2**20)
        self.code = code


@dataclass(frozen=True, slots=True)
class BadRow(Result):
    """A line that was left out. `value` is the bad cell, or for a `record` what is wrong with it."""

    line: int
    fault: Fault
    value: str


OtherRecord: TypeAlias = PastOrder | SeenMenu | ItemPrices | Target | TabNote
Record: TypeAlias = MarketObservation | OtherRecord | BadRow


class Backup(NamedTuple):
    """All that a price book holds. Each part is read from the stores as it is iterated, once."""

    carts: Iterable[MarketObservation]
    others: Iterable[OtherRecord]


@dataclass(frozen=True, slots=True)
class Imported(Result):
    """How many records an import added. `known` counts the carts and orders that were there already.

    `problems` lists only the first bad rows, and `problem_count` counts them all.
    """

    carts: int
    orders: int
    cancelled: int
    menus: int
    item_prices: int
    targets: int
    known: int
    problems: tuple[BadRow, ...]
    problem_count: int
