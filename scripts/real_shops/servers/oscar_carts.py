"""The tests' django-oscar, in any market: `oscar_carts.py DATABASE PORT`."""

import sys
from datetime import timedelta
from decimal import Decimal
from types import SimpleNamespace

from arranging import arranging
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers import basehttp
from django.urls import include, path
from django.utils import timezone, translation
from oscar.core.loading import get_class

from support.oscar.goods import GOODS
from support.oscar.server import create, stock
from support.oscar.settings import configure

urlpatterns = []


def arrange(cart: SimpleNamespace) -> list[int]:
    from oscar.apps.partner import strategy

    settings.LANGUAGE_CODE, settings.OSCAR_DEFAULT_CURRENCY = cart.language, cart.currency
    translation.trans_real._default = None  # It would keep the first language.
    settings.OSCAR_OFFERS_INCL_TAX = cart.tax == "included"
    rate = Decimal(cart.tax_rate) / 100 * (cart.tax != "none")
    strategy.UK.rate = rate
    strategy.Selector.strategy = lambda self, request=None, user=None, **_: strategy.UK(request)
    net = Decimal(cart.delivery)
    method = get_class("shipping.methods", "FixedPrice")(net, round(net * (1 + rate), 2))
    get_class("shipping.repository", "Repository").methods = [method]

    products = [create("catalogue.Product", title=title, product_class_id=1) for title, _, _ in cart.lines]
    for product, (_, price, _) in zip(products, cart.lines, strict=True):
        priced = {"price": Decimal(price), "price_currency": cart.currency}
        create("partner.StockRecord", product=product, partner_id=1, partner_sku=product.pk, **priced)
    if cart.coupon != "none":
        kind = "Percentage" if cart.coupon == "percent" else "Absolute"
        benefit = create("offer.Benefit", range_id=1, type=kind, value=Decimal(cart.discount))
        terms = {"offer_type": "Voucher", "condition_id": 1, "benefit": benefit}
        dates = {"start_datetime": timezone.now(), "end_datetime": timezone.now() + timedelta(days=1)}
        voucher = create("voucher.Voucher", name=cart.code, code=cart.code, **dates)
        voucher.offers.add(create("offer.ConditionalOffer", name=cart.code, **terms))
    return [product.pk for product in products]


if __name__ == "__main__":
    configure("en-gb", sys.argv[1], urls=__name__)
    stock(GOODS["en-gb"])
    urlpatterns.append(path("i18n/", include("django.conf.urls.i18n")))
    urlpatterns.append(path("", include(apps.get_app_config("oscar").urls[0])))
    application = arranging(StaticFilesHandler(WSGIHandler()), arrange)
    basehttp.run("127.0.0.1", int(sys.argv[2]), application, threading=True)
