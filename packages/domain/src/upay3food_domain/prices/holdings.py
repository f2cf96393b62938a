"""How much a price book holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import CartOrOrder, PastOrder, distinct_orders
from upay3food_domain.prices.targets import Target
from upay3food_domain.result import Result

_Record = TypeVar("_Record")


@dataclass(frozen=True, slots=True)
class Holdings(Result):
    """The number of records of each kind.

    `orders` has each order once, cancelled ones too. `carts` are those that were not ordered.
    """

    orders: int
    carts: int
    menus: int = 0
    item_prices: int = 0
    targets: int = 0


class RecordCounter:
    """Counts records while they are read for another purpose, such as an export."""

    def __init__(self) -> None:
        self._from_pages: list[CartOrOrder] = []
        self._rows: list[PastOrder] = []
        self._others = Counter[type]()

    def add(self, record: object) -> None:
        # Several records can be of one order, so these are counted at the end.
        if isinstance(record, MarketObservation) and record.ordered_at:
            self._from_pages.append(record)
        elif isinstance(record, PastOrder):
            (self._from_pages if record.order_ref else self._rows).append(record)
        else:
            self._others[type(record)] += 1

    def counting(self, records: Iterable[_Record]) -> Iterator[_Record]:
        for record in records:
            self.add(record)
            yield record

    def holdings(self) -> Holdings:
        return Holdings(
            orders=sum(1 for _ in distinct_orders(self._from_pages, self._rows)),
            carts=self._others[MarketObservation],
            menus=self._others[SeenMenu],
            item_prices=self._others[ItemPrices],
            targets=self._others[Target],
        )
