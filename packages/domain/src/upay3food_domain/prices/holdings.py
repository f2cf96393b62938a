"""How much a price book holds."""

from dataclasses import dataclass

from upay3food_domain.result import Result


@dataclass(frozen=True, slots=True)
class Holdings(Result):
    """`orders` has each order once, cancelled ones too. `carts` are those that were not ordered."""

    orders: int
    carts: int
    menus: int = 0
    item_prices: int = 0
    targets: int = 0
