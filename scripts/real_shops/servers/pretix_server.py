"""pretix with one event, paid by bank transfer, whose last step has a box that must be ticked."""

import os
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import django_server
from django_server import MEMBER, PASSWORD, PORT

BANK_TRANSFER = "pretix.plugins.banktransfer"


def seed() -> None:
    from django.utils.timezone import now
    from django_scopes import scopes_disabled
    from i18nfield.strings import LazyI18nString
    from pretix.base.models import Event, Organizer
    from pretix.base.settings import GlobalSettingsObject, LazyI18nStringList

    GlobalSettingsObject().settings.update_check_perform = False
    with scopes_disabled():
        organizer = Organizer.objects.create(name="Town Hall", slug="hall", plugins=BANK_TRANSFER)
        organizer.settings.customer_accounts = True
        member = organizer.customers.create(email=MEMBER, is_verified=True)
        member.set_password(PASSWORD)
        member.save()

        event = Event.objects.create(
            organizer=organizer,
            name="Spring concert",
            slug="concert",
            currency="EUR",
            date_from=now() + timedelta(days=3650),
            live=True,
            plugins=BANK_TRANSFER,
        )
        event.settings.payment_banktransfer__enabled = True
        event.settings.payment_banktransfer_bank_details_type = "other"
        event.settings.payment_banktransfer_bank_details = LazyI18nString("Test Bank, account 0000")
        event.settings.confirm_texts = LazyI18nStringList([LazyI18nString("I accept the terms of sale.")])
        vat = event.tax_rules.create(name="VAT", rate=19)
        prices = {"Standard ticket": 23, "Programme": 4}
        items = [event.items.create(name=n, default_price=p, tax_rule=vat) for n, p in prices.items()]
        event.quotas.create(name="Everything", size=None).items.set(items)


def arrange(cart: SimpleNamespace) -> list[int]:
    """An event of its own. A ticket is not delivered, so the cart's delivery is a fee for paying."""
    from django_scopes import scopes_disabled
    from pretix.base.models import Event

    with scopes_disabled():
        model, event = Event.objects.get(slug="concert"), Event.objects.get(slug="concert")
        event.pk, event.slug, event.currency = None, cart.code.lower(), cart.currency
        event.save()
        for name, value in model.settings._cache().items():
            event.settings.set(name, value)
        del event.settings.confirm_texts
        event.settings.locales, event.settings.locale = [cart.language], cart.language
        event.settings.region = cart.country
        event.settings.max_items_per_order = 100
        event.settings.display_net_prices = cart.tax == "added"
        event.settings.payment_banktransfer__fee_abs = Decimal(cart.delivery)
        taxed = {"rate": Decimal(cart.tax_rate), "price_includes_tax": cart.tax == "included"}
        rule = None if cart.tax == "none" else event.tax_rules.create(name="VAT", **taxed)
        items = [event.items.create(name=n, default_price=p, tax_rule=rule) for n, p, _ in cart.lines]
        event.quotas.create(name="Everything", size=None).items.set(items)
        mode = "percent" if cart.coupon == "percent" else "subtract"
        event.vouchers.create(code=f"VOUCHER{cart.code}", price_mode=mode, value=cart.discount, max_usages=3)
        return [item.pk for item in items]


if __name__ == "__main__":
    Path("data").mkdir(exist_ok=True)
    os.environ["PRETIX_CONFIG_FILE"] = os.devnull
    os.environ["PRETIX_PRETIX_DATADIR"] = str(Path("data").resolve())
    os.environ["PRETIX_PRETIX_URL"] = f"http://127.0.0.1:{PORT}"
    os.environ["PRETIX_PRETIX_ECB_RATES"] = "off"
    from pretix import settings

    django_server.run(vars(settings), seed, arrange)
