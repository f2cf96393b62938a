"""Shuup's workbench with one product, one way to deliver and one way to pay."""

from __future__ import annotations

import os
import sys
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import django_server
from django_server import MEMBER, PASSWORD


def seed() -> None:
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from shuup.testing import factories

    call_command("shuup_init")
    call_command("collectstatic", interactive=False, verbosity=0)
    User.objects.create_user("member", MEMBER, PASSWORD)
    shop = factories.get_default_shop()
    supplier = factories.get_supplier("simple_supplier", shop, name="Warehouse")
    factories.create_product("mug", shop, supplier, "8.50", name="Ceramic mug")
    factories.get_shipping_method(shop, price=4, name="Standard delivery")
    factories.get_payment_method(shop, name="Invoice")


def arrange(cart: SimpleNamespace) -> list[int]:
    from django.core.cache import cache
    from shuup.campaigns.models import BasketCampaign, Coupon, basket_effects
    from shuup.core import models
    from shuup.default_tax.models import TaxRule
    from shuup.testing import factories

    factories.get_currency(cart.currency, 0 if cart.currency == "JPY" else 2)
    models.Shop.objects.update(currency=cart.currency, prices_include_tax=cart.tax != "added")
    models.FixedCostBehaviorComponent.objects.update(price_value=cart.delivery)
    TaxRule.objects.all().delete()
    if cart.tax != "none":
        factories.create_default_tax_rule(factories.get_tax(cart.code, "VAT", Decimal(cart.tax_rate) / 100))
    shop, supplier = factories.get_default_shop(), models.Supplier.objects.get(name="Warehouse")
    if cart.coupon != "none":
        coupon = Coupon.objects.create(code=cart.code, active=True, shop=shop)
        named = {"name": "Spring", "public_name": "Spring"}
        campaign = BasketCampaign.objects.create(shop=shop, coupon=coupon, active=True, **named)
        if cart.coupon == "percent":
            share = Decimal(cart.discount) / 100
            basket_effects.BasketDiscountPercentage.objects.create(
                campaign=campaign, discount_percentage=share
            )
        else:
            basket_effects.BasketDiscountAmount.objects.create(
                campaign=campaign, discount_amount=cart.discount
            )
    products = [
        factories.create_product(f"{cart.code}-{place}", shop, supplier, price, name=title)
        for place, (title, price, _) in enumerate(cart.lines)
    ]
    cache.clear()
    return [product.pk for product in products]


if __name__ == "__main__":
    sys.path.insert(0, str(Path("code").resolve()))
    Path("workbench").mkdir(exist_ok=True)
    os.environ["SHUUP_WORKBENCH_BASE_DIR"] = str(Path("workbench").resolve())
    from shuup_workbench.settings import base_settings

    django_server.run(vars(base_settings), seed, arrange, SHUUP_TELEMETRY_ENABLED=False)
