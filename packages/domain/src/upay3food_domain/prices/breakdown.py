"""One total split into food and fees."""

from dataclasses import dataclass

from upay3food_domain.prices.arithmetic import percent
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.products import product_of
from upay3food_domain.result import Result


@dataclass(frozen=True, slots=True)
class Breakdown(Result):
    """Food and fees add up to the total, as the discount has already come off.

    `fees_discount_cents` is the part of it that came off the fees: a coupon for delivery, and whatever is
    more than the food. Unless `is_food`, the food is better called the items.
    """

    currency: str
    total_cents: int
    food_cents: int
    fees_cents: int
    discount_cents: int
    fees_percent: int
    fees_discount_cents: int
    is_food: bool

    @classmethod
    def of(cls, cart: MarketObservation) -> "Breakdown":
        quote = cart.quote
        total, discount = quote.total_cents, quote.discount_cents
        off_delivery = min(quote.quote.delivery_discount_cents, quote.delivery_fee_cents, discount)
        food = max(0, quote.subtotal_cents - discount + off_delivery)
        off_fees = discount - (quote.subtotal_cents - food)
        return cls(
            quote.currency,
            total,
            food,
            total - food,
            discount,
            percent(total - food, total),
            off_fees,
            _is_food(cart),
        )


def _is_food(cart: MarketObservation) -> bool:
    """iFood has pharmacies too, and elsewhere a "Caneca Café" is a mug."""
    kinds = (product_of(item.title).kind for item in cart.quote.items)
    return cart.source == "ifood.com.br" and any(kind and kind.course for kind in kinds)
