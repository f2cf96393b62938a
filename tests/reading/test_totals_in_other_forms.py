"""Totals that are true in an unusual form, each beside the page that looks like it and is not."""

import pytest

from support.pages import checkout, quote_of, row, verdict

SUBTOTAL, SHIPPING, TOTAL = ("Subtotal", "$35.00"), ("Shipping", "$5.00"), ("Total", "$40.00")
OFFERED = ("itemised", "USD", 4000)
STREET = "<input name=street>"


def offered(markup, url=None):
    said = verdict(markup, url)
    return said[1:] if isinstance(said, tuple) else None


def priced(sign, *, lang="en", before=""):
    rows = [
        (label, sign.format(amount)) for label, amount in (("Subtotal", 35), ("Shipping", 5), ("Total", 40))
    ]
    return checkout(*rows, price=sign.format(35), lang=lang, before=before)


@pytest.mark.parametrize("first", ["Subtotal", "Goodies"])
def test_the_sum_after_a_delivery_is_the_total_whatever_it_is_called(first):
    assert verdict(checkout((first, "$35.00"), SHIPPING, ("In all", "$40.00"))) == OFFERED
    assert offered(checkout(SUBTOTAL, SHIPPING, ("In all", "$41.00"))) is None
    assert offered(checkout(SUBTOTAL, SHIPPING, ("Before tax", "$40.00"))) is None


def test_before_the_last_step_an_unnamed_sum_in_dollars_may_still_be_taxed():
    for sign, expected in (("€", ("EUR", 4000)), ("$", None)):
        rows = ("Subtotal", f"{sign}35.00"), ("Shipping", f"{sign}5.00")
        onward = f"Continue to payment {sign}40.00"
        assert offered(checkout(*rows, price=f"{sign}35.00", button=onward)) == expected


@pytest.mark.parametrize(
    ("label", "value"),
    [("Total (incl. {} VAT)", "£48.00"), ("Total <small>including <b>{}</b> in taxes</small>", "£48.00"),
     ("Total", "£48.00 <small>(includes {} VAT)</small>")],
)  # fmt: skip
def test_a_tax_that_only_the_totals_own_row_gives_is_counted(label, value):
    def page(tax):
        rows = ("Subtotal", "£35.00"), ("Delivery", "£5.00"), (label.format(tax), value.format(tax))
        return checkout(*rows, price="£35.00")

    assert verdict(page("£8.00")) == ("itemised", "GBP", 4800)
    assert offered(page("£7.00")) is None


def test_a_net_total_holds_the_fee_above_it():
    rows = ("Payment fee", "$5.00"), ("Net total", "$40.00"), ("Taxes", "$3.00"), ("Total", "$43.00")
    assert verdict(checkout(*rows)) == ("itemised", "USD", 4300)


@pytest.mark.parametrize(("discount", "expected"), [("-$5.00", ("USD", 3400)), ("-$3.00", None)])
def test_a_discount_may_be_shown_without_its_tax(discount, expected):
    rows = ("Total before discounts", "$35.00"), ("Voucher", discount), ("Total after discounts", "$29.00")
    assert offered(checkout(*rows, SHIPPING, ("Order total", "$34.00"))) == expected


@pytest.mark.parametrize("title", ["Delivery bag", "Total care toothpaste"])
def test_a_product_may_be_named_like_a_row(title):
    lines = "".join(f"<div><b>{name}</b><i>1</i><i>$17.50</i></div>" for name in ("Mug", title))
    quote = quote_of(checkout(SHIPPING, TOTAL, items="", before=lines))
    assert (quote["valid"], [item["title"] for item in quote["items"]]) == (True, ["Mug", title])


@pytest.mark.parametrize(
    "rows",
    [
        [SHIPPING, ("Member benefit", "($5.00)")],
        [("Shipping", "$5.00 Free")],
        ["<div><p>Standard</p><p>Free for orders over $20.00</p></div><div><b>Free</b></div>"],
    ],
)
def test_a_delivery_is_waived_in_several_ways(rows):
    assert verdict(checkout(SUBTOTAL, *rows, ("Total", "$35.00"))) == ("itemised", "USD", 3500)


def test_two_columns_that_add_up_are_former_prices_only_if_no_tax_explains_them():
    def page(subtotal, shipping, total):
        pairs = (("Subtotal", subtotal, 35), ("Shipping", shipping, 5), ("Total", total, 40))
        return checkout(*((label, f"<i>${first}.00</i><i>${last}.00</i>") for label, first, last in pairs))

    assert verdict(page(55, 5, 60)) == OFFERED
    assert offered(page(42, 6, 48)) is offered(page(55, 5, 70)) is None


@pytest.mark.parametrize("both", ["{0}.00 € / {0}.99 лв.", "<b>{0}.99 лв.</b> <b>{0}.00 €</b>"])
def test_a_currency_that_the_euro_replaced_is_for_information(both):
    assert offered(priced(both)) == ("EUR", 4000)
    assert offered(priced(both.replace("лв.", "CHF"))) is None


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (priced("{} kr", before="<p>Storgata 1, 0155 Oslo, Norway</p>"), ("NOK", 4000)),
        (priced("{} kr", before="<p>Norway</p><p>+46 8 123 456 78</p>"), None),
        (priced("¥{}", before="<p>1-1 Chiyoda, Japan, 100-0001</p>"), ("JPY", 40)),
        (priced("¥{}.00"), ("CNY", 4000)),
        (priced("${}.00", before="<p>1 King St, Toronto, Canada</p>"), None),
        (
            priced("${}.00", before="<p>Australia</p>").replace("Shipping", "Shipping incl. GST"),
            ("AUD", 4000),
        ),
    ],
)
def test_a_country_on_the_page_settles_a_shared_sign(markup, expected):
    assert offered(markup) == expected


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("<button>Choose Klarna</button>", ("USD", 4000)),
        ("<p>Representative example</p>", ("USD", 4000)),
        ("<a href=#>View terms</a>", None),
        ("", None),
    ],
)
def test_a_plan_with_no_radio_is_passed_over_only_where_it_is_plainly_on_offer(more, expected):
    panel = f"<div><h3>12 monthly payments</h3>{row('Total payable', '$46.00')}{more}</div>"
    assert offered(checkout(SUBTOTAL, SHIPPING, TOTAL, before=panel)) == expected


@pytest.mark.parametrize(
    ("promise", "expected"),
    [
        ("Free shipping", ("USD", 3500)),
        ("Free shipping</p><p>over $50.00", None),
        ("Spend $9.00 for</p><p>Free shipping", None),
        ("<b>Free shipping</b><i>for members</i>", None),
        ("Free pickup", None),
    ],
)
def test_a_plain_promise_under_the_summary_settles_the_delivery(promise, expected):
    rows = SUBTOTAL, ("Total", "$35.00")
    assert (
        offered(checkout(*rows, before=STREET, after=f"<p>{promise}</p>", button="Go to payment")) == expected
    )


def test_an_address_is_the_invoices_where_tax_is_known_and_nothing_is_delivered():
    rows, field = (SUBTOTAL, ("Tax", "$5.00"), TOTAL), "<input name=street required>"
    assert verdict(checkout(*rows, before=field)) == OFFERED
    assert verdict(checkout(*rows, before=f"<h2>Shipping address</h2>{field}")) == ["address_empty"]


@pytest.mark.parametrize(
    ("rows", "before", "after"),
    [
        ([SHIPPING, ("Total (estimated)", "$40.00")], STREET, ""),
        ([SHIPPING, ("Estimated tax", "$0.00"), TOTAL], STREET, ""),
        ([SHIPPING, ("Total*", "$40.00")], STREET, "<p>*Estimated</p>"),
        ([SHIPPING, TOTAL], f"{STREET}<p>Shipping will be updated once you enter your address.</p>", ""),
        ([SHIPPING, ("Estimated total", "$40.00")], "<button>Add a delivery address</button>", ""),
        ([("Total", "$35.00")], "<button>Add address</button>", ""),
    ],
)
def test_a_total_waits_for_the_address_in_several_ways(rows, before, after):
    step = {"after": after, "button": "Continue to payment"}
    assert offered(checkout(SUBTOTAL, *rows, before=before, **step)) is None
    assert offered(checkout(SUBTOTAL, *rows, **step)) is not None


def test_a_delivery_alone_is_no_order():
    assert (
        verdict(checkout(("Subtotal", "$0.00"), SHIPPING, ("Total", "$5.00"), items=""))[0] == "empty_order"
    )


@pytest.mark.parametrize(
    "said", ["Renews on 3 March at $99.00/year", "We charge $59.00 when your trial ends."]
)
def test_a_larger_later_charge_is_quoted_and_leaves_todays_total(said):
    quote = quote_of(checkout(SUBTOTAL, SHIPPING, TOTAL, after=f"<p>{said}</p>"))
    assert (quote["valid"], quote["recurring"]) == (True, said)


def test_a_tables_foot_is_last_and_a_line_below_zero_is_a_discount():
    def line(title, price, net):
        cells = (title, f"{price} <small>({net} excl. tax)</small>", 1, price)
        return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    lines = line("Mug", "€12.00", "€10.00") + line("Spring (code A1)", "-€2.40", "-€2.00")
    table = f"<table><tfoot><tr><td>Total</td><td>€9.60</td></tr></tfoot><tbody>{lines}</tbody></table>"
    quote = quote_of(f"{table}<button>Place order</button>")
    assert (quote["valid"], quote["discount_cents"], quote["total_cents"]) == (True, 240, 960)


def test_kindred_languages_settle_a_sign_only_by_words_of_their_own():
    rows = ("Frakt", "5 kr"), ("Totalt", "40 kr")
    assert offered(checkout(*rows, price="35 kr", button="Place order")) is None
    swedish = checkout(*rows, price="35 kr", before="<h1>Varukorg</h1>", button="Slutför köp")
    assert offered(swedish) == ("SEK", 4000)


def test_the_next_lines_centred_quantity_is_not_a_prices_cents():
    lines = "".join(
        f"<li><b class=text-center>10</b><p>{name}</p><p>¥1,500</p></li>" for name in ("緑茶", "Tray")
    )
    rows = ("Subtotal", "¥3,000"), ("Total", "¥3,000")
    assert verdict(checkout(*rows, items="", before=f"<ul>{lines}</ul>", lang="ja")) == (
        "itemised",
        "JPY",
        3000,
    )


def test_a_net_total_in_one_word_is_no_rival_of_the_total():
    rows = ("Zwischensumme", "40,00 €"), ("Gesamtsumme", "40,00 €"), ("Gesamtnettosumme", "33,61 €")
    assert verdict(checkout(*rows, price="40,00 €", lang="de")) == ("itemised", "EUR", 4000)


def test_a_plans_total_under_its_number_of_instalments_is_no_items():
    plan = f"<p>Credit card</p><div><h3>12x com juros</h3>{row('Total', '$55.00')}</div>"
    assert verdict(checkout(SUBTOTAL, SHIPPING, TOTAL, before=plan)) == ["ambiguous_summary"]
