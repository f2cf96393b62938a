"""A shop that we did not write, read live. The truth is its server's."""

import pytest

from support.capturing import browser_context
from support.oscar.goods import GUEST, MEMBER
from upay3food_domain import read_page
from upay3food_html import capture_script, parse_capture


@pytest.fixture(scope="module")
def context(shared_chromium):
    with browser_context(shared_chromium) as context:
        context.add_init_script(capture_script())
        yield context


@pytest.fixture
def tab(context):
    context.clear_cookies()
    with context.new_page() as tab:
        tab.set_viewport_size({"width": 1280, "height": 860})
        yield tab


@pytest.mark.parametrize("member", [False, True], ids=["a guest", "a member with a voucher"])
def test_a_live_checkout_is_read_and_its_total_is_the_servers(oscar, tab, member):
    if member:
        oscar.log_in(tab)
    oscar.to_basket(tab, voucher=member)
    oscar.to_preview(tab, delivery="express" if member else "standard")
    quote = read_page(parse_capture(tab.evaluate("upay3foodCapture.inSlices()"))).quote
    due, before = oscar.basket_total(tab), oscar.orders()

    oscar.place_order(tab)

    [order] = oscar.orders()[len(before) :]
    assert (order.total, order.email) == (due, MEMBER if member else GUEST)
    assert quote is not None
    assert quote.valid, quote.reasons
    assert quote.total == order.total
