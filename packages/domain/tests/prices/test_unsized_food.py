"""Food that is sold by name, by the piece or by its width, and bags that compare only line by line."""

from dataclasses import replace

import pytest

from support.prices import DAY, Buyer, item, menu, quote, shop
from upay3food_domain import OrderQuote, validate
from upay3food_domain.prices.products import product_of, product_on
from upay3food_domain.reading.quote import ItemLine

NORTE, SUL, LESTE = shop("Norte"), shop("Sul"), shop("Leste")


@pytest.fixture
def buyer():
    return Buyer()


def bag(*lines):
    items = tuple(ItemLine(*line) for line in lines)
    cents = sum(line.line_total_cents for line in items)
    return validate(OrderQuote("BRL", cents, total_cents=cents, items=items))


@pytest.mark.parametrize(
    ("ours", "theirs", "may_differ"),
    [
        ("X-Bacon", "x bacon", "portions"),
        ("X-Bacon", "Hambúrguer X-BACON", "portions"),
        ("Coca-Cola Lata", "Refrigerante Coca Cola lata", "portions"),
        ("Pastel de carne", "Pastel carne", "portions"),
        ("X-Bacon", "X-Salada", None),
        ("Suco de morango", "Sorvete de morango", None),
        ("Pastel de carne", "Pastel de queijo", None),
        ("Combinado 20 peças", "Sushi 22 pçs", "flavours"),
        ("Combinado 20 peças", "Combinado 40 peças", None),
        ("Hot Roll (10 unidades)", "Sashimi 10 unidades", None),
        ("Pizza 35cm", "Pizza de calabresa 36 cm", "flavours"),
        ("Pizza 35cm", "Pizza 25cm", None),
        ("Pizza 40cm", "2 pizzas 20cm", None),
        ("GRANDE 2 SABORES (8 PEDAÇOS)", "Pizza Grande | 8 Pedaços", "flavours"),
        ("MÉDIA (6 FATIAS)", "Pizza média", "flavours"),
        ("Frango frito (8 pedaços)", "Pizza grande", None),
    ],
)
def test_what_pairs_and_what_may_then_differ(buyer, ours, theirs, may_differ):
    buyer.checkout(SUL, quote(7378, theirs))
    found = buyer.checkout(NORTE, quote(8076, ours)).comparison
    assert (found.difference_cents, found.may_differ) == ((698, (may_differ,)) if may_differ else (None, ()))


@pytest.mark.parametrize(
    ("title", "field", "size"),
    [
        ("Frango grelhado", "500g", "500 g"),
        ("Coca-Cola", "Garrafa 2l", "2 L"),
        ("Cerveja 12 latas", "Lata 350ml", "4,2 L"),
        ("Açaí 300ml", "500g", "300 ml"),
        ("X-Tudo + Coca-Cola", "Lata 350ml", "None"),
        ("Batata", "Compra por peso", "None"),
    ],
)
def test_a_cards_size_field_speaks_where_its_title_does_not(title, field, size):
    assert str(product_on(item(title, 100, size_text=field)).size) == size


def test_a_pizza_twice_as_wide_is_four_times_the_pizza():
    assert [product_of(f"Pizza {cm}cm").size.unit_price(3142) for cm in (20, 40)] == [1000, 250]


def test_a_bag_that_cannot_be_compared_whole_is_compared_line_by_line(buyer):
    buyer.checkout(SUL, bag(("X-Bacon", 1, 100)), -2 * DAY)
    buyer.checkout(SUL, bag(("X Bacon", 2, 4400), ("Pudim", 1, 900)), -DAY)
    buyer.checkout(shop("Longe", "recife-pe"), bag(("X-Bacon", 1, 100)), -DAY)
    buyer.checkout(NORTE, bag(("X-Bacon", 1, 100)), -DAY)
    buyer.browses(LESTE, menu(("Guaraná 2L", 1400), ("X-Bacon", 2300)))
    buyer.browses(shop("Fechada"), menu(("X-Bacon", 100), ("Coca 2L", 100), ("Brigadeiro", 1), closed=True))
    report = buyer.checkout(NORTE, bag(("X-Bacon", 3, 7500), ("Coca-Cola 2L", 1, 1300), ("Brigadeiro", 1, 5)))
    assert (report.comparison.verdict, report.estimates) == ("no_comparables", ())
    assert [(one.title, one.merchant, one.difference_cents, one.approximate) for one in report.lines] == [
        ("X-Bacon", SUL, 300, True),
        ("Coca-Cola 2L", LESTE, -100, False),
    ]


@pytest.mark.parametrize(("cents", "tied", "saving"), [(2899, True, 0), (2000, False, 899), (3000, False, 0)])
def test_equal_totals_are_a_tie_and_the_cheapest_says_what_it_saves(buyer, cents, tied, saving):
    buyer.checkout(SUL, quote(2899))
    found = buyer.checkout(NORTE, quote(cents)).comparison
    assert (found.tied, found.saving_cents) == (tied, saving)


@pytest.mark.parametrize(("off_delivery", "food", "fees"), [(0, 1200, 599), (500, 1700, 99), (800, 1700, 99)])
def test_a_coupon_for_delivery_comes_off_the_fee_as_far_as_the_fee_goes(buyer, off_delivery, food, fees):
    seen = replace(
        quote(2000, delivery=500, service=99, discount=800).quote, delivery_discount_cents=off_delivery
    )
    split = buyer.checkout(NORTE, validate(seen)).breakdown
    assert (split.food_cents, split.fees_cents) == (food, fees)
