"""A table of lines and a total, with no subtotal between them, at the last step and on its confirmation."""

import pytest

from support.pages import checkout, lines_of, quote_of, read, row, verdict
from upay3food_domain.reading.page_reading import PageContext

LAST_STEP = "https://tickets.example/checkout/review"
TOTAL = ("itemised", "EUR", 6300)


def table(*, tax="incl. 7% VAT", count="3 items", total="€63.00", fee=""):
    def line(title, quantity, each, together):
        price = f"<b>{together}</b><br><small>{tax}</small>"
        return f"<tr><td>{title}</td><td>{quantity}</td><td>{each}</td><td>{price}</td></tr>"

    lines = line("Day pass", 2, "€30.00", "€60.00") + line("Map", 1, "€3.00", "€3.00")
    fee = fee and line("Booking fee", "", "", fee)
    return f"<table>{lines}{fee}<tr><td><b>Total</b><br>{count}</td><td><b>{total}</b></td></tr></table>"


@pytest.mark.parametrize("tax", ["incl. 7% VAT", "(including tax)", "7% VAT included"])
def test_a_remark_on_tax_under_a_price_is_no_title(tax):
    quote = quote_of(table(tax=tax), LAST_STEP)
    assert (quote["reasons"], lines_of(quote)) == ([], [("Day pass", 2, 6000), ("Map", 1, 300)])


@pytest.mark.parametrize("count", ["3 items", "(3 products)", "Three products"])
def test_a_count_under_the_word_total_leaves_it_the_total(count):
    assert verdict(table(count=count), LAST_STEP) == TOTAL


@pytest.mark.parametrize("rest", ["of items", "for products"])
def test_a_total_of_the_items_is_still_a_subtotal_on_two_lines(rest):
    assert verdict(table(count=rest), LAST_STEP) == ["no_total"]


def test_a_fee_among_the_lines_is_counted():
    assert verdict(table(fee="€2.00", total="€65.00"), LAST_STEP) == ("itemised", "EUR", 6500)


def test_a_total_that_the_lines_miss_is_not_offered():
    assert verdict(table(total="€33.00"), LAST_STEP) == ["total_mismatch"]


@pytest.mark.parametrize("details", ["", "<h2>Delivery method</h2><p>By e-mail</p>"])
def test_a_confirmation_gives_its_total(details):
    page = f"<h1>Thank you for your order!</h1>{table()}{details}"
    assert (read(page).context, verdict(page)) == (PageContext.ORDER_CONFIRMATION, TOTAL)


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("We hope to see you again! Your order is complete.", PageContext.ORDER_CONFIRMATION),
        ("Check the details. Your order is complete once you pay.", PageContext.CHECKOUT),
    ],
)
def test_a_later_sentence_confirms_only_if_it_says_no_more(text, context):
    assert read(f"<p>{text}</p>", LAST_STEP).context is context


def test_a_last_step_named_confirmed_does_not_settle_the_delivery():
    steps = "<p>Delivery method</p><p>Order confirmed</p>"
    assert verdict(steps + table(), LAST_STEP) == ["delivery_step"]


@pytest.mark.parametrize(
    ("heading", "button", "expected"),
    [
        ("Delivery details", "Next", ["delivery_step"]),
        ("Delivery details", "Place order", ("itemised", "USD", 3500)),
        ("Billing details", "Next", ("itemised", "USD", 3500)),
    ],
)
def test_an_address_that_is_typed_but_not_sent_may_still_bring_a_delivery(heading, button, expected):
    form = f'<h2>{heading}</h2><label>Street <input name="street" value="1 Test Street"></label>'
    assert verdict(checkout(row("Total", "$35.00"), before=form, button=button), LAST_STEP) == expected


def test_a_collapsed_list_under_a_count_leaves_the_rows_summed():
    items = f"<p>2 items</p><a href='#list'>show details</a><ul hidden><li>{row('Mug', '€20.00')}</li></ul>"
    rows = ("Subtotal", "€20.00"), ("Shipping", "€7.00"), ("Total (tax incl.)", "€27.00")
    page = checkout(*rows, ("Included taxes:", "€4.50"), items="", before=items)
    assert verdict(page, LAST_STEP) == ("summed", "EUR", 2700)
