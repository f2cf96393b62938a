"""Cartridge as its project template has it, with accounts. Its stock card step charges nothing."""

import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import django_server
from django_server import MEMBER, PASSWORD


def seed() -> None:
    from cartridge.shop.models import Product
    from django.contrib.auth.models import User
    from django.core.management import call_command

    call_command("loaddata", "mezzanine_required.json", "cartridge_required.json")
    call_command("collectstatic", interactive=False, verbosity=0)
    User.objects.create_user("member", MEMBER, PASSWORD)
    product = Product.objects.create(title="Ceramic mug", available=True)
    product.variations.create(sku="mug", unit_price="8.50", default=True)
    product.copy_default_variation()


def arrange(cart: SimpleNamespace) -> list[str]:
    from cartridge.shop.models import DiscountCode, Product
    from django.conf import settings
    from django.utils import translation

    locale = f"{cart.language[:2]}_{cart.country}"
    made = Path(os.environ["LOCPATH"], f"{locale}.UTF-8")
    if Path("/usr/share/i18n/locales", locale).exists() and not made.exists():
        subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", made], check=True)
    settings.LANGUAGE_CODE, settings.SHOP_CURRENCY_LOCALE = cart.language, made.name
    translation.trans_real._default = None  # It would keep the first language.
    settings.SHOP_DEFAULT_SHIPPING_VALUE = float(cart.delivery)
    settings.SHOP_DEFAULT_TAX_RATE = 0.0 if cart.tax == "none" else float(cart.tax_rate)
    settings.SHOP_TAX_INCLUDED = cart.tax == "included"
    off = {"discount_percent" if cart.coupon == "percent" else "discount_deduct": Decimal(cart.discount)}
    DiscountCode.objects.create(title=cart.code, code=cart.code, active=True, **off)
    products = [Product.objects.create(title=title, available=True) for title, _, _ in cart.lines]
    for product, (_, price, _) in zip(products, cart.lines):  # noqa: B905
        product.variations.create(unit_price=price, default=True)
        product.copy_default_variation()
    return [product.get_absolute_url() for product in products]


if __name__ == "__main__":
    sys.path.insert(0, str(Path("project").resolve()))
    from store import settings

    # Its models declare one table twice, so only its migrations can make the database.
    own = {"MIGRATION_MODULES": {}, "SHOP_CURRENCY_LOCALE": "en_US.UTF-8", "USE_I18N": True}
    django_server.run(vars(settings), seed, arrange, **own)
