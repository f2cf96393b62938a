"""Whole checkouts of other shops: our own pages in the platforms' manner, and real ones where present."""

import json

import pytest

from support.pages import fixture, lines_of, quote_of, read
from support.requirements import outside_data

FIGURES = ("subtotal_cents", "delivery_fee_cents", "other_fees_cents", "discount_cents", "total_cents")


@pytest.mark.parametrize(
    ("name", "context", "currency", "figures", "lines"),
    [
        (
            "grid-of-roles",
            "CHECKOUT",
            "CAD",
            (9000, 490, 550, 900, 9140),
            [("Trail Sock", 2, 2600), ("Camp Kettle", 1, 6400)],
        ),
        (
            "totals-before-items",
            "CHECKOUT",
            "USD",
            (10500, 1500, 825, 1000, 11825),
            [("Harbor Hoodie", 2, 7000), ("Canvas Tote", 1, 3500)],
        ),
        (
            "cart-table-and-mini-cart",
            "CART",
            "BRL",
            (25990, 1800, 0, 2599, 25191),
            [("Panela de Ferro 24cm", 2, 24000), ("Colher de Pau", 1, 1990)],
        ),
        (
            "cart-with-carriers",
            "CART",
            "BRL",
            (13500, 1720, 0, 1350, 13870),
            [("Café em Grãos 1kg", 2, 11000), ("Coador de Pano", 1, 2500)],
        ),
        (
            "blocks-with-screen-reader-text",
            "CHECKOUT",
            "GBP",
            (4200, 500, 0, 0, 4700),
            [("Linen Napkin", 3, 4200)],
        ),
        (
            "one-table",
            "CHECKOUT",
            "USD",
            (7000, 500, 900, 0, 8400),
            [("Brass Hinge 12X14", 2, 4000), ("3 Drawer Pulls", 1, 3000)],
        ),
        (
            "utility-classes",
            "CHECKOUT",
            "BRL",
            (11000, 1200, 0, 0, 12200),
            [("Caneca Azul", 2, 6000), ("Prato Fundo", 1, 5000)],
        ),
    ],
)
def test_an_ordinary_checkout_validates_with_its_items(name, context, currency, figures, lines):
    reading = read(fixture(name), "https://www.shop.example/")
    quote = reading.quote.to_dict()
    assert (tuple(quote[key] for key in FIGURES), lines_of(quote)) == (figures, lines)
    assert (quote["valid"], quote["currency"], reading.context) == (True, currency, context)
    assert (reading.source, reading.merchant.id) == ("shop.example", "shop.example")


def test_no_real_checkout_is_wrong_and_valid_and_each_gets_its_verdict():
    listing = outside_data("checkouts/expected.jsonl")
    cases = [json.loads(line) for line in listing.read_text(encoding="utf-8").splitlines()]
    assert cases
    for case in cases:
        quote = quote_of((listing.parent / case["file"]).read_bytes())
        assert case["expect"] in ("either", "valid" if quote["valid"] else "refuse"), case["file"]
        assert (quote["total_cents"], lines_of(quote)) == (case["total_cents"], lines_of(case)), case["file"]
