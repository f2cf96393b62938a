"""Amounts in a page's text."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, seed, settings, strategies as st

from support.requirements import cases
from upay3food_domain.currencies import CODES
from upay3food_domain.money import Money
from upay3food_domain.reading.amounts.currency import currency_of
from upay3food_domain.reading.amounts.cutting import screen_of
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.text.visible import visible_text
from upay3food_domain.reading.words.lexicon import words_of


def screen(*texts, lang=""):
    root = Element("html", {"lang": lang})
    for text in texts:
        root.children.append(paragraph := Element("p", {}, root))
        paragraph.children.append(text)
    text = visible_text(Page(root, None, datetime.now(UTC)))
    return screen_of(text, words_of(text.origin.languages))


def amounts(*texts, lang=""):
    return [
        (piece.amount.mills, piece.amount.unit) for piece in screen(*texts, lang=lang).pieces if piece.amount
    ]


@seed(1)
@settings(deadline=None, database=None)
@given(st.integers(0, 10**11), st.sampled_from(sorted(CODES)))
def test_an_amount_reads_back_as_money_writes_it(cents, code):
    shown = screen(str(Money(cents, code)), lang="ja" if code == "JPY" else "")
    [amount] = [piece.amount for piece in shown.pieces]
    currency = currency_of(shown, [amount.unit])
    assert (currency.cents(amount.mills), currency.code) == (cents, code)


@pytest.mark.parametrize(
    ("text", "lang", "mills", "unit"),
    [
        ("Burger $12.00", "", 12_000, "$"),
        ("A partir deR$ 14,00", "", 14_000, "R$"),
        ("Size S $5", "", 5_000, "$"),
        ("29.10 €", "", 29_100, "€"),
        ("E£1,235.00", "", 1_235_000, "E£"),
        ("AR$117.438", "", 117_438_000, "AR$"),
        ("1 287,99 CAD $", "", 1_287_990, "CAD $"),
        ("CHF 1’234.50", "", 1_234_500, "CHF"),
        ("₹1,23,456.00", "", 123_456_000, "₹"),
        ("KWD 12.500", "", 12_500, "KWD"),
        ("€ 999,–", "", 999_000, "€"),
        ("Összesen 68 490 Ft", "hu", 68_490_000, "Ft"),
        ("4,300円", "ja", 4_300_000, "円"),
        ("١٢٩٫٠٠ ر.س.", "ar", 129_000, "ر.س."),
        ("Ƶ35.00", "", 35_000, "Ƶ"),
        ("£0.125", "", 125, "£"),
    ],
)
def test_an_amount_is_read_with_its_whole_sign(text, lang, mills, unit):
    assert amounts(text, lang=lang) == [(mills, unit)]


@pytest.mark.parametrize(("other", "mills"), [("$5.00", 1_234), ("$5,00", 1_234_000), ("$5", 1_234_000)])
def test_the_pages_other_amounts_say_what_a_mark_before_three_digits_is(other, mills):
    assert amounts("$1.234", other)[0] == (mills, "$")


@pytest.mark.parametrize(
    "text",
    ["R$ 28,0000", "R$ 1.23.4", "R$ " + "9" * 5000, "Coca-Cola 2 L", "Ladder, 12 Ft tall", "8.5", "10,50%"],
)
def test_a_malformed_number_or_a_measure_is_no_amount(text):
    assert amounts(text) == []


@seed(2)
@settings(max_examples=cases(300))
@given(st.lists(st.text("R$€US -−+.,0123456789x/a", max_size=12) | st.text(max_size=12), max_size=6))
def test_any_text_is_cut_into_pieces_without_losing_a_digit(texts):
    shown = screen(*texts)
    cut = [piece.text for piece in shown.pieces]
    assert [*filter(str.isdigit, "".join(cut))] == [*filter(str.isdigit, "".join(shown.text.texts))]
