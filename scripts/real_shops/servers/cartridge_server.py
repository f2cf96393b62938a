"""Cartridge as its project template has it, with accounts. Its stock card step charges nothing."""

import sys
from pathlib import Path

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


if __name__ == "__main__":
    sys.path.insert(0, str(Path("project").resolve()))
    from store import settings

    # Its models declare one table twice, so only its migrations can make the database.
    django_server.run(vars(settings), seed, MIGRATION_MODULES={}, SHOP_CURRENCY_LOCALE="en_US.UTF-8")
