import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money


@pytest.mark.parametrize(
    ("typed", "money"),
    [
        ("32,98", Money(3298)),
        ("32.98", Money(3298)),
        ("50", Money(5000)),
        ("12,9", Money(1290)),
        ("1234,56", Money(123456)),
        (" r$\u00a01.234,56 ", Money(123456)),
        ("1.234.567", Money(123456700)),
        ("$1,234.56", Money(123456, "USD")),
        ("12,50 €", Money(1250, "EUR")),
        ("usd 7", Money(700, "USD")),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, money):
    assert Money.parse(typed) == money


def test_the_symbol_outranks_the_named_currency():
    assert Money.parse("5", currency="usd") == Money(500, "USD")
    assert Money.parse("R$ 5", currency="USD") == Money(500, "BRL")


@pytest.mark.parametrize("typed", ["1.234", "1,234", "R$ 12.345"])
def test_an_amount_that_could_mean_two_values_is_refused(typed):
    with pytest.raises(InvalidInput, match="two amounts"):
        Money.parse(typed)


@pytest.mark.parametrize("typed", ["", "-5", "1e3", "1.2.3", "1,234,56", "32 98", "R$5€", "5,", "٣", "nan"])
def test_what_is_not_an_amount_is_refused(typed):
    with pytest.raises(InvalidInput, match="not an amount"):
        Money.parse(typed)


def test_a_card_number_typed_as_an_amount_is_not_repeated():
    with pytest.raises(InvalidInput) as refusal:
        Money.parse("4242424242424242")
    assert "4242" not in str(refusal.value)


@pytest.mark.parametrize("cents", [32.98, "3298", True])
def test_cents_are_never_anything_but_an_integer(cents):
    with pytest.raises(InvalidInput, match="integer"):
        Money(cents)


@given(st.integers(0, 10**13), st.sampled_from(["BRL", "USD", "EUR", "GBP", "CAD"]))
def test_what_is_written_reads_back(cents, currency):
    assert Money.parse(str(Money(cents, currency))) == Money(cents, currency)


@given(st.text() | st.text("0123456789.,R$ -"))
def test_any_text_gives_money_or_its_own_error(text):
    with contextlib.suppress(InvalidInput):
        assert Money.parse(text).cents >= 0
