"""What a shop's page and a past order's page say, besides a total."""

from datetime import datetime

import pytest

from support import saved_pages as pages
from support.pages import read


def menu_of(folder, prices=None, **parts):
    return read(pages.menu(folder, "Loja", prices or {"Pudim": 900}, **parts).read_bytes()).menu


@pytest.mark.parametrize(
    ("markup", "price", "former"),
    [
        ("<span>R$ 10,99<i>/un</i></span><span>R$ 9,49</span><div>A partir de 6 un.</div>", 1099, None),
        ("<div><span>R$ 5,00</span></div><div><span>R$ 9,00</span></div>", 500, None),
        (pages.reduced(4990, 6490), 4990, 6490),
        ("<s>R$ 64,90</s> <b>R$ 49,90</b>", 4990, 6490),
        ("De R$ 64,90 por R$ 49,90", 4990, 6490),
    ],
)
def test_only_a_price_that_is_struck_or_said_to_be_former_is_a_former_price(tmp_path, markup, price, former):
    (item,) = menu_of(tmp_path, {"Coca-Cola 2L": markup}).items
    assert (item.price_cents, item.original_price_cents) == (price, former)


def test_half_and_whole_portions_are_one_dish_from_the_lower_price():
    dish = "<li><h3>{}</h3><div><p><b>Meia</b> R$ 21,00</p><p><b>Inteira</b> R$ 40,00</p></div></li>".format
    items = read(f"<ul>{dish('Mandioca')}{dish('Polenta')}</ul>", "https://bar.example/cardapio").menu.items
    assert [(one.title, one.price_cents, one.from_price, one.original_price_cents) for one in items] == [
        ("Mandioca", 2100, True, None),
        ("Polenta", 2100, True, None),
    ]


def test_size_fields_are_read(tmp_path):
    market = """<a class="product-card-content"><span class="product-card__description">Cerveja</span>
        <span class="product-card__details">Lata 350ml</span><div>R$ 5,49</div></a>"""
    cards = pages.card("Frango", 2290, size="(500g)") + pages.card("Coca", 1290, size="(Garrafa 2l)") + market
    assert [one.size_text for one in menu_of(tmp_path, cards=cards).items] == [
        "500g",
        "Garrafa 2l",
        "Lata 350ml",
        None,
    ]


@pytest.mark.parametrize(
    ("above", "fee", "minutes"),
    [
        (pages.terms(), 499, (35, 45)),
        (pages.terms("Grátis"), 0, (35, 45)),
        (pages.terms("Grátis", "Retirada"), None, None),
        ("<p>Retirada grátis</p>", None, None),
        ("<p>Entrega em 30 a 40 minutos</p>", None, (30, 40)),
    ],
)
def test_the_fee_and_the_time_are_the_deliverys_and_never_a_pickups(tmp_path, above, fee, minutes):
    found = menu_of(tmp_path, above=above)
    assert (found.delivery_fee_cents, found.delivery_minutes) == (fee, minutes)


@pytest.mark.parametrize(
    ("above", "closed"),
    [
        ('<div class="merchant-banner__wrapper--has-status"><p>Fora da área</p></div>', True),
        ("<p>Loja fechada</p>", True),
        ("<p>Fechado às segundas</p>", False),
    ],
)
def test_a_shop_may_be_closed(tmp_path, above, closed):
    assert menu_of(tmp_path, above=above).closed == closed


@pytest.mark.parametrize(
    ("label", "off_delivery"), [("Cupom de entrega grátis", 500), ("Desconto no frete", 500), ("Cupom", 0)]
)
def test_a_discount_says_whether_it_is_off_the_delivery(tmp_path, label, off_delivery):
    html = pages.checkout(tmp_path, off_by=-500).read_text("utf-8")
    row = f"<div><span>{label}</span><span>- R$ 5,00</span></div>"
    found = read(html.replace("<div><span>Total", f"{row}<div><span>Total").encode()).quote
    assert (found.valid, found.discount_cents, found.quote.delivery_discount_cents) == (
        True,
        500,
        off_delivery,
    )


@pytest.mark.parametrize(
    ("parts", "placed_at", "cancelled"),
    [
        ({}, "2025-11-03 18:51", False),
        ({"status": "Pedido cancelado em 03/11/2025 às 19:10"}, "2025-11-03 18:51", True),
        ({"when": "31/02/2025 • 18:51"}, None, False),
    ],
)
def test_a_past_order_has_its_shop_its_own_date_and_its_status(tmp_path, parts, placed_at, cancelled):
    found = read(pages.past_order(tmp_path, **parts).read_bytes())
    assert (found.context, found.merchant.name, found.quote.total_cents) == ("PAST_ORDER", "Forno", 5799)
    assert found.past_order.placed_at == (placed_at and datetime.fromisoformat(placed_at))
    assert found.past_order.cancelled == cancelled
