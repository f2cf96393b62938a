"""Real django-oscar, judged by its own order table."""

import pytest

from support.pauses import outcomes, words
from support.waiting import wait_until
from upay3food_domain import Money
from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS

WITHOUT_ITS_ROW = [row for name, row in BUILTIN_PLATFORMS.items() if name != "django-oscar"]


@pytest.mark.parametrize(
    "table", [BUILTIN_PLATFORMS.values(), WITHOUT_ITS_ROW], ids=["by its row", "by its button"]
)
def test_exactly_one_order_and_only_within_the_limit(table, oscar_en, page, approve):
    oscar, before = oscar_en, len(oscar_en.orders())
    gate = approve(Money(1, "GBP"), platforms=table)
    oscar.to_basket(page, (1,))
    oscar.to_preview(page)
    assert gate.events.so_far() == ()
    due = oscar.basket_total(page)

    gate = approve(Money(due.cents - 1, due.currency), platforms=table)
    page.click("#place-order", no_wait_after=True)
    assert (words(gate, 1), oscar.orders()[before:]) == (["total_changed"], [])

    gate = approve(due, platforms=table)
    page.reload()
    page.dblclick("#place-order", no_wait_after=True)
    page.wait_for_url("**/thank-you/")
    wait_until(lambda: "ordered" in words(gate), "the receipt")
    [receipt] = [each.receipt for each in outcomes(gate) if hasattr(each, "order_number")]
    [order] = oscar.orders()[before:]
    assert (receipt.verdict, receipt.order_number, receipt.approved_total) == ("accepted", order.number, due)
    assert (order.total, receipt.total_differs) == (due, False)
    page.reload()

    gate = approve(due, platforms=table)
    oscar.to_basket(page, (1,))
    oscar.to_preview(page)
    page.click("#place-order", no_wait_after=True)
    assert (words(gate, 1), oscar.orders()[before:]) == (["already_ordered"], [order])

    gate = approve(due, platforms=table, purchase="another")
    page.reload()
    oscar.place_order(page)
    assert (words(gate, 1), len(oscar.orders()[before:])) == (["ordered"], 2)
