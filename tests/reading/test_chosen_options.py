"""Whatever is chosen and has a price is in the total, or the total is not final."""

import pytest

from support.choices import CARD, OFFERED, SHIPPING, SUBTOTAL, TRANSFER, box, page, radios
from support.pages import checkout, page_of, quote_of, row, verdict
from upay3food_domain.reading.excerpt.markup import order_excerpt


@pytest.mark.parametrize(
    "control",
    [
        "<label><input type=radio name=a {checked}> {}</label><label><input type=radio name=a> No</label>",
        "<p><input type=checkbox id=a {checked}><label for=a>{}</label></p>",
        "<div role=radio aria-checked={true}><b>{}</b></div>",
        "<p><button role=switch aria-checked={true}><i></i></button><span>{}</span></p>",
        "<button aria-pressed={true}>{}</button>",
        "<button role=tab aria-selected={true}>{}</button>",
        "<button class='choice {selected}'>{}</button>",
        "<select><option>None</option><option {selected}>{}</option></select>",
    ],
)
@pytest.mark.parametrize("caption", ["Zzyzx $7.25", "Zzyzx (12%)"])
def test_any_control_with_any_words_counts_once_it_is_chosen(control, caption):
    chosen = page(control.format(caption, checked="checked", true="true", selected="selected"))
    assert verdict(chosen) == ["choice_not_counted"]
    assert verdict(page(control.format(caption, checked="", true="false", selected=""))) == OFFERED


@pytest.mark.parametrize(
    "choice",
    [
        radios("Shipping", "Express (up to 2 days) - $18.00", "Standard $5.00"),
        radios("Shipping", "Express $18.00, free over $100.00", "Standard $5.00"),
        radios("Shipping", "Standard $5.00, on Saturday +$3.00", "Economy $2.00"),
        radios("Shipping", "<b>Pick up in store</b> <b>Free</b>", "Standard $5.00"),
        radios("Shipping", "Collect from the shop", "Standard $5.00"),
        radios("Time", "Today 18:00–19:00 (extra $2.00)", "Tomorrow"),
        radios("Tip your courier", "$5.00", "$3.00"),
        radios("Tip", "15%", "20%"),
        radios("Payment", "Pix: 5% off", "Card"),
        radios("Payment", "Pay with Pix and save 5%", "Card"),
        radios("Payment", "Bank transfer (−$2.00)", "Card"),
        radios("Payment", "6x com juros de 2,99% a.m.", "Pix"),
        radios("Shipping", "Express $18.00 up to 2 days (instead of $5.00)", "Standard $5.00"),
        radios("Shipping", "Freight $35.00", "Standard $5.00"),
        "<label>Tip <input name=tip value=4.00></label>",
        "<label>Tip <input name=tip value=4></label>",
        box("Redeem my rewards: $3.00"),
        box("Text me updates ($0.50)"),
        box("Gift wrap $5.00"),
        box("Shipping protection $5.00"),
        box("Use my 300 points ($3.00 off)"),
        box("Two-year warranty for only $9.00"),
        box("Round up and donate $0.50"),
        box("Warranty for the notebook $35.00"),
        box("Insurance in 12x $3.25"),
        radios("Shipping", "Express $18.00 ($13.00 more than $5.00 standard)", "Standard $5.00"),
    ],
)
def test_a_chosen_price_that_no_row_has_ends_the_total(choice):
    assert verdict(page(choice)) == ["choice_not_counted"]


@pytest.mark.parametrize(
    ("choice", "added", "total"),
    [
        (box("Gift wrap $3.50"), ("Wrapping", "$3.50"), 4350),
        (box("Gift wrap, $1.50 an item"), ("Wrapping", "$3.00"), 4300),
        (radios("Tip", "10%", "20%"), ("Tip", "$3.50"), 4350),
        (radios("Payment", "Card (+3%)", "Cash"), ("Surcharge", "$1.20"), 4120),
        (radios("Payment", "PayPal (2.5% + $0.30)", "Cash"), ("Payment fee", "$1.30"), 4130),
        (radios("Payment", "Pix (5% off): $38.00", "Card"), ("Discount", "-$2.00"), 3800),
        (box("Use my gift card ($100.00)"), ("Gift card", "-$30.00"), 1000),
        (radios("Shipping", "Standard $6.00", "Express $12.00"), ("VAT 20%", "$8.00"), 4800),
        (radios("Shipping", "Standard $5.00", "Express $9.00"), ("Shipping discount", "-$5.00"), 3500),
    ],
)
def test_a_chosen_price_that_a_row_has_is_counted(choice, added, total):
    assert verdict(page(choice, added, total=f"${total / 100:.2f}")) == ("itemised", "USD", total)


@pytest.mark.parametrize(
    "choice",
    [
        radios("Shipping", "Standard, insured up to $100.00: $5.00", "Express $18.00"),
        radios("Shipping", "Standard $5.00 incl. 19% VAT", "Express $18.00"),
        radios("Parcel 1", "Post $2.00", "Van $9.00")
        + radios("Parcel 2", "Post $3.00", "Van $9.00", name="b"),
        radios("Payment", "Card <b>$0.00</b>", "Cash on delivery $2.00"),
        radios("Payment", "Card, 100% secure", "Cash"),
        radios("Payment", "Card: earn 2% cashback", "Cash"),
        radios("Payment", "Klarna: 4 interest-free payments of $10.00, 0% APR", "Cash"),
        radios("Payment", "Afterpay <b>$10.00</b> today", "Cash"),
        radios("Payment", "Card", "Klarna <p>Total with interest</p> <b>$44.00</b> <p>Late fee 5%</p>"),
        radios("Tip", "No tip", "$5.00"),
        radios("Payment", "Wallet (balance $120.00)", "Card"),
        radios("Bag", "Free paper bag", "Tote $5.00"),
        "<label>Tip <input name=tip value=0.00></label>",
        box("Notebook, $17.50"),
        box("Split it in 3x $13.33, no interest"),
        box("I agree to the terms, with a $25.00 fee if I cancel"),
        box("Email me news, and 10% off"),
        box("Join the club and get $5.00 off your next order"),
        box("Start my trial, then $9.99 a month"),
    ],
)
def test_what_is_counted_already_or_is_no_price_leaves_the_total(choice):
    assert verdict(page(choice)) == OFFERED


@pytest.mark.parametrize(("verb", "wanted"), [("will", ["fee_notice"]), ("may", OFFERED)])
def test_a_fee_that_is_promised_with_no_amount_ends_the_total(verb, wanted):
    assert verdict(page(f"<p>A card surcharge {verb} be added when you pay.</p>")) == wanted


def test_a_wrap_is_not_found_in_a_discount_of_the_same_amount():
    ticked_below = page("", ("Discount", "-$3.00"), total="$37.00", after=box("Gift wrap $3.00"))
    assert verdict(ticked_below) == ["choice_not_counted"]


def test_a_whole_price_in_a_lettered_sign_counts_too():
    def swiss(caption):
        rows = ("Subtotal", "CHF 35.00"), ("Shipping", "CHF 5.00"), ("Total", "CHF 40.00")
        return verdict(checkout(*rows, price="CHF 35.00", before=radios("Shipping", caption, "Other")))

    assert swiss("Express for CHF 18") == swiss("Express for 18 CHF") == ["choice_not_counted"]
    assert (
        swiss("Standard for CHF 5") == swiss("Standard, insured up to CHF 500") == ("itemised", "CHF", 4000)
    )


def test_a_box_in_an_items_line_is_counted_only_if_the_subtotal_shows_it():
    line = f"<ul><li>{row('1 × Lamp', '$35.00')}{box('Warranty +$9.00')}</li></ul>"
    assert verdict(page(line, items=""))[0] == "choice_not_counted"
    assert (
        verdict(checkout(("Subtotal", "$44.00"), SHIPPING, ("Total", "$49.00"), items="", before=line))[2]
        == 4900
    )


def test_a_size_on_a_products_page_is_no_part_of_the_bag_beside_it():
    product = f"<div>{radios('Size', 'Large $52.00', 'Small $48.00')}<button>Add to cart</button></div>"
    assert verdict(page(product, button="Checkout"))[2] == 4000


def test_an_excerpt_keeps_the_choice_that_ended_the_total():
    assert verdict(order_excerpt(page_of(page(box("Gift wrap $3.50"))))) == ["choice_not_counted"]


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (f"{CARD}<p>Cards carry a 2% fee.</p>", ["payment_fee"]),
        (f"{CARD}<p>A fee of <b>$1.50</b> applies to card payments.</p>", ["payment_fee"]),
        (f"{TRANSFER}<p>Cards carry a 2% fee.</p>", OFFERED),
        (f"{TRANSFER}<p>3% discount by bank transfer.</p>", ["choice_not_counted"]),
        (f"{CARD}<p>3% discount by bank transfer.</p>", OFFERED),
        (f"{CARD}<p>Your bank may charge a 3% fee on card payments.</p>", OFFERED),
        ("<p>A 12.5% service charge will be added to your bill.</p>", ["fee_notice"]),
        ("<p>Es wird eine Servicegebühr von 5 % erhoben.</p>", ["fee_notice"]),
        (f"{CARD}<p>If you pay by card, we add 2%.</p>", ["payment_fee"]),
        ("<p>Service (10%) not included. No cash.</p>", ["fee_notice"]),
        ("<p>8% sales tax is added when we ship.</p>", ["tax_notice"]),
        ("<p>A 15% restocking fee applies to returns.</p>", OFFERED),
        ("<p>A 10% service charge is included.</p>", OFFERED),
        ("<p>A $2.00 fee applies to orders under $10.00.</p>", OFFERED),
    ],
)
def test_a_sentence_adds_a_fee_unless_it_is_about_something_else(before, expected):
    assert verdict(page(before, lang="de-US" if "erhoben" in before else "en")) == expected


def test_an_announced_fee_that_has_its_row_is_counted():
    notice = "<p>A 10% service charge is added to every order.</p>"
    assert verdict(page(notice, ("Service", "$3.50"), total="$43.50"))[2] == 4350


def test_a_total_of_zero_is_one_only_if_something_is_ordered():
    zeros = ("Subtotal", "$0.00"), ("Total", "$0.00")
    assert verdict(checkout(*zeros, items="")) == ["empty_order", "no_items"]
    assert verdict(checkout(*zeros, price="$0.00")) == ("itemised", "USD", 0)


def test_an_estimated_total_waits_for_the_address_and_the_delivery():
    rows, field = (SUBTOTAL, SHIPPING, ("Estimated total", "$40.00")), "<input name=zip value='{}'>"
    assert verdict(checkout(*rows, before=field.format(""))) == ["address_empty"]
    assert verdict(checkout(*rows, before=field.format("94110"))) == OFFERED
    assert verdict(checkout(SUBTOTAL, ("Estimated total", "$35.00"), button="Checkout")) == [
        "delivery_notice"
    ]


def test_a_free_delivery_that_waits_for_an_address_is_not_final():
    rows = SUBTOTAL, ("Shipping", "Free"), ("Total", "$35.00")
    waiting = "<input name=zip value='{}'><p>Enter your address to see the shipping options.</p>"
    assert verdict(checkout(*rows, before=waiting.format(""))) == ["delivery_notice"]
    assert verdict(checkout(*rows, before=waiting.format("94110")))[2] == 3500


@pytest.mark.parametrize(
    ("markup", "said"),
    [
        ("<p>$40 today, then <b>$49</b> a month.</p>", "$40 today, then $49 a month."),
        (box("Start my trial, then $9.99/month"), "Start my trial, then $9.99/month"),
        ("<p>Your subscription renews automatically.</p>", "Your subscription renews automatically."),
        (box("I accept the terms: it renews at $9.00", ""), "I accept the terms: it renews at $9.00"),
        (box("Start my trial, then $9.99 a month", ""), None),
        ("<div><p>Plus is $5 a month</p><button>Start free trial</button></div>", None),
        ("<p>Or 4 monthly payments of $10.00</p>", None),
        ("<p>Members save $5.00 a month</p>", None),
        ("<p>Renew your wardrobe this spring</p>", None),
        ("<footer>Plus renews at $5.00 a month</footer>", None),
    ],
)
def test_a_later_charge_is_quoted_in_the_pages_words_and_leaves_todays_total(markup, said):
    quote = quote_of(page(markup))
    assert (quote.get("recurring"), quote["valid"]) == (said, True)
