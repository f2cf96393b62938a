"""Real django-oscar, judged by its own order table."""

import pytest

import upay3food
from support import tabs
from upay3food_domain import Money
from upay3food_domain.checkout.machine import watching
from upay3food_files.platforms import BUILTIN_PLATFORMS

WITHOUT_ITS_ROW = tuple(row for name, row in BUILTIN_PLATFORMS.items() if name != "django-oscar")


@pytest.fixture(autouse=True)
def patience(short_waits, monkeypatch):
    """Each order ends at its confirmation, however long a busy machine takes to draw it."""
    for outcome in watching.QUIET_SECONDS:
        monkeypatch.setitem(watching.QUIET_SECONDS, outcome, 30)


@pytest.mark.parametrize("is_known", [True, False], ids=["as a known platform", "as any shop"])
def test_exactly_one_order_and_only_within_the_limit(is_known, oscar_en, page, shared_chromium, monkeypatch):
    if not is_known:
        monkeypatch.setattr("upay3food_files.platforms.load_platforms", lambda _: WITHOUT_ITS_ROW)
    oscar, before = oscar_en, len(oscar_en.orders())

    def approving(total, **terms):
        return upay3food.guard(shared_chromium.cdp_url, max_total=total, **terms)

    with approving(Money(1, "GBP")) as guard:
        oscar.to_basket(page, (1,))
        oscar.to_preview(page)
        assert guard.events == ()
        due = oscar.basket_total(page)
        page.click("#place-order")
        assert (guard.wait(60).reason, oscar.orders()[before:]) == ("total_changed", [])

    with approving(due) as guard:
        page.dblclick("#place-order")
        receipt = guard.wait(60).receipt
        [order] = oscar.orders()[before:]
        assert (receipt.verdict, receipt.order_number, receipt.approved_total) == (
            "accepted",
            order.number,
            due,
        )
        assert (order.total, receipt.total_differs) == (due, False)
        tabs.arrived(page).reload()

    with approving(due) as guard:
        oscar.to_basket(page, (1,))
        oscar.to_preview(page)
        page.click("#place-order")
        assert (guard.wait(60).reason, oscar.orders()[before:]) == ("already_ordered", [order])

    with approving(due, purchase="another") as guard:
        oscar.place_order(page)
        assert (guard.wait(60).receipt.verdict, len(oscar.orders()[before:])) == ("accepted", 2)
