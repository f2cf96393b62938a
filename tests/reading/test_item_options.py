"""An item's options are read, so that an approval covers them. What the buyer wrote is not."""

import pytest

from support.pages import SAVED_AT, checkout, quote_of, read
from support.purchases import as_the_relay_reads
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.purchases.question import Question
from upay3food_domain.reading.quote import OrderQuote


def page(details, after=""):
    line = f"<ul><li><h3>1 × Veggie sub</h3><b>$35.00</b>{details}</li></ul>"
    return checkout(("Subtotal", "$35.00"), ("Total", "$35.00"), items="", before=line, after=after)


def options(details):
    quote = quote_of(page(details))
    assert quote["valid"]
    return quote["items"][0].get("options", [])


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ("<p>Bread: rye</p><p>Sauce: peanut</p>", ["Bread: rye", "Sauce: peanut"]),
        ("<dl><dt>Size:</dt><dd>12</dd><dt>Bread</dt><dd>rye</dd></dl>", ["Size: 12", "Bread: rye"]),
        ("<p><b>Size</b>: M</p>", ["Size: M"]),
        ("<p><span>Colour</span> <span>Blue</span></p>", ["Colour: Blue"]),
        ("<p>Blue / M</p>", ["Blue / M"]),
        ("<p class=item-variant>Large</p>", ["Large"]),
        ("<p>+ Bacon</p><p>Extras: onion, egg</p>", ["Bacon", "Extras: onion, egg"]),
        ("<ul><li>2x Pickle</li><li><b>3x</b> Olive</li></ul>", ["2x Pickle", "3x Olive"]),
        ("<ul><li><span>Cheese</span> <span>$2.00</span></li></ul>", ["Cheese"]),
        ("<select name=size><option>S<option selected>L</select>", ["L"]),
        (
            "<label><input type=checkbox checked> Toasted</label><label><input type=checkbox> Cut</label>",
            ["Toasted"],
        ),
    ],
)
def test_an_items_own_lines_are_its_options(details, expected):
    assert options(details) == expected


@pytest.mark.parametrize(
    "details",
    [
        "<p>Note: ring twice</p>",
        "<div><b>Gift message:</b><p>Happy birthday</p><p>Love: Ana</p></div>",
        "<p>Obs: sem cebola</p>",
        "<p class=item-note>Door: blue</p>",
        "<p class=restaurant-cart-item__obs>sem cebola</p>",
        "<p>leave it with the porter</p>",
        "<p>Deliver to: 5 Elm Street</p><p>Recipient: Ana</p><p>Contact: ana@example.com</p>",
        "<p>In stock: 3</p><p>Delivery: Tuesday</p><p>SKU: A-1</p><p>Qty: 1</p><button>Edit</button>",
    ],
)
def test_a_note_a_person_or_a_passing_fact_is_no_option(details):
    assert options(f"<p>Size: M</p>{details}") == ["Size: M"]


def test_an_option_that_changes_is_a_change_to_what_was_approved():
    def question(details):
        checked = read(page(details)).quote
        return as_the_relay_reads(Question("https://shop.example", checked.quote, checked.proof))

    approved = question("<p>Size: M</p><p>In stock: 3</p>")
    assert list(approved.changes_to(question("<p>Size: M</p><p>In stock: 2</p>"))) == []
    assert [change.what for change in approved.changes_to(question("<p>Size: L</p>"))] == ["options"]


def test_a_stored_cart_has_neither_options_nor_later_charges():
    checked = read(page("<p>Size: M</p>", after="<p>Renews at $35.00 a month</p>")).quote
    assert OrderQuote.from_dict(checked.to_dict()) == checked.quote
    times = {"started_at": SAVED_AT, "observed_at": SAVED_AT}
    cart = MarketObservation(id="1", observer_id="1", source="shop", merchant=None, quote=checked, **times)
    assert checked.quote.recurring
    assert cart.quote == read(page("")).quote
