"""What a file holds, and what an import made of it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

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
_REFUSALS = {
    "empty": "the file is empty; download or export it again",
    "too_large": f"the file is over {MAX_FILE_BYTES // 2**20} MB; import it in parts",
    "not_text": "the file is not text; give iFood's zip, its pedidos.csv, or a .jsonl of ours",
    "bad_zip": "the zip is damaged or has a password; unpack it and give its pedidos.csv",
    "no_table": "there is no pedidos.csv in it; if it is a workbook, save it as CSV",
    "no_columns": "no line names the columns restaurante, data_pedido, valor and status; give iFood's "
    "pedidos.csv, or a .jsonl of ours",
}


class UnreadableFile(InvalidInput):
    def __init__(self, code: Refusal) -> None:
        super().__init__(_REFUSALS[code])
        self.code = code


@dataclass(frozen=True, slots=True)
class BadRow(Result):
    """`value` is the cell at fault, or for a `record` what is wrong with it."""

    line: int
    fault: Fault
    value: str


Rider: TypeAlias = PastOrder | SeenMenu | ItemPrices | Target | TabNote
Record: TypeAlias = MarketObservation | Rider | BadRow


@dataclass(frozen=True, slots=True)
class Imported(Result):
    """What was added. `known` counts the carts and orders that were there already, in whatever way.

    `problems` are the first of `problem_count`.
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
