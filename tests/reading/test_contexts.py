"""Where the buyer is, at which shop, and what its menu offers."""

import json
import re

import pytest

from support.pages import fixture, order, read, row
from support.requirements import outside_data
from upay3food_domain.reading.page_reading import Merchant

SHOP_ID = "7c1f0a52-3b6e-4d19-9a84-5e2d6f0b1c37"
SHOP = Merchant(SHOP_ID, "Açaí da Praça", "sao-paulo-sp")
CONTEXTS = {
    "search": "SEARCH_RESULTS",
    "restaurant": "RESTAURANT",
    "dish": "PRODUCT",
    "bag": "CART",
    "checkout": "CHECKOUT",
    "pix": "PIX_PAYMENT",
    "confirmation": "ORDER_CONFIRMATION",
    "unknown": "UNKNOWN",
}


def without_url(markup):
    return re.sub(r"<!-- saved from.*?-->", "", markup)


def without_classes(markup):
    markup = re.sub(r'<span class="[\w-]+original">(.*?)</span>', r"<s>\1</s>", markup)
    return re.sub(r' class="[^"]*"', "", markup)


def without_links(markup):
    return re.sub(r' href="[^"]*"', "", markup)


STRIPPED = {
    "whole": lambda markup: markup,
    "no URL": without_url,
    "no classes": without_classes,
    "labels alone": lambda markup: without_links(without_classes(without_url(markup))),
}


@pytest.mark.parametrize("stripped", STRIPPED)
@pytest.mark.parametrize("name", CONTEXTS)
def test_each_context_is_known_with_or_without_the_url_and_the_class_names(name, stripped):
    reading = read(STRIPPED[stripped](fixture(name)))
    assert reading.context == CONTEXTS[name]
    assert bool(reading.signals) == (name != "unknown")
    assert (reading.quote is not None) == (name in ("bag", "checkout"))
    if reading.quote:
        assert (reading.quote.valid, reading.quote.total_cents, reading.merchant.name) == (
            True,
            3298,
            SHOP.name,
        )
        assert [(item.title, item.quantity) for item in reading.quote.items] == [("Açaí 700ml", 1)]


def test_the_signals_name_what_fired():
    assert read(fixture("checkout")).signals == ("url:/pedido/finalizar", "label:fazer pedido")


@pytest.mark.parametrize(
    ("path", "context"),
    [("/busca?q=acai", "SEARCH_RESULTS"), ("/restaurantes", "SEARCH_RESULTS"), ("/pedidos", "UNKNOWN"),
     (f"/delivery/sao-paulo-sp/loja/{SHOP_ID}", "RESTAURANT"),
     (f"/delivery/sao-paulo-sp/loja/{SHOP_ID}?item=1", "PRODUCT"),
     ("/pedido/finalizar", "CHECKOUT"), ("/pedidos/aguardando-pagamento/1", "PIX_PAYMENT"),
     ("/pedido/1/acompanhar", "ORDER_CONFIRMATION")],
)  # fmt: skip
def test_the_url_alone_hints_the_context(path, context):
    assert read("<p>Carregando</p>", "https://www.ifood.com.br" + path).context == context


def test_a_past_order_is_no_cart():
    past = read("<h1>Pedido realizado</h1>" + order(), f"https://www.ifood.com.br/pedido/{SHOP_ID}")
    assert (past.context, past.quote.valid) == ("PAST_ORDER", True)


def test_off_ifood_the_merchant_is_the_host_whatever_the_page_links_to():
    link = f'<a href="https://www.ifood.com.br/delivery/santos-sp/lua/{SHOP_ID}">Peça pelo iFood</a>'
    assert read(order() + link, "https://www.lua.example/cart").merchant == Merchant(
        "lua.example", "lua.example"
    )


def test_a_closed_bag_leaves_the_shops_page():
    reading = read(fixture("bag").replace(' drawer__content--after-open"', '"'))
    assert (reading.context, reading.quote) == ("RESTAURANT", None)


def test_pix_as_a_way_to_pay_is_not_the_pix_page():
    assert read(order() + "<p>Pix copia e cola</p><button>Fazer pedido</button>").context == "CHECKOUT"


def test_the_pix_code_is_read_as_written_and_never_shown_in_a_repr():
    reading = read(fixture("pix").replace("ACAI DA PRACA", "ACAI  E PRACA"))
    assert re.fullmatch(r"00020101.*ACAI  E PRACA.*6304[0-9A-F]{4}", reading.pix_code)
    assert "000201" not in repr(reading)


def test_a_checkout_names_its_shop_by_link_and_else_by_name():
    assert read(fixture("bag")).merchant == read(fixture("checkout-coupon")).merchant == SHOP
    assert read(fixture("checkout")).merchant == Merchant("name:acai da praca", SHOP.name)


@pytest.mark.parametrize("stripped", [str, without_links])
def test_a_bag_over_another_shops_page_is_its_own_shops(stripped):
    markup = fixture("bag").replace('__title">Açaí da Praça</h1>', '__title">Pizzaria Lua</h1>')
    reading = read(
        stripped(markup), "https://www.ifood.com.br/delivery/santos-sp/lua/" + SHOP_ID.replace("7", "8")
    )
    assert (reading.merchant.name, reading.menu) == (SHOP.name, None)
    assert reading.merchant.id == (SHOP_ID if stripped is str else "name:acai da praca")


@pytest.mark.parametrize("stripped", STRIPPED)
def test_a_menu_lists_each_item_once_with_its_current_and_former_price(stripped):
    reading = read(STRIPPED[stripped](fixture("restaurant")))
    assert [
        (item.title, item.price_cents, item.original_price_cents, item.from_price)
        for item in reading.menu.items
    ] == [
        ("Açaí 700ml", 3199, 3690, False),
        ("Açaí 500ml", 2290, 2500, False),
        ("Açaí 300ml", 1400, None, True),
        ("Açaí 500ml", 2650, None, False),
        ("Pote de Açaí 2L", 6400, None, False),
    ]
    assert (reading.menu.delivery_fee_cents, reading.menu.minimum_order_cents) == (690, 2000)
    assert reading.merchant.name == SHOP.name


def test_a_card_keeps_its_link_its_section_and_whether_it_is_sold_out():
    items = read(fixture("restaurant")).menu.items
    assert [item.sold_out for item in items] == [False, False, False, False, True]
    assert items[0].url.endswith(f"acai-da-praca---centro/{SHOP_ID}?prato={items[0].id}")
    assert (items[0].section, items[0].details) == ("Copos a partir de R$ 14,00", "Com granola e banana")


@pytest.mark.parametrize(
    ("fee", "cents"), [(row("Entrega", "Grátis"), 0), ("<p>Entrega grátis</p>", 0), ("", None)]
)
def test_a_delivery_fee_is_known_only_when_the_page_shows_it(fee, cents):
    assert read(re.sub(r"<div><span>Entrega.*", fee, fixture("restaurant"))).menu.delivery_fee_cents == cents


@pytest.mark.parametrize("stripped", STRIPPED)
def test_the_open_dish_is_the_menus_item(stripped):
    reading = read(STRIPPED[stripped](fixture("dish")))
    assert (reading.dish.title, reading.dish.price_cents, reading.dish.original_price_cents) == (
        "Açaí 500ml",
        2290,
        2500,
    )
    assert reading.dish.id == reading.menu.items[1].id


def test_the_real_menu_has_its_thirteen_items_and_no_quote():
    expected = json.loads(outside_data("ifood-menu.expected.json").read_text(encoding="utf-8"))
    reading = read(outside_data("ifood-menu.html").read_bytes())
    assert (reading.context, reading.merchant.name, reading.quote) == (
        "RESTAURANT",
        expected["merchant"],
        None,
    )
    assert (reading.url, reading.menu.minimum_order_cents) == (
        expected["url"],
        expected["minimum_order_cents"],
    )
    assert len(reading.menu.items) == 13
    assert {
        (item.id, item.title, item.price_cents, item.original_price_cents) for item in reading.menu.items
    } == {
        (card["item_id"], card["title"], card["price_cents"], card["original_cents"])
        for card in expected["cards"]
    }
