"""Each Django shop's way to its last step. Resumed, it places the order."""

from collections.abc import Iterator
from datetime import UTC, datetime

from ..shop import GUEST, Shop
from .cart import Cart
from .visitor import Visitor


def oscar(shop: Shop, visitor: Visitor, cart: Cart) -> Iterator[str]:
    for product, line in zip(visitor.arrange(cart), cart.lines, strict=True):
        visitor.open(f"/catalogue/product_{product}/")
        visitor.submit("#add_to_basket_form", quantity=line.quantity)
    if cart.coupon != "none":
        visitor.open("/basket/")
        visitor.submit("#voucher_form", code=cart.code)
    visitor.open("/checkout/")
    visitor.submit("form.card", username=GUEST, options="anonymous")
    address = {"line1": "100 Test Street", "line4": "London", "postcode": "N1 9GU"}
    visitor.submit("#new_shipping_address", first_name="Test", last_name="Buyer", **address)
    visitor.open("/checkout/preview/")
    yield str(visitor.page.url)
    visitor.submit("#place_order_form")


def pretix(shop: Shop, visitor: Visitor, cart: Cart) -> Iterator[str]:
    items, event = visitor.arrange(cart), shop.url.replace("/concert", f"/{cart.code.lower()}/")
    visitor.open(event)
    counts = {f"item_{item}": line.quantity for item, line in zip(items, cart.lines, strict=True)}
    visitor.submit("form[action*='/cart/add']", **counts)
    if cart.coupon != "none":
        visitor.submit("form[action*='/cart/voucher']", voucher=f"VOUCHER{cart.code}")
    visitor.open(f"{event}checkout/start")
    visitor.submit("form:has([name=customer_mode])", customer_mode="guest")
    visitor.submit("form:has([name=email])", email=GUEST)
    visitor.submit("form:has([name=payment])", payment="banktransfer")
    yield str(visitor.page.url)
    visitor.submit("form:has(.checkout-button-row)")


def cartridge(shop: Shop, visitor: Visitor, cart: Cart) -> Iterator[str]:
    for path, line in zip(visitor.arrange(cart), cart.lines, strict=True):
        visitor.open(path)
        visitor.submit("#add-cart", quantity=line.quantity, add_cart="1")
    if cart.coupon != "none":
        visitor.submit(".discount-form", discount_code=cart.code)
    visitor.open("/shop/checkout/")
    names = ("first_name", "last_name", "street", "city", "state", "postcode", "country", "phone")
    details = {f"{kind}_detail_{name}": "Test" for kind in ("billing", "shipping") for name in names}
    visitor.submit(".checkout-form", billing_detail_email=GUEST, **details)
    card = {"name": "Test Buyer", "type": "Visa", "number": "4242424242424242", "ccv": "123"}
    card |= {"expiry_month": "01", "expiry_year": str(datetime.now(UTC).year + 2)}
    visitor.submit(".checkout-form", **{f"card_{name}": text for name, text in card.items()})
    yield str(visitor.page.url)
    visitor.submit(".checkout-form")


def shuup(shop: Shop, visitor: Visitor, cart: Cart) -> Iterator[str]:
    products = visitor.arrange(cart)
    for product, line in zip(products, cart.lines, strict=True):
        visitor.post("/basket/", data={"command": "add", "product_id": product, "quantity": line.quantity})
    if cart.coupon != "none":
        visitor.post("/basket/", data={"command": "add_campaign_code", "code": cart.code})
    visitor.open("/checkout/")
    address = {"name": "Test Buyer", "phone": "2175550100", "email": GUEST, "street": "100 Test Street"}
    address |= {"postal_code": "00100", "city": "Springfield", "country": cart.country}
    both = {f"{kind}-{name}": text for kind in ("billing", "shipping") for name, text in address.items()}
    visitor.submit("form:has([name=billing-name])", **both)
    visitor.submit("form:has([name=shipping_method])")
    yield str(visitor.page.url)
    visitor.submit("form:has([name=accept_terms])", accept_terms="on")
