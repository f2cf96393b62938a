"""pretix with one event, paid by bank transfer, whose last step has a box that must be ticked."""

import os
from datetime import timedelta
from pathlib import Path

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


if __name__ == "__main__":
    Path("data").mkdir(exist_ok=True)
    os.environ["PRETIX_CONFIG_FILE"] = os.devnull
    os.environ["PRETIX_PRETIX_DATADIR"] = str(Path("data").resolve())
    os.environ["PRETIX_PRETIX_URL"] = f"http://127.0.0.1:{PORT}"
    os.environ["PRETIX_PRETIX_ECB_RATES"] = "off"
    from pretix import settings

    django_server.run(vars(settings), seed)
