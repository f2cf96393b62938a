"""What the scenarios need of a shop."""

import contextlib
import sqlite3
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import ClassVar, Self

from upay3food_domain.money import Money

from .buyer import Buyer

GUEST = "guest@example.com"
MEMBER, PASSWORD = "member@example.com", "a test password"


@dataclass(frozen=True)
class Order:
    """A row of the shop's own table. `number` is the one that the buyer is given."""

    number: str
    total: Money


@dataclass(frozen=True)
class Shop(ABC):
    """A running shop. `total` is what its bag costs; `order_button` and `confirmation` are selectors."""

    url: str
    database: str

    total: ClassVar[Money]
    order_button: ClassVar[str]
    confirmation: ClassVar[str]
    confirmation_shows: ClassVar[tuple[str, ...]] = ("number", "total")

    @classmethod
    @abstractmethod
    def serving(cls, folder: Path) -> AbstractContextManager[Self]:
        """Install it in that folder if need be, and run it with no orders."""

    @abstractmethod
    def orders(self) -> list[Order]:
        """Oldest first."""

    @abstractmethod
    def log_in(self, buyer: Buyer) -> None: ...

    @abstractmethod
    def fill_bag(self, buyer: Buyer) -> None: ...

    @abstractmethod
    def check_out(self, buyer: Buyer, *, mistake: bool) -> None:
        """From the bag until only the order button is left.

        With `mistake`, the last form that has a required field is first sent without it.
        """

    def _orders_in_sqlite(self, query: str) -> list[Order]:
        with contextlib.closing(sqlite3.connect(self.database, timeout=60)) as database:
            return [self._order(*row) for row in database.execute(query)]

    def _order(self, number: object, total: object) -> Order:
        return Order(str(number), Money(round(Decimal(str(total)) * 100), self.total.currency))
