import pytest

from support.pages import page_of
from upay3food_domain.checkout.page_text import amounts_in, normalised_amounts, visible_texts


def test_the_visible_texts_are_in_order_with_a_buttons_caption_and_nothing_typed_or_hidden():
    markup = "<p>One  <b>two</b></p><p hidden>no</p><input value=typed><input type=submit value=Pay>"
    assert list(visible_texts(page_of(markup).root)) == ["One", "two", "Pay"]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("Total R$ 1.234,56", ("R$ 1.234,56",)),
        ("$29 a month, then $29", ("$ 29",)),
        ("Summe 12,50 €", ("12,50 €",)),
        ("USD 40", ("USD 40",)),
        ("合計 ¥1,200", ("¥ 1,200",)),
        ("Jumla 35.00", ("35.00",)),
        ("$\n19.\n99", ("$ 19.99",)),
        ("2 items, 10% off, at 12:30 on 25/12/2026", ()),
        ("25.12.2026, v1.20", ()),
    ],
)
def test_an_amount_has_cents_or_a_currencys_sign(text, amounts):
    assert amounts_in(text) == amounts


def test_an_amounts_figure_does_not_depend_on_its_spelling_and_zero_has_none():
    assert normalised_amounts(["$ 29", "29.00", "29,00 €", "R$ 0,00"]) == {"2900"}
    assert normalised_amounts(["R$ 1.234,56", "$ 1,234.56", "$ 1,234"]) == {"123456", "123400"}
