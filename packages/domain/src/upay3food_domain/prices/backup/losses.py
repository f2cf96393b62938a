"""How many records of an earlier backup a new one would lack."""

from collections.abc import Iterable

from upay3food_domain.prices.backup.records import Record
from upay3food_domain.prices.backup.restoring import progress
from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import PastOrder
from upay3food_domain.prices.tabs import TabNote
from upay3food_domain.prices.targets import Target


def count_losses(earlier: Iterable[Record], now: Iterable[Record]) -> int:
    """A menu is no loss: it lasts only hours, and its prices are records of their own."""
    kept = {_name(record): record for record in now}
    return sum(not _is_within(record, kept.get(_name(record))) for record in earlier)


def _name(record: Record) -> tuple[object, ...]:
    if isinstance(record, ItemPrices):
        return record.source, record.merchant.id, record.key
    return type(record), getattr(record, "id", None)


def _is_within(old: Record, new: Record | None) -> bool:
    match old, new:
        case MarketObservation() as was, MarketObservation() as cart:
            return progress(was) <= progress(cart)
        case PastOrder() as row, PastOrder() as order:
            return row.cancelled <= order.cancelled
        case ItemPrices() as before, ItemPrices() as item:
            return item.joined(before.points) == item
    return isinstance(new, Target) or isinstance(old, SeenMenu | TabNote)
