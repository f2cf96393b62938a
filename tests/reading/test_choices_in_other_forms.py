"""A choice counts however its price is written and however it is marked."""

import pytest

from support.choices import CARD, OFFERED, TRANSFER, box, page, radios
from support.pages import checkout, page_of, verdict
from upay3food_domain.reading.excerpt.markup import order_excerpt


@pytest.mark.parametrize(
    "caption",
    ["Wrap +3.50", "Wrap (3.50)", "Wrap - 3.50 each", "Insurance +4", "Gift bag 99p", "Donate 2 dollars"],
)
def test_a_ticked_price_needs_no_currency_sign(caption):
    assert verdict(page(box(caption))) == ["choice_not_counted"]
    assert verdict(page(box(caption, ""))) == OFFERED


def test_a_price_with_no_sign_is_found_in_its_row():
    assert verdict(page(box("Wrap +3.50"), ("Wrapping", "$3.50"), total="$43.50"))[2] == 4350


@pytest.mark.parametrize(
    "choice",
    [
        radios("Size", "10.50 oz", "8 oz"),
        radios("Slot", "10.00–12.00", "12.00–14.00"),
        radios("Slot", "Today at 18.30", "Tomorrow"),
        radios("Shop", "Main St (1.25 mi)", "Elm St"),
        radios("Bar", "70% cocoa", "85% cocoa"),
        "<select><option selected>United Kingdom (+44)</option></select>",
    ],
)
def test_other_numbers_are_no_prices(choice):
    assert verdict(page(choice)) == OFFERED


@pytest.mark.parametrize(
    ("tag", "mark"),
    [
        ("button", "class='tip active'"),
        ("button", "data-state=on"),
        ("button", "aria-current=true"),
        ("div", "class='chip chip--selected'"),
    ],
)
def test_the_marked_one_in_a_row_of_priced_boxes_is_chosen(tag, mark):
    tips = f"<div><h3>Tip</h3><{tag}>$2.00</{tag}><{tag} {{}}>$4.00</{tag}></div>"
    assert verdict(page(tips.format(mark))) == ["choice_not_counted"]
    assert verdict(page(tips.format(""))) == OFFERED
    assert verdict(page(tips.format(mark), ("Tip", "$4.00"), total="$44.00"))[2] == 4400


def test_an_excerpt_keeps_the_marked_box():
    tips = "<div><button>$2.00</button><button data-state=on>$4.00</button></div>"
    assert verdict(order_excerpt(page_of(page(tips)))) == ["choice_not_counted"]


def test_a_carousels_active_slide_is_no_choice():
    assert (
        verdict(page("<div><div class='slide active'>Vase $9.00</div><div>Rug $70.00</div></div>")) == OFFERED
    )


@pytest.mark.parametrize("field", ["Gorjeta <input name=v value={}>", "Donation $<input name=v value={}.00>"])
def test_a_typed_tip_is_known_by_its_label(field):
    assert verdict(page(f"<label>{field.format(6)}</label>")) == ["choice_not_counted"]
    assert verdict(page(f"<label>{field.format(0)}</label>")) == OFFERED


@pytest.mark.parametrize(
    "slider",
    [
        "<label>Tip <input type=range name=v value={}></label>",
        "<input type=range aria-label='Tip for the driver' value={}>",
        "<h3>Add a tip</h3><div><span role=slider aria-valuenow={}></span></div>",
    ],
)
def test_a_tip_may_be_set_with_a_slider(slider):
    assert verdict(page(slider.format(4))) == ["choice_not_counted"]
    assert verdict(page(slider.format(0))) == OFFERED
    assert verdict(page(slider.format(4), ("Tip", "$4.00"), total="$44.00"))[2] == 4400


@pytest.mark.parametrize(("name", "place"), [("Gift wrap", "before"), ("Chopsticks", "after")])
def test_an_extra_may_be_bought_by_its_quantity(name, place):
    def with_extra(quantity, *rows, button="", **parts):
        extra = (
            f"<div><span>{name}</span> <b>$1.50</b> <input type=number name=n value={quantity}>{button}</div>"
        )
        return page("", *rows, **parts) + extra if place == "after" else page(extra, *rows, **parts)

    assert verdict(with_extra(2)) == ["choice_not_counted"]
    assert verdict(with_extra(0)) == OFFERED
    assert verdict(with_extra(2, (name, "$3.00"), total="$43.00"))[2] == 4300
    assert verdict(with_extra(1, button="<button>Add to cart</button>"))[2] == 4000


@pytest.mark.parametrize(
    ("choices", "added", "total"),
    [
        (radios("Tip", "$3.00", "$2.00"), ("Service fee", "$3.00"), "$43.00"),
        (box("Gift wrap $3.00"), ("Discount", "-$3.00"), "$37.00"),
        (box("Gift wrap $3.00") + box("Insurance $3.00"), ("Gift wrap", "$3.00"), "$43.00"),
    ],
)
def test_a_row_of_another_kind_does_not_stand_for_a_choice(choices, added, total):
    assert verdict(page(choices, added, total=total)) == ["choice_not_counted"]


def test_a_delivery_row_that_names_an_option_not_chosen_is_stale():
    rows = ("Subtotal", "$35.00"), ("Shipping (Standard)", "$5.00"), ("Total", "$40.00")
    assert verdict(checkout(*rows, before=radios("Speed", "Express", "Standard"))) == ["choice_not_counted"]
    assert verdict(checkout(*rows, before=radios("Speed", "Standard", "Express"))) == OFFERED


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (radios("Pagamento", "Pix (ganhe 5% off)", "Cartão"), ["choice_not_counted"]),
        (radios("Pagamento", "Pix: economize $2.00", "Cartão"), ["choice_not_counted"]),
        (radios("Pagamento", "Pix (ganhe 5% de desconto na próxima compra)", "Cartão"), OFFERED),
        (f"{CARD}<p>Credit card payments cost 2% extra.</p>", ["payment_fee"]),
        (f"{TRANSFER}<p>Credit card payments cost 2% extra.</p>", OFFERED),
        ("<p>Plus $1.50 booking fee</p>", ["fee_notice"]),
        ("<p>A bottle deposit of $0.60 will be added.</p>", ["fee_notice"]),
        ("<p>Tax of 8% not included.</p>", ["tax_notice"]),
    ],
)
def test_a_discount_or_a_fee_in_other_words_counts(before, expected):
    assert verdict(page(before)) == expected


@pytest.mark.parametrize(
    "shown",
    [
        "<div role=combobox>Post {}</div>",
        "<div><b>Shipping method</b><p>Post {}</p><a href=#>Change</a></div>",
    ],
)
def test_a_choice_that_is_only_shown_counts_too(shown):
    assert verdict(page(shown.format("$18.00"))) == ["choice_not_counted"]
    assert verdict(page(shown.format("$5.00"))) == OFFERED


def test_a_full_stop_after_a_fee_does_not_join_it_to_the_next_number():
    assert verdict(page("<p>We add a packing fee of $2.00.</p><p>2 days to deliver</p>")) == ["fee_notice"]
