import contextlib

import pytest
from hypothesis import given, strategies as st

from upay3food_domain.currencies import CODES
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
        ("CA$ 7", Money(700, "CAD")),
        ("E£24.50", Money(2450, "EGP")),
        ("39,90 zł", Money(3990, "PLN")),
        ("12 lei", Money(1200, "RON")),
        ("¥400", Money(400, "JPY")),
        ("￥1,400", Money(1400, "JPY")),
        ("400.00 JPY", Money(400, "JPY")),
        ("CLP 21.480", Money(21480, "CLP")),
        ("KWD 1.234", Money(1234, "KWD")),
        ("1.234,5 KWD", Money(1234500, "KWD")),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, money):
    assert Money.parse(typed) == money


def test_the_symbol_outranks_the_named_currency():
    assert Money.parse("5", currency="usd") == Money(500, "USD")
    assert Money.parse("R$ 5", currency="USD") == Money(500, "BRL")


def test_the_named_currency_settles_a_shared_sign():
    assert Money.parse("$5", currency="CAD") == Money(500, "CAD")
    assert Money.parse("¥5", currency="CNY") == Money(500, "CNY")
    assert Money.parse("5 kr", currency="ISK") == Money(5, "ISK")
    assert Money.parse("R 5", currency="ZAR") == Money(500, "ZAR")
    with pytest.raises(InvalidInput, match="DKK, ISK, NOK or SEK"):
        Money.parse("5 kr")


def test_a_fraction_of_the_minor_unit_is_refused():
    with pytest.raises(InvalidInput, match="JPY has no decimals"):
        Money.parse("¥400.50")


@pytest.mark.parametrize(
    ("money", "written"),
    [
        (Money(123456), "R$ 1.234,56"),
        (Money(-5, "USD"), "-$0.05"),
        (Money(123456, "EUR"), "€1,234.56"),
        (Money(100, "GBP"), "£1.00"),
        (Money(1250, "CAD"), "CAD 12.50"),
        (Money(400, "JPY"), "¥400"),
        (Money(21480, "CLP"), "CLP 21,480"),
        (Money(1050, "KWD"), "KWD 1.050"),
    ],
)
def test_money_is_written_with_its_own_decimals(money, written):
    assert str(money) == written


@pytest.mark.parametrize("typed", ["1.234", "1,234", "R$ 12.345", "KWD 1,234"])
def test_an_amount_that_could_mean_two_values_is_refused(typed):
    with pytest.raises(InvalidInput, match="two amounts"):
        Money.parse(typed)


@pytest.mark.parametrize(
    "typed",
    ["", "-5", "1e3", "1.2.3", "1,234,56", "32 98", "R$5€", "5,", "٣", "nan", "5m", "R 5", "1234.567"],
)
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


@given(st.integers(0, 10**12 - 1))
def test_what_is_written_reads_back_in_every_currency(cents):
    for currency in CODES:
        assert Money.parse(str(Money(cents, currency))) == Money(cents, currency)


@given(st.text() | st.text("0123456789.,R$ -"))
def test_any_text_gives_money_or_its_own_error(text):
    with contextlib.suppress(InvalidInput):
        assert Money.parse(text).cents >= 0
