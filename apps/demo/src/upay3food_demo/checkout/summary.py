"""An order's summary, as the checkout and the confirmation show it."""

import html

from upay3food_demo.checkout.assets import page
from upay3food_demo.checkout.variants import Shop
from upay3food_domain.money import Money


def summary(shop: Shop, currency: str, delivery_cents: int, total_cents: int) -> str:
    def amount(cents: int) -> str:
        return str(Money(cents, currency))

    return page(
        "summary.html",
        item=html.escape(shop.item),
        subtotal=amount(shop.item_cents),
        delivery=amount(delivery_cents) if delivery_cents else "Grátis",
        service=amount(shop.service_cents),
        total=amount(total_cents),
    )
