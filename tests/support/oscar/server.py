"""django-oscar with its stock views and templates: `python -m support.oscar.server LANGUAGE DATABASE`.

It prints its port once it listens.
"""

import logging
import sys
from datetime import timedelta
from decimal import Decimal

from django.apps import apps
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.http import JsonResponse
from django.urls import include, path
from django.utils import timezone
from oscar.core.loading import get_class

from support.oscar.goods import GOODS, MEMBER, PASSWORD, VOUCHER
from support.oscar.settings import configure

urlpatterns = []


def create(model, **fields):
    return apps.get_model(model).objects.create(**fields)


def stock(goods):
    call_command("migrate", run_syncdb=True, verbosity=0)
    code, name = goods.country
    create("address.Country", iso_3166_1_a2=code, printable_name=name, is_shipping_country=True)
    apps.get_model("auth.User").objects.create_user("member", MEMBER, PASSWORD)
    kind = create("catalogue.ProductClass", name="Goods", track_stock=False)
    partner = create("partner.Partner", name="Warehouse")
    for title, cents in goods.products.items():
        product = create("catalogue.Product", title=title, product_class=kind)
        create(
            "partner.StockRecord",
            product=product,
            partner=partner,
            partner_sku=title,
            price=Decimal(cents) / 100,
        )

    everything = create("offer.Range", name="Everything", includes_all_products=True)
    offer = create(
        "offer.ConditionalOffer",
        name=VOUCHER,
        offer_type="Voucher",
        condition=create("offer.Condition", range=everything, type="Count", value=1),
        benefit=create("offer.Benefit", range=everything, type="Percentage", value=10),
    )
    now, year = timezone.now(), timedelta(days=365)
    voucher = create(
        "voucher.Voucher", name=VOUCHER, code=VOUCHER, start_datetime=now, end_datetime=now + year
    )
    voucher.offers.add(offer)

    methods = []
    for code, (name, cents) in goods.deliveries.items():
        methods.append(
            get_class("shipping.methods", "FixedPrice")(Decimal(cents) / 100, Decimal(cents) / 100)
        )
        methods[-1].code, methods[-1].name = code, name
    get_class("shipping.repository", "Repository").methods = methods


def basket_total(request):
    """What Oscar would charge this visitor now, with the chosen delivery or else the first."""
    basket = request.basket
    chosen = get_class("checkout.utils", "CheckoutSessionData")(request).shipping_method_code(basket)
    methods = get_class("shipping.repository", "Repository")().get_shipping_methods(basket)
    method = next((method for method in methods if method.code == chosen), methods[0])
    calculator = get_class("checkout.calculators", "OrderTotalCalculator")(request)
    total = calculator.calculate(basket, method.calculate(basket))
    return JsonResponse({"cents": int(total.incl_tax * 100), "currency": total.currency})


def main(language, database):
    configure(language, database, urls=__name__)
    stock(GOODS[language])
    urlpatterns.append(path("server/basket-total", basket_total))
    urlpatterns.append(path("i18n/", include("django.conf.urls.i18n")))
    urlpatterns.append(path("", include(apps.get_app_config("oscar").urls[0])))
    logging.getLogger("django.server").disabled = True
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(StaticFilesHandler(WSGIHandler()))
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
