"""How much of a total is proved, and the closed list of ways in which rows can make it."""

import pytest

from support.pages import checkout, lines_of, quote_of, read, row, verdict
from upay3food_domain import OrderQuote, validate

SUBTOTAL, SHIPPING, TOTAL = ("Subtotal", "$35.00"), ("Shipping", "$5.00"), ("Total", "$40.00")
EUROS = {"price": "€100.00", "items": "1 × Lamp"}


@pytest.mark.parametrize(
    ("markup", "proof", "reasons"),
    [
        (checkout(SUBTOTAL, SHIPPING, TOTAL), "itemised", []),
        (checkout(SHIPPING, TOTAL), "itemised", []),
        (checkout(SUBTOTAL, SHIPPING, TOTAL, items=""), "summed", ["no_items"]),
        (checkout(SUBTOTAL, SHIPPING, TOTAL, price="$31.00"), "summed", ["items_mismatch"]),
        (checkout(("Your things", "$35.00"), SHIPPING, TOTAL, items=""), "summed", ["no_items"]),
        (checkout(TOTAL, items=""), "stated", ["no_subtotal", "no_items"]),
        (checkout(("Subtotal", "$35.02"), SHIPPING, TOTAL, price="$35.02"), "stated", ["total_mismatch"]),
        (checkout(("Subtotal", "$35.03"), SHIPPING, TOTAL, price="$35.03"), "none", ["total_mismatch"]),
        (checkout(SHIPPING, TOTAL, price="$31.00"), "none", ["total_mismatch"]),
    ],
)
def test_a_total_gets_the_grade_that_the_page_earns_and_the_gate_gives_it_again(markup, proof, reasons):
    quote = quote_of(markup)
    assert (quote["proof"], quote["reasons"], quote["valid"]) == (proof, reasons, proof == "itemised")
    assert validate(OrderQuote.from_dict(quote)).proof == proof
    assert (read(markup).quote.offered is None) == (proof == "none")


def test_with_no_subtotal_row_the_items_stand_for_it():
    quote = quote_of(checkout(SHIPPING, TOTAL))
    assert (quote["subtotal_cents"], "subtotal" in quote["assumed"]) == (3500, True)


def test_a_total_alone_is_stated_only_at_a_checkout():
    assert verdict(checkout(TOTAL, items="")) == ("stated", "USD", 4000)
    assert verdict(checkout(TOTAL, items="", button="")) == ["not_a_checkout"]


def test_a_checkout_that_shows_no_summary_says_so():
    assert verdict("<p>Loading</p>", "https://shop.example/checkout") == ["no_summary"]
    assert read("<p>Loading</p>", "https://shop.example/about").quote is None


@pytest.mark.parametrize(
    ("rows", "cents", "tax"),
    [
        ([("Subtotal", "€100.00"), ("VAT", "€21.00"), ("Total", "€121.00")], 12100, 2100),
        ([("Subtotal", "€100.00"), ("zzgl. VAT", "€21.00"), ("Total", "€121.00")], 12100, 2100),
        ([("Subtotal", "€100.00"), ("VAT 21%", "€17.36"), ("Total", "€100.00")], 10000, 0),
        ([("Subtotal", "€100.00"), ("Tax", "€17.36"), ("Total", "€100.00")], 10000, 0),
        ([("Subtotal", "€100.00"), ("VAT", "€11.11"), ("Total incl. VAT", "€100.00")], 10000, 0),
        ([("Subtotal", "€100.00"), ("Total", "€100.00"), ("VAT", "€11.11")], 10000, 0),
        (
            [
                ("Subtotal", "€100.00"),
                ("Total excl. VAT", "€100.00"),
                ("Total", "€121.00"),
                ("VAT", "€21.00"),
            ],
            12100,
            2100,
        ),
        (
            [("Subtotal", "€100.00"), ("Taxes", "€21.00"), ("VAT 21%", "€21.00"), ("Total", "€121.00")],
            12100,
            2100,
        ),
    ],
)
def test_tax_is_added_or_included(rows, cents, tax):
    quote = quote_of(checkout(*rows, **EUROS))
    assert (quote["valid"], quote["total_cents"], quote["other_fees_cents"]) == (True, cents, tax)


@pytest.mark.parametrize(("sign", "tax"), [("€", "21.00"), ("€", "11.20"), ("$", "17.36")])
def test_a_tax_is_not_called_included_just_because_the_total_lacks_it(sign, tax):
    rows = [("Subtotal", f"{sign}100.00"), ("VAT 21%", sign + tax), ("Total", f"{sign}100.00")]
    assert verdict(checkout(*rows, items="")) == ["total_mismatch", "no_items"]


def test_items_with_tax_match_a_subtotal_without():
    quote = quote_of(checkout(("Subtotal", "€82.64"), ("VAT", "€17.36"), ("Total", "€100.00"), **EUROS))
    assert (quote["valid"], quote["subtotal_cents"], quote["in_items"]) == (True, 8264, ["VAT"])
    assert not validate(OrderQuote.from_dict(quote | {"in_items": []})).valid


@pytest.mark.parametrize(("price", "line"), [("$30.00", 3000), ("<s>$35.00</s> $30.00", 3500)])
def test_items_after_a_discount_match_a_subtotal_before_it(price, line):
    quote = quote_of(checkout(SUBTOTAL, ("Discount", "-$5.00"), ("Total", "$30.00"), price=price))
    assert (quote["valid"], quote["discount_cents"], lines_of(quote)) == (True, 500, [("Notebook", 2, line)])


def test_a_discount_is_already_in_the_subtotal_only_where_the_items_show_it():
    rows = (SUBTOTAL, ("Discount", "-$5.00"), ("Total", "$35.00"))
    assert verdict(checkout(*rows, price="<s>$40.00</s> $35.00")) == ("itemised", "USD", 3500)
    assert verdict(checkout(*rows)) == ["total_mismatch"]


@pytest.mark.parametrize("last", ["Amount due", "To pay", "Total"])
def test_the_total_is_what_is_left_after_a_gift_card(last):
    rows = (SUBTOTAL, SHIPPING, TOTAL, ("Gift card", "-$15.00"))
    assert verdict(checkout(*rows, (last, "$25.00"))) == ("itemised", "USD", 2500)
    assert verdict(checkout(*rows)) == ["total_mismatch"]


def test_a_running_total_must_be_met_on_the_way():
    rows = [SUBTOTAL, SHIPPING, ("Total", "$41.00"), ("Booking", "$2.00"), ("To pay", "$42.00")]
    assert verdict(checkout(*rows)) == ["unexplained_amount"]
    assert verdict(checkout(*rows).replace("41.00", "40.00")) == ("itemised", "USD", 4200)


@pytest.mark.parametrize("amount", ["$47.50", "$2.00"])
def test_a_row_after_the_total_that_nothing_explains_ends_it(amount):
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, ("Wrap-up", amount))) == ["unexplained_amount"]


@pytest.mark.parametrize(
    "button", ["Place order {}", "Pay {} now", "<button><b>Let's go</b> <b>{}</b></button>"]
)
def test_the_button_must_ask_for_the_total(button):
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, button=button.format("$40.00")))[0] == "itemised"
    assert "ambiguous_summary" in verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, button=button.format("$99.00")))


def test_a_dialog_with_a_new_total_is_ambiguous():
    dialog = f"<div role=dialog><h2>O valor mudou</h2>{row('Novo total', '$43.00')}<button>Ok</button></div>"
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL) + dialog) == ["ambiguous_summary"]


def test_a_pay_later_panel_counts_only_when_it_is_chosen():
    ways = (
        "<div><div><input type=radio name=way {}> Card</div>"
        f"<div><input type=radio name=way {{}}> Later <p>Over a year</p>{row('Total', '$46.80')}</div></div>"
    )
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, before=ways.format("checked", "")))[0] == "itemised"
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, before=ways.format("", "checked"))) == [
        "ambiguous_summary"
    ]


def test_a_summary_shown_twice_must_hold_twice():
    page = checkout(SUBTOTAL, SHIPPING, TOTAL)
    assert verdict(page + page) == ("itemised", "USD", 4000)
    assert verdict(page + page.replace("$5.00", "$7.00")) == ["unexplained_amount"]
    assert verdict(page + page.replace("$5.00", "TBD")) == ["amount_unknown"]


@pytest.mark.parametrize("characters", ["$40.00", "$40", "40$", ["US$", "4", "0"]])
def test_a_price_may_have_an_element_a_character(characters):
    spelled = "".join(f"<span><i>{character}</i></span>" for character in characters)
    assert verdict(checkout(SUBTOTAL, SHIPPING, ("Total", spelled))) == ("itemised", "USD", 4000)


@pytest.mark.parametrize(
    "before",
    ["<h4>Moleskine</h4>", '<p class="product-brand">Acme</p>', "<b>Product name:</b>", "<i>AB-1234</i>"],
)
def test_a_brand_or_a_label_is_not_the_title(before):
    line = f"<ul><li>{before}<p>Moleskine ruled notebook</p><p>Qty: 2</p><b>$35.00</b></li></ul>"
    quote = quote_of(checkout(SUBTOTAL, SHIPPING, TOTAL, items="", before=line))
    assert lines_of(quote) == [("Moleskine ruled notebook", 2, 3500)]


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ({"after": "<p>A service fee of $3.00 will be added to your order.</p>"}, "unexplained_amount"),
        (
            {"after": "<p>By ordering you agree to pay a total of $99.00 to the shop.</p>"},
            "unexplained_amount",
        ),
        ({"after": row("Total to pay", "Calculating…")}, "amount_unknown"),
        ({"after": "<p>+ tax</p>"}, "amount_unknown"),
        ({"after": "<p>Your order will be processed in EUR.</p>"}, "mixed_currencies"),
        ({"button": "Pay €40.00"}, "mixed_currencies"),
        ({"price": "€35.00"}, "mixed_currencies"),
        ({"button": "Buy for $30.00"}, "ambiguous_summary"),
        ({"before": "<label><input type=radio checked> Tip $4.00</label>"}, "choice_not_counted"),
        (
            {"before": "<label><input type=checkbox checked> Use store credit ($9.00)</label>"},
            "choice_not_counted",
        ),
    ],
)
def test_what_stands_around_a_summary_that_adds_up_can_still_end_it(page, reason):
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, **page)) == [reason]


def test_another_ways_total_is_the_total_asked_once_that_way_is_chosen():
    ways = "<label><input type=radio name=p {}> Pix</label><label><input type=radio name=p {}> Card</label>"
    rows = (SUBTOTAL, SHIPPING, TOTAL, ("Total no Pix", "$38.00"))
    assert verdict(checkout(*rows, before=ways.format("", "checked"))) == ("itemised", "USD", 4000)
    assert verdict(checkout(*rows, before=ways.format("checked", ""))) == ["ambiguous_summary"]


@pytest.mark.parametrize(
    ("label", "value", "cents"),
    [
        ("Reward points", "-$5.00", 3000),
        ("Entrega em até 3 dias", "$5.00", 4000),
        ("Juros do parcelamento", "$5.00", 4000),
    ],
)
def test_a_charge_with_an_offers_words_in_its_label_is_still_a_charge(label, value, cents):
    assert verdict(checkout(SUBTOTAL, (label, value), ("Total", f"${cents // 100}.00")))[2] == cents
