"""The number that a confirmation gives its buyer."""

import pytest

from support.pages import checkout, page_of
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


def after(markup):
    return page_after_order(page_of(markup, "https://shop.example/done"), Survey())


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Pedido nº 1001", "1001"),
        ("Your order number is <b>100001</b>.", "100001"),
        ("Order #7", "7"),
        ("Número do pedido: <b>97</b> Data: hoje", "97"),
        ("<dt>Número do pedido:</dt><dd>BR-2291-01</dd>", "BR-2291-01"),
        ("Bestellnummer: 000000123", "000000123"),
        ("ORDER CONFIRMED", None),
        ("Pedido: 2 itens", None),
        ("Order 25/12/2026", None),
        ("Pedido 132,98", None),
        ("Your order is confirmed", None),
        ("<p hidden>Order 1001</p>", None),
    ],
)
def test_the_orders_number_is_what_follows_its_name(text, number):
    assert after(f"<body><h1>Obrigado</h1>{text}</body>").number == number


def test_a_confirmation_confirms_and_a_checkout_does_not():
    assert after("<h1>Pedido confirmado</h1><p>Pedido nº 7001</p>").confirms
    assert not after(checkout(("Subtotal", "$35.00"), ("Total", "$35.00"))).confirms
