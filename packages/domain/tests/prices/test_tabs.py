"""A Pix code and a confirmation belong to their own tab's checkout."""

from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

from support.prices import HOUR, Buyer, page, pix_code, quote, shop
from upay3food_domain import Money, OrderQuote, validate
from upay3food_domain.prices.pix_check import check_pix
from upay3food_domain.reading.quote import Reason

NORTE, SUL = shop("Açaí Norte"), shop("Açaí Sul")
WRONG = validate(replace(quote(3000).quote, total_cents=3500))


@pytest.fixture
def buyer():
    return Buyer()


def pix(buyer, amount, minute, tab, order="1001"):
    url = f"https://www.ifood.com.br/pedidos/aguardando-pagamento/{order}"
    return buyer.sees(page("PIX_PAYMENT", None, minute, url=url, pix_code=pix_code(amount)), tab=tab).pix


def ordered(buyer):
    return [(order.best.merchant, order.best.total_cents) for order in buyer.book.orders()]


@pytest.mark.parametrize(("amount", "verdict"), [("30.00", "same"), ("45.00", "different")])
def test_with_two_checkouts_open_the_first_ones_pix_and_order_are_its_own(buyer, amount, verdict):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    buyer.checkout(SUL, quote(4500), 1, "2")
    check = pix(buyer, amount, 2, "1")
    assert (check.verdict, check.checkout.merchant) == (verdict, NORTE)
    assert buyer.confirms(3, tab="1").recorded
    assert ordered(buyer) == [(NORTE, 3000)]


@given(st.permutations([tab for tab in range(3) for _ in range(3)]))
def test_however_three_tabs_interleave_each_orders_its_own_cart(turns):
    buyer, steps = Buyer(), [0, 0, 0]
    for minute, tab in enumerate(turns):
        own, steps[tab] = shop(f"Loja {tab}"), steps[tab] + 1
        if steps[tab] == 1:
            buyer.checkout(own, quote(1000 * (tab + 1)), minute, f"t{tab}")
        elif steps[tab] == 2:
            assert pix(buyer, f"{tab + 1}0.00", minute, f"t{tab}", tab).verdict == "same"
        else:
            assert buyer.confirms(minute, str(tab), tab=f"t{tab}").ordered.merchant == own
    assert buyer.book.spending()[0].total_cents == 6000


def test_two_tabs_on_one_shop_each_keep_their_total(buyer):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    buyer.checkout(NORTE, quote(4500), 1, "2")
    assert pix(buyer, "30.00", 2, "1").verdict == "same"
    buyer.confirms(3, tab="1")
    assert ordered(buyer) == [(NORTE, 3000)]


@pytest.mark.parametrize(
    ("tab", "minute", "because"),
    [("new", 3, "not_seen"), ("1", HOUR, "not_seen"), ("2", 3, "not_validated"), (None, 3, "not_validated")],
)
def test_a_checkout_that_is_not_known_or_was_not_validated_is_said_to_be(buyer, tab, minute, because):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    buyer.checkout(SUL, quote(3000), 1, "2")
    buyer.checkout(SUL, WRONG, 2, "2")
    check = pix(buyer, "30.00", minute, tab)
    assert (check.verdict, check.no_checkout_because) == ("no_checkout", because)
    assert (buyer.confirms(minute, tab=tab).not_ordered_because, ordered(buyer)) == (because, [])


def test_with_no_tab_two_checkouts_are_one_too_many_unless_the_page_names_its_shop(buyer):
    buyer.checkout(NORTE, quote(3000))
    buyer.checkout(SUL, quote(4500), 1)
    assert buyer.book.check_pix(pix_code("45.00")).no_checkout_because == "several"
    assert buyer.confirms(2).not_ordered_because == "several"
    assert buyer.confirms(2, merchant=NORTE).ordered.total_cents == 3000


def test_a_spinner_in_place_of_the_summary_is_no_other_checkout(buyer):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    buyer.checkout(None, validate(OrderQuote("XXX", None, doubts=(Reason("no_summary"),))), 1, "1")
    assert pix(buyer, "30.00", 2, "1").verdict == "same"


def test_another_orders_pages_in_the_same_tab_are_not_the_checkouts(buyer):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    assert [pix(buyer, "30.00", 1, "1", order).verdict for order in (1, 2, 1)] == [
        "same",
        "no_checkout",
        "same",
    ]
    assert [buyer.confirms(2, order, tab="1").not_ordered_because for order in "12"] == [None, "not_seen"]


@pytest.mark.parametrize("expected", [Money(3000), Money(1), None])
def test_the_amount_in_a_dynamic_code_proves_nothing(expected):
    check = check_pix(pix_code("30.00", dynamic=True), expected)
    assert (check.kind, check.verdict, check.difference_cents) == ("dynamic", "not_stated", None)


@pytest.mark.parametrize("second", [3000, 4500])
@pytest.mark.parametrize("orders", [("1", "2"), (None, None)])
def test_a_second_order_at_one_shop_from_another_tab_counts_once_too(buyer, second, orders):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    buyer.checkout(NORTE, quote(second), 1, "2")
    for minute in (2, 4):
        for at, tab in enumerate("12"):
            assert buyer.confirms(minute + at, orders[at], tab=tab).ordered
    assert ordered(buyer) == [(NORTE, second), (NORTE, 3000)]
    assert [buyer.confirms(9, "77", tab=tab).not_ordered_because for tab in "12"] == ["not_seen"] * 2


@pytest.mark.parametrize("with_tabs", [True, False])
def test_an_order_in_progress_goes_on_when_the_history_moves(buyer, with_tabs):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    host = Buyer(observer_id="host")
    host.imports(buyer.exports(with_tabs=with_tabs), as_mine=True)
    assert pix(host, "30.00", 1, "1").verdict == ("same" if with_tabs else "no_checkout")
    host.confirms(2, tab="1")
    assert ordered(host) == [(NORTE, 3000)] * with_tabs


def test_a_tabs_bag_stands_in_for_a_checkout_that_was_too_quick_to_be_read(buyer):
    buyer.bag(NORTE, quote(3000), 0, "1")
    buyer.checkout(SUL, quote(4500), 1, "2")
    assert pix(buyer, "30.00", 2, "1").verdict == "same"


@pytest.mark.parametrize("tab", ["1", "new"])
def test_an_order_keeps_its_checkout_once_its_pix_was_shown(buyer, tab):
    buyer.checkout(NORTE, quote(3000), 0, "1")
    pix(buyer, "30.00", 1, "1")
    buyer.checkout(SUL, quote(4500), 2, "1")
    assert pix(buyer, "30.00", 3, tab).verdict == "same"
    assert buyer.confirms(4, tab=tab).ordered.merchant == NORTE
    assert pix(buyer, "45.00", 5, "1", "1002").verdict == "same"
