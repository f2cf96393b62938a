"""Shuup's workbench with one product, one way to deliver and one way to pay."""

import os
import sys
from pathlib import Path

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


if __name__ == "__main__":
    sys.path.insert(0, str(Path("code").resolve()))
    Path("workbench").mkdir(exist_ok=True)
    os.environ["SHUUP_WORKBENCH_BASE_DIR"] = str(Path("workbench").resolve())
    from shuup_workbench.settings import base_settings

    django_server.run(vars(base_settings), seed, SHUUP_TELEMETRY_ENABLED=False)
