"""The practice shop and its processor, running on loopback."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from upay3food_demo.checkout.orders import PracticeOrder
from upay3food_demo.checkout.processor import Received
from upay3food_demo.checkout.variants import SHOPS, Variant
from upay3food_demo.container import CheckoutContainer
from upay3food_domain.money import Money

_USUAL_SHOP = Variant().shop


@dataclass(frozen=True)
class PracticeCheckout:
    """A running shop and processor. `received` lists the processor's requests, and `orders` the shop's.

    The card's fields are `#card-number`, `#card-expiry` (MM/YY), `#card-cvc` and `#card-name`, inside the
    iframe `#card-frame` unless the variant puts them on the page. `#pay` pays. `#status` has `data-state`
    `ready` once the fields can be filled in, then `paying`, and `paid` or `failed`; also `review` and
    `challenge`, where the variant has them. `#with-card`, `#with-saved` and `#with-pix` choose how to pay.
    """

    shop_port: int
    processor_origin: str
    received: list[Received]
    orders: list[PracticeOrder] = field(default_factory=list)

    @property
    def shop_origin(self) -> str:
        return self.origin_of(_USUAL_SHOP)

    @property
    def total(self) -> Money:
        """The usual shop's total, with no fee added by a variant."""
        return SHOPS[_USUAL_SHOP].total

    def origin_of(self, shop: str) -> str:
        return f"http://{shop}.localhost:{self.shop_port}"

    def checkout_url(self, **variant: Any) -> str:
        """The checkout's address; the keywords are the fields of `Variant`."""
        chosen = Variant(**variant)
        query = urlencode(chosen.model_dump(exclude_defaults=True, exclude={"shop"}))
        return f"{self.origin_of(chosen.shop)}/checkout{'?' if query else ''}{query}"


@contextlib.contextmanager
def practice_checkout() -> Iterator[PracticeCheckout]:
    container = CheckoutContainer()
    with container.servers():
        processor_origin = f"http://127.0.0.1:{container.processor_port()}"
        yield PracticeCheckout(
            container.shop_port(), processor_origin, container.received(), container.orders()
        )
