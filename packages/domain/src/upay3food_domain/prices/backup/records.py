"""What a file holds, and adding it to what is known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.menu_memory import MenuMemory
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.order_book import OrderBook
from upay3food_domain.prices.past_orders import PastOrder
from upay3food_domain.prices.result import Result
from upay3food_domain.prices.stores import ObservationStore

Fault: TypeAlias = Literal["cells", "shop", "date", "ambiguous_date", "amount", "status", "record"]

MAX_FILE_BYTES = 200 * 2**20
_REFUSALS = {
    "too_large": f"the file is over {MAX_FILE_BYTES // 2**20} MB; import it in parts",
    "not_text": "the file is not text; give iFood's zip, its pedidos.csv, or a .jsonl of ours",
    "bad_zip": "the zip is damaged or has a password; unpack it and give its pedidos.csv",
    "no_table": "there is no pedidos.csv in it; if it is a workbook, save it as CSV",
    "no_columns": "no line names the columns restaurante, data_pedido, valor and status; give iFood's "
    "pedidos.csv, or a .jsonl of ours",
}


class UnreadableFile(InvalidInput):
    def __init__(self, code: Literal["too_large", "not_text", "bad_zip", "no_table", "no_columns"]) -> None:
        super().__init__(_REFUSALS[code])
        self.code = code


@dataclass(frozen=True, slots=True)
class BadRow(Result):
    """`value` is the cell at fault, or for a `record` what is wrong with it."""

    line: int
    fault: Fault
    value: str


Record: TypeAlias = MarketObservation | PastOrder | SeenMenu | ItemPrices | BadRow


@dataclass(frozen=True, slots=True)
class Imported(Result):
    """What was added. `known` counts the carts and orders that were there already, in whatever way."""

    carts: int
    orders: int
    cancelled: int
    menus: int
    item_prices: int
    known: int
    problems: tuple[BadRow, ...]


def restore(
    records: Iterable[Record], store: ObservationStore, orders: OrderBook, menus: MenuMemory
) -> Imported:
    found = list(records)
    carts = [_add_cart(store, cart) for cart in found if isinstance(cart, MarketObservation)]
    past = [order for order in found if isinstance(order, PastOrder)]
    added = orders.add_past(past)
    standing = {order.best.id for order in orders.all()} if added else set()
    cancelled = sum(order.cancelled for order in added)
    new = sum(order.id in standing and not order.cancelled for order in added)
    return Imported(
        carts=sum(carts),
        orders=new,
        cancelled=cancelled,
        menus=sum(menus.restore(seen) for seen in found if isinstance(seen, SeenMenu)),
        item_prices=menus.add_prices(item for item in found if isinstance(item, ItemPrices)),
        known=carts.count(False) + len(past) - new - cancelled,
        problems=tuple(row for row in found if isinstance(row, BadRow)),
    )


def _add_cart(store: ObservationStore, cart: MarketObservation) -> bool:
    """Of two states of one cart the ordered one stays, or else the later."""
    saved = False

    def decide(around: Sequence[MarketObservation]) -> MarketObservation | None:
        nonlocal saved
        saved = all(_progress(known) < _progress(cart) for known in around if known.id == cart.id)
        return cart if saved else None

    store.revise(cart.observer_id, cart.started_at, cart.observed_at, decide)
    return saved


def _progress(cart: MarketObservation) -> tuple[bool, object]:
    return cart.ordered_at is not None, cart.observed_at
