"""An absent row is zero only where nothing says that its charge is still to come."""

import pytest

from support.pages import checkout, verdict

NO_DELIVERY = (("Subtotal", "$35.00"), ("Total", "$35.00"))
DELIVERED = (("Subtotal", "$35.00"), ("Shipping", "$5.00"), ("Total", "$40.00"))
WAYS = (
    "<h2>Shipping method</h2><label><input type=radio name=w {}> Post {}</label>"
    "<label><input type=radio name=w> Air $9.00</label>"
)
SIGNS = {
    "delivery_notice": {"before": "<p>Shipping is calculated once we know your street.</p>"},
    "delivery_estimator": {"before": "<button>Estimate shipping</button>"},
    "delivery_options": {"before": WAYS.format("", "$4.00")},
    "delivery_step": {"button": "Continue to shipping"},
    "address_empty": {"before": '<label>Street</label><input name="line1" required>'},
    "button_disabled": {"button": "<button disabled>Place order</button>"},
}


@pytest.mark.parametrize("sign", SIGNS)
def test_a_sign_of_delivery_to_come_counts_only_while_delivery_is_not_priced(sign):
    assert verdict(checkout(*NO_DELIVERY)) == ("itemised", "USD", 3500)
    assert verdict(checkout(*NO_DELIVERY, **SIGNS[sign])) == [sign]
    assert verdict(checkout(*DELIVERED, **SIGNS[sign])) == ("itemised", "USD", 4000)


@pytest.mark.parametrize(
    "before",
    [
        WAYS.format("checked", "Free"),
        '<label><input type=radio checked> Pick up in store</label><input name="street" required>',
        '<input name="street" value="1 Main St" required>',
        '<input type="email" name="email_address" required>',
    ],
)
def test_a_settled_way_or_a_filled_address_leaves_delivery_at_zero(before):
    assert verdict(checkout(*NO_DELIVERY, before=before)) == ("itemised", "USD", 3500)


def test_a_chosen_way_whose_price_the_total_lacks_is_still_to_come():
    assert verdict(checkout(*NO_DELIVERY, before=WAYS.format("checked", "$4.00"))) == ["choice_not_counted"]


def test_a_step_called_pay_is_no_order_button():
    steps = "<ol><li>Address</li><li>Delivery</li><li>Pay</li></ol>"
    assert verdict(checkout(*NO_DELIVERY, before=steps, button="Continue")) == ["delivery_step"]


@pytest.mark.parametrize(
    ("row", "notice", "sign"),
    [
        ("Shipping", "Enter your address so that we can calculate your delivery.", "delivery_notice"),
        ("Tax", "Sales tax will be calculated when your order ships.", "tax_notice"),
    ],
)
def test_a_zero_that_a_notice_calls_provisional_is_not_final(row, notice, sign):
    rows = (NO_DELIVERY[0], (row, "$0.00"), NO_DELIVERY[1])
    assert verdict(checkout(*rows))[0] == "itemised"
    assert verdict(checkout(*rows, before=f"<p>{notice}</p>")) == [sign]


@pytest.mark.parametrize(
    ("way", "sign"),
    [
        ("Cash (a fee of $3.50 will be added)", "payment_fee"),
        ("Cash on delivery <b>+ $3.50</b>", "payment_fee"),
        ("3x de $15.00 com juros", "payment_interest"),
        ("4 instalments of $11.00", "payment_interest"),
    ],
)
def test_a_fee_or_interest_counts_on_the_chosen_way_to_pay_alone(way, sign):
    ways = "".join(f"<label><input type=radio name=p {{}}> {one}</label>" for one in ("Card", way))
    assert verdict(checkout(*DELIVERED, before=ways.format("checked", "")))[0] == "itemised"
    assert verdict(checkout(*DELIVERED, before=ways.format("", "checked"))) == [sign]


@pytest.mark.parametrize(("each", "final"), [("$13.34", True), ("$14.20", False)])
def test_a_chosen_plan_may_round_up_but_not_cost_more(each, final):
    plans = f"<select><option>1x de $40.00<option selected>3x de {each}</select>"
    assert verdict(checkout(*DELIVERED, before=plans)) == (
        ("itemised", "USD", 4000) if final else ["payment_interest"]
    )


def test_a_summary_that_is_being_updated_is_not_final():
    assert verdict(checkout(*DELIVERED).replace("<section>", '<section aria-busy="true">')) == ["updating"]


def test_a_row_in_unknown_words_with_no_amount_may_be_the_delivery():
    unread = ("Ongkos kirim", "Dihitung nanti")
    assert verdict(checkout(NO_DELIVERY[0], unread, NO_DELIVERY[1])) == ["unread_row"]
    assert verdict(checkout(DELIVERED[0], unread, *DELIVERED[1:]))[0] == "itemised"
