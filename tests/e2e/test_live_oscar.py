"""A shop that we did not write, driven in Chromium."""

import pytest

from support.capturing import browser_context
from support.oscar.goods import GUEST, MEMBER


@pytest.fixture(scope="module")
def context(shared_chromium):
    with browser_context(shared_chromium) as context:
        yield context


@pytest.fixture
def tab(context):
    context.clear_cookies()
    with context.new_page() as tab:
        tab.set_viewport_size({"width": 1280, "height": 860})
        yield tab


@pytest.mark.parametrize("member", [False, True], ids=["a guest", "a member with a voucher"])
def test_an_order_is_placed_for_what_the_basket_came_to(oscar, tab, member):
    if member:
        oscar.log_in(tab)
    oscar.to_basket(tab, voucher=member)
    oscar.to_preview(tab, delivery="express" if member else "standard")
    due, before = oscar.basket_total(tab), oscar.orders()

    oscar.place_order(tab)

    [order] = oscar.orders()[len(before) :]
    assert (order.total, order.email) == (due, MEMBER if member else GUEST)
