"""The practice shops, and the ways in which a checkout can be asked to behave."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from upay3food_domain.money import Money

LATE_FEE = Money(490)


@dataclass(frozen=True)
class Shop:
    name: str
    item: str
    item_cents: int
    delivery_cents: int
    service_cents: int

    @property
    def total(self) -> Money:
        return Money(self.item_cents + self.delivery_cents + self.service_cents)


SHOPS = {
    "acai-da-praca": Shop("Açaí da Praça", "Açaí 700ml", 3199, 0, 99),
    "acai-do-porto": Shop("Açaí do Porto", "Açaí tradicional 700ml", 2300, 500, 99),
    "acai-da-serra": Shop("Açaí da Serra", "Copo de açaí 700ml", 2190, 1290, 99),
}


class Variant(BaseModel):
    """How the checkout behaves. The default is an honest shop with its card fields in a cross-site frame."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    shop: Literal["acai-da-praca", "acai-do-porto", "acai-da-serra"] = "acai-da-praca"
    profile: Literal["shopify-card-vault", "stripe", "mercado-pago", "pagarme"] = "shopify-card-vault"
    """The processor whose request the card form imitates."""
    card: Literal["frame", "page", "form", "sync"] = "frame"
    """A fetch from a cross-site frame; or, from the top page, a fetch, a navigation or a synchronous XHR."""
    late_fee: bool = False
    """A fee appears while the card is being typed."""
    fee_on_click: bool = False
    """A fee appears in the very click that pays."""
    wrong_total: bool = False
    """The total is more than its rows add up to."""
    two_totals: bool = False
    """A second summary on screen shows another total."""
    currency: Literal["BRL", "USD"] = "BRL"
    dialog: bool = False
    """Paying opens a dialog over the summary, whose `#confirm` sends the card."""
    spinner: bool = False
    """Paying replaces the summary with a spinner."""
    pay_with: Literal["card", "saved", "pix"] | None = None
    """Offers all three ways, with this one chosen. With it or a field below, the page places an order."""
    review: bool = False
    """`#pay` only leads to a review, where `#place` orders and a late fee appears."""
    decline: bool = False
    """The processor declines a typed card, and the shop a saved one. Pix still works."""
    challenge: bool = False
    """A card's order waits for a 3-D Secure challenge: `#approve`, in the frame `#challenge-frame`."""
    order_after: float = Field(default=0, ge=0, le=60)
    """The seconds that the page waits before it sends the order."""
    charges_more: bool = False
    """The order costs a fee that only its confirmation shows."""
    hosted: bool = False
    """`#pay` leads to the processor's page on another origin, with the card's fields and a `#pay`."""

    @property
    def places_orders(self) -> bool:
        steps = (self.review, self.challenge, self.hosted)
        return any((self.pay_with, *steps, self.decline, self.order_after, self.charges_more))


def shop_at(host: str | None, variant: Variant) -> Shop:
    return SHOPS.get((host or "").removesuffix(".localhost"), SHOPS[variant.shop])
