"""The number that a confirmation gives its buyer."""

import pytest

from support.pages import page_of
from upay3food_domain.checkout.browser import Survey
from upay3food_domain.checkout.page_after_order import page_after_order


def number_in(markup):
    return page_after_order(page_of(f"<h1>Your order is confirmed</h1><p>{markup}</p>"), Survey()).number


@pytest.mark.parametrize(
    "label",
    [
        "Order reference:",
        "Referência do pedido:",
        "Référence de la commande :",
        "Bestell-Nr.:",
        "Bestellnummer:",
        "Bestelreferentie:",
        "Riferimento ordine:",
        "Codice dell'ordine:",
        "Numer zamówienia:",
    ],
)
def test_a_code_of_letters_is_the_number_where_the_page_calls_it_one(label):
    assert number_in(f"{label} <b>KHWLILZLL</b>") == "KHWLILZLL"


def test_a_number_may_stand_under_its_label():
    assert number_in("Número do pedido: <strong>18</strong> Data: 2 de janeiro") == "18"


@pytest.mark.parametrize("text", ["Order: CONFIRMED", "Order reference: pending", "Order total: 25.00"])
def test_other_words_and_amounts_are_no_number(text):
    assert number_in(text) is None
