"""EverShop's way to its last step, through its REST API. Resumed, it places the order."""

from collections.abc import Iterator
from typing import Any

import psycopg

from ..servers.evershop_server import ON_SALE, administering, posted
from ..shop import GUEST, Shop
from .cart import Cart
from .visitor import Visitor

_ADDRESS = {
    "full_name": "Test Buyer",
    "telephone": "2175550100",
    "address_1": "100 Test Street",
    "city": "Springfield",
    "postcode": "62701",
    "province": "US-IL",
    "country": "US",
}
_COUPONS = {"percent": "percentage_discount_to_entire_order", "amount": "fixed_discount_to_entire_order"}


def evershop(shop: Shop, visitor: Visitor, cart: Cart) -> Iterator[str]:
    method = _arrange(shop, cart)
    visitor.open("/cart")
    for place, line in enumerate(cart.lines):
        added = posted(visitor, "/api/cart/mine/items", sku=f"{cart.code}-{place}", qty=line.quantity)
    own = f"/api/carts/{added['cartId']}"
    if cart.coupon != "none":
        posted(visitor, f"{own}/coupons", coupon=cart.code)
    posted(visitor, f"{own}/contacts", email=GUEST)
    for kind in ("shipping", "billing"):
        posted(visitor, f"{own}/addresses", type=kind, address=_ADDRESS)
    posted(visitor, f"{own}/shippingMethods", provider_code="core", method_code=method)
    posted(visitor, f"{own}/paymentMethods", method_code="cod")
    yield f"{shop.url}/checkout"
    posted(visitor, f"{own}/checkout", cart_id=added["cartId"], customer={"email": GUEST})


def _arrange(shop: Shop, cart: Cart) -> Any:
    """Gives the code of the way to deliver."""
    with administering(shop.url) as admin, psycopg.connect(shop.database, autocommit=True) as database:
        included = int(cart.tax == "included")
        posted(admin, "/settings", storeCurrency=cart.currency, priceIncludingTax=included)
        database.execute("UPDATE tax_rate SET rate = %s", ["0" if cart.tax == "none" else cart.tax_rate])
        database.execute("UPDATE core_shipping_method_rate SET cost = %s", [cart.delivery])
        for place, line in enumerate(cart.lines):
            sku = f"{cart.code}-{place}"
            product = {"name": line.title, "sku": sku, "url_key": sku.lower(), "price": line.price}
            posted(admin, "/products", **product, **ON_SALE, tax_class=1, package_id=1)
        if cart.coupon != "none":
            terms = {"discount_type": _COUPONS[cart.coupon], "discount_amount": cart.discount}
            terms |= {"condition": {}, "user_condition": {}}
            posted(admin, "/coupons", coupon=cart.code, status=1, description=cart.code, **terms)
        return next(database.execute("SELECT uuid::text FROM core_shipping_method"))[0]
