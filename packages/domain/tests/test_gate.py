"""The validity gate, on quotes built from plain dicts."""

import pytest

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.reading.gate import ValidQuote, validate
from upay3food_domain.reading.quote import OrderQuote, Reason

PLAIN = {
    "currency": "BRL",
    "subtotal_cents": 3199,
    "delivery_fee_cents": 500,
    "service_fee_cents": 99,
    "other_fees_cents": 200,
    "discount_cents": 700,
    "total_cents": 3298,
    "items": [{"title": "Açaí 700ml", "quantity": 1, "line_total_cents": 3199}],
}


def checked(**changes):
    return validate(OrderQuote.from_dict(PLAIN | changes))


def test_a_quote_that_adds_up_is_valid_and_survives_a_dict():
    assert checked().total == Money(3298, "BRL")
    assert validate(OrderQuote.from_dict(checked().to_dict())) == checked()


@pytest.mark.parametrize(
    ("changes", "reasons"),
    [
        ({"total_cents": 3299, "valid": True}, ["total_mismatch"]),
        ({"subtotal_cents": 3200, "total_cents": 3299}, ["items_mismatch"]),
        ({"items": []}, ["no_items"]),
        ({"total_cents": None}, ["no_total"]),
        ({"subtotal_cents": None}, ["no_subtotal"]),
        ({"delivery_fee_cents": None}, ["amount_unknown"]),
        ({"other_fees_cents": None}, ["amount_unknown"]),
        ({"discount_cents": -700, "total_cents": 4698}, ["negative_amount"]),
    ],
)
def test_a_quote_that_does_not_hold_has_its_reasons(changes, reasons):
    assert checked(**changes).to_dict()["reasons"] == reasons
    with pytest.raises(InvalidInput, match=reasons[0]):
        ValidQuote(checked(**changes).quote)


def test_a_doubt_from_the_page_survives_a_dict():
    doubted = checked(doubts=[{"code": "mixed_currencies", "currencies": ["BRL", "USD"]}])
    again = validate(OrderQuote.from_dict(doubted.to_dict()))
    assert again.reasons == (Reason("mixed_currencies", {"currencies": ["BRL", "USD"]}),)


@pytest.mark.parametrize("key", PLAIN)
def test_a_missing_key_is_named(key):
    with pytest.raises(InvalidInput, match=f"{key} is missing"):
        OrderQuote.from_dict({name: value for name, value in PLAIN.items() if name != key})


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"total_cents": 32.98}, "total_cents must be an integer, not float"),
        ({"discount_cents": True}, "discount_cents must be an integer"),
        ({"currency": "reais"}, "currency"),
        ({"items": [{"title": "Açaí", "quantity": 0, "line_total_cents": 1}]}, r"items\[0\].quantity"),
        ({"other_fees": [{"label": "Gorjeta", "cents": 1}]}, "other_fees_cents must be the sum"),
    ],
)
def test_a_wrong_value_is_named(changes, named):
    with pytest.raises(InvalidInput, match=named):
        checked(**changes)
