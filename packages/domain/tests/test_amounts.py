"""The parser of amounts in a page's text."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from upay3food_domain.money import Money
from upay3food_domain.reading.amounts import cut
from upay3food_domain.reading.page import Element


def amounts(text):
    return [
        (piece.amount.cents, piece.amount.currency)
        for piece in cut(text, Element("p", {}), 0)
        if piece.amount
    ]


@seed(1)
@settings(deadline=None, database=None)
@given(st.integers(0, 10**11), st.sampled_from(["BRL", "USD", "EUR", "GBP"]))
def test_an_amount_reads_back_as_its_buyers_write_it(cents, currency):
    assert amounts(f"Total: {Money(cents, currency)}.") == [(cents, currency)]


@pytest.mark.parametrize(
    "text", ["R$ 28,0000", "$1.234", "R$ 1,234", "R$ 1.23.4", "R$ " + "9" * 5000, "R$ ١٢"]
)
def test_a_malformed_number_is_no_amount(text):
    assert amounts(text) == []


@seed(2)
@settings(max_examples=300, deadline=None, database=None)
@given(st.text("R$€US -−+.,0123456789x/a", max_size=40) | st.text(max_size=40))
def test_any_text_is_cut_into_pieces_without_losing_a_digit(text):
    pieces = cut(text, Element("p", {}), 0)
    assert [c for piece in pieces for c in piece.text if c.isdigit()] == [c for c in text if c.isdigit()]
