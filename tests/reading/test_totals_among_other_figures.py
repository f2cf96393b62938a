"""A total holds beside a conversion, a plan not chosen or a waived charge, and with no label."""

import pytest

from support.pages import checkout, quote_of, row, verdict

SUBTOTAL, SHIPPING, TOTAL = ("Subtotal", "$35.00"), ("Shipping", "$5.00"), ("Total", "$40.00")
OFFERED = ("itemised", "USD", 4000)


@pytest.mark.parametrize(
    "beside",
    [
        "<p>≈ €43.10</p>",
        "<p>(1 010,00 Kč)</p>",
        ("Total in EUR (approx.)", "€43.10"),
        ("For information", "€43.10"),
    ],
)
def test_a_second_currency_for_information_leaves_the_total(beside):
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, beside)) == OFFERED


@pytest.mark.parametrize(
    "beside",
    [
        ("You will be charged about", "€43.10"),
        ("Total in EUR", "€43.10"),
        ("Estimated duties", "€43.10"),
        "<p>≈ $43.10</p>",
    ],
)
def test_a_second_amount_that_may_be_charged_does_not(beside):
    assert quote_of(checkout(SUBTOTAL, SHIPPING, TOTAL, beside))["proof"] == "none"


def test_a_plans_panel_counts_only_once_its_way_to_pay_is_chosen():
    def page(card, later, cost):
        way = "<label><input type=radio name=p {}>{}</label>".format
        ways = f"<p>{way(card, 'Card')}{way(later, 'Later')}</p>"
        return checkout(
            SUBTOTAL, SHIPPING, TOTAL, before=f"{ways}<div>{row(cost, '$4.00')}{row('Total', '$44.00')}</div>"
        )

    assert verdict(page("checked", "", "Interest")) == OFFERED
    assert verdict(page("", "checked", "Interest")) == ["ambiguous_summary"]
    assert verdict(page("", "", "Interest")) == ["ambiguous_summary"]
    assert verdict(page("checked", "", "Handling")) == ["ambiguous_summary"]


@pytest.mark.parametrize(
    "rows",
    [
        (SHIPPING, ("Eligible for free shipping", "-$5.00"), SUBTOTAL),
        (SUBTOTAL, SHIPPING, ("Free shipping", "$5.00")),
        (SUBTOTAL, ("Shipping", "$5.00 -$5.00")),
    ],
)
def test_a_charge_and_its_equal_discount_cancel(rows):
    assert verdict(checkout(*rows, ("Total", "$35.00"))) == ("itemised", "USD", 3500)
    assert quote_of(checkout(*rows, ("Total", "$30.00")))["proof"] == "none"


def test_a_last_subtotal_is_the_total_only_at_the_order_button_and_if_the_rows_make_it():
    rows = ("Items", "$35.00"), SHIPPING, ("Subtotal", "$40.00")
    assert verdict(checkout(*rows)) == verdict(checkout(*rows[1:])) == OFFERED
    assert "no_total" in verdict(checkout(*rows, button="Checkout"))
    assert "no_total" in verdict(checkout(SHIPPING, SUBTOTAL))
    assert "no_total" in verdict(checkout(SHIPPING, SUBTOTAL, items=""))
    assert "no_total" in verdict(checkout(SUBTOTAL))


def test_the_order_buttons_amount_is_the_total_if_the_rows_make_it():
    assert verdict(checkout(SUBTOTAL, SHIPPING, button="Pay $40.00")) == OFFERED
    assert quote_of(checkout(SUBTOTAL, SHIPPING, button="Pay $42.00"))["proof"] == "none"
    assert quote_of(checkout(SUBTOTAL, ("Shipping", "TBD"), button="Pay $35.00"))["proof"] == "none"


def test_a_tax_that_the_total_includes_may_be_missing_from_the_subtotal():
    rows = ("Subtotal", "€30.00"), ("Shipping", "Free"), ("Total", "€36.00")
    assert verdict(checkout(*rows, ("incl. VAT", "€6.00"), price="€36.00")) == ("itemised", "EUR", 3600)
    assert "total_mismatch" in verdict(checkout(*rows, ("incl. VAT", "€5.00"), price="€36.00"))


def test_an_included_tax_may_stand_between_the_totals_label_and_its_amount():
    total = "<div><b>Total</b><div><i>of which tax</i>: <i>$6.67</i></div><b>$40.00</b></div>"
    assert verdict(checkout(SUBTOTAL, SHIPPING, total)) == OFFERED


@pytest.mark.parametrize(
    ("phones", "expected"),
    [
        ("+46 8 123 456", ("itemised", "SEK", 35000)),
        ("<b>+47</b><input name=phone>", ("itemised", "NOK", 35000)),
        ("+46 8 123 456 or +45 12 34 56 78", ["ambiguous_currency"]),
        ("+45 more colours", ["ambiguous_currency"]),
    ],
)
def test_one_countrys_calling_code_settles_a_shared_sign(phones, expected):
    page = checkout(("Subtotal", "350 kr"), ("Total", "350 kr"), price="350 kr", before=f"<p>{phones}</p>")
    assert verdict(page) == expected
