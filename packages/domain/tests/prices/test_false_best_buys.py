"""What is called the cheapest can be ordered, is the same thing, and is at another shop."""

from dataclasses import replace

import pytest

from support.pages import order, read, row
from support.prices import DAY, Buyer, item, menu, page, quote, shop
from support.requirements import outside_data
from upay3food_domain import MarketObservation, validate
from upay3food_domain.prices.search.cities import city_name

NORTE, SUL = shop("Açaí Norte"), shop("Açaí Sul")


def market(buyer, title, price):
    cards = f"<li><h3>{title}</h3>{price}</li><li><h3>Arroz 5kg</h3><span>R$ 25,00</span></li>"
    return buyer.sees(
        read(f"<h1>Mercado</h1><h2>Cardápio</h2><ul>{cards}</ul>", "https://mercado.example/"), imported=True
    )


@pytest.mark.parametrize(
    ("title", "price", "each", "a_kilo"),
    [
        ("Frango aprox. 2,5kg", "<span>R$ 12,90/kg</span>", 3225, 1290),
        ("Frango aprox. 2,5kg", "<span>R$ 12,90 o quilo</span>", 3225, 1290),
        ("Frango aprox. 2,5kg", "<b>R$ 12,90</b><small>Kg</small>", 3225, 1290),
        ("Frango aprox. 2,5kg", "<span>Preço por kg: R$ 12,90</span>", 3225, 1290),
        ("Frango aprox. 2,5kg", "<span>De R$ 15,90/kg por R$ 12,90/kg</span>", 3225, 1290),
        ("Frango aprox. 2,5kg", "<span>R$ 1,29 / 100 g</span>", 3225, 1290),
        ("Frango 350g", "<span>R$ 12,99 por kg</span>", 455, 1299),
        ("Frango inteiro", "<span>R$ 12,90/kg</span>", 1290, 1290),
        ("Frango 300g", "<span>R$ 59,90/kg</span><span>R$ 17,97</span>", 1797, 5990),
        ("Frango 300g", "<span>R$ 17,97</span><span>(R$ 59,90 a cada 1 kg)</span>", 1797, 5990),
        ("Frango 500g", "<span>R$ 10,00</span><span>500g</span>", 1000, 2000),
    ],
)
def test_a_price_by_weight_is_not_the_items(title, price, each, a_kilo):
    report = market(buyer := Buyer(), title, price)
    (ranked,) = next(group.items for group in report.ranking.groups if group.label == "Frango")
    (offer,) = buyer.book.best("frango por quilo").offers
    assert {(one.price_cents, one.unit_price_cents) for one in (ranked, offer)} == {(each, a_kilo)}
    listed = report.to_dict()["menu"][0]
    assert (listed["price_cents"], listed["from_price"]) == (each, False)
    assert listed["original_price_cents"] == (3975 if "De " in price else None)


def test_the_cheapest_chicken_of_a_market_by_weight():
    (buyer := Buyer()).sees(
        read(outside_data("market-by-weight.html").read_bytes(), "https://m.example/"), imported=True
    )
    offers = buyer.book.best("frango por quilo").offers
    assert [(one.unit_price_cents, one.price_cents) for one in offers[:3]] == [
        (1100, 1100),
        (1290, 3225),
        (1350, 2025),
    ]


@pytest.mark.parametrize("here", [NORTE, None])
def test_her_own_order_with_a_coupon_is_no_rival(here):
    buyer = Buyer()
    buyer.checkout(here, quote(3000, discount=500))
    buyer.confirms(1)
    alone = buyer.checkout(here, quote(3000), DAY)
    assert alone.comparison.verdict == "no_comparables"
    if here:
        assert (alone.history.previous.total_cents, alone.history.previous.used_coupon) == (2500, True)
    buyer.checkout(SUL, quote(3100, "Copo de Açaí 500ml"), DAY + 1)
    found = buyer.checkout(here, quote(3000), DAY + 2).comparison
    assert (found.verdict, found.count, found.saving_cents) == ("cheapest", 1, 100)


@pytest.mark.parametrize("said_by", ["bag", "menu"])
def test_a_bag_under_the_minimum_cannot_be_ordered_and_is_no_rival_until_it_is_ordered(said_by):
    buyer = Buyer()
    buyer.checkout(SUL, quote(2500))
    if said_by == "menu":
        buyer.browses(NORTE, menu(("Pastel", 900), minimum=2000))
    said = 2000 if said_by == "bag" else None
    small = buyer.sees(page("CART", NORTE, 1, quote=quote(1190, delivery=900), minimum_order_cents=said))
    assert (small.comparison.verdict, small.comparison.top_up_cents) == ("under_minimum", 810)
    assert MarketObservation.from_dict(small.observation.to_dict()) == small.observation
    assert buyer.checkout(SUL, quote(2500), 2).comparison.count == 0
    buyer.checkout(NORTE, quote(1190, delivery=900), 3)
    assert buyer.checkout(SUL, quote(2500), 4).comparison.difference_cents == 410


@pytest.mark.parametrize(
    ("notice", "minimum"),
    [
        ("<p>O pedido mínimo para essa loja é de R$ 50,00, não inclusa a taxa de entrega.</p>", 5000),
        (row("Pedido mínimo", "R$ 50,00"), 5000),
        ("<p>Pedido mínimo de R$ 50,00 para frete grátis</p>", None),
        ("<p><b>Cupom BEMVINDO</b><span>Pedido mínimo R$ 50,00</span></p>", None),
        (row("Taxa de pedido mínimo", "R$ 50,00"), None),
    ],
)
def test_only_the_shops_own_minimum_is_read_from_a_bag(notice, minimum):
    markup = notice + order().replace("Fazer pedido", "Escolher forma de pagamento")
    reading = read(markup, "https://loja.example/carrinho")
    assert (reading.context, reading.minimum_order_cents) == ("CART", minimum)


def test_the_same_cup_with_toppings_is_marked_and_has_a_history_of_its_own():
    def cup(cents, *toppings):
        plain = quote(cents).quote
        return validate(replace(plain, items=(replace(plain.items[0], options=toppings),)))

    buyer = Buyer()
    buyer.checkout(SUL, cup(2550, "1x Morango", "1x Paçoca"))
    same = buyer.checkout(NORTE, cup(2600, "1x paçoca", "1x morango"), 1).comparison
    assert (same.may_differ, same.cheapest_other.other_options) == ((), False)
    buyer.browses(SUL, menu(("Açaí 500ml", 2000)), DAY)
    bare = buyer.checkout(NORTE, cup(2050), DAY)
    assert bare.may_be_cheaper.estimated_total_cents == 2000
    assert (bare.comparison.may_differ, bare.comparison.cheapest_other.other_options) == (("options",), True)
    assert (bare.new_low, bare.history.count) == (False, 1)
    assert "orango" not in buyer.exports()


@pytest.mark.parametrize(("delivery", "estimate"), [(300, 2300), (1000, None), (None, None)])
def test_the_cheapest_cart_owns_up_to_a_cheaper_menu(delivery, estimate):
    buyer = Buyer()
    buyer.checkout(SUL, quote(3100))
    buyer.browses(SUL, menu(("Açaí 500ml", 1000)))
    buyer.browses(shop("Leste"), menu(("Açaí 500ml", 2000), delivery=delivery))
    report = buyer.checkout(NORTE, quote(3000), 1)
    assert (report.may_be_cheaper and report.may_be_cheaper.estimated_total_cents) == estimate
    assert len(report.estimates) == bool(estimate)


@pytest.mark.parametrize(
    ("words", "city"),
    [
        ("pizza em buzios", "Armação dos Búzios, RJ"),
        ("em Armação dos Búzios, RJ pizza", "Armação dos Búzios, RJ"),
        ("pizza no rio", "Rio de Janeiro, RJ"),
        ("pizza em rio branco", "Rio Branco, AC"),
        ("pizza em sp", "São Paulo, SP"),
        ("pizza em são josé", "São José dos Campos, SP"),
    ],
)
def test_a_city_is_named_and_shown_as_people_do(words, city):
    buyer = Buyer()
    slugs = "sao-paulo-sp sao-jose-dos-campos-sp armacao-dos-buzios-rj rio-branco-ac rio-de-janeiro-rj"
    for minute, slug in enumerate(slugs.split()):
        buyer.browses(shop(slug, slug), menu(("Pizza", 3000)), minute)
    found = buyer.book.best(words)
    assert (
        [city_name(offer.order.merchant.city) for offer in found.offers]
        == [found.to_dict()["city_name"]]
        == [city]
    )


@pytest.mark.parametrize(
    "words", ["pizza grande com coca 2L", "pizza grande c/ refri 2 litros", "pizza grande e coca 2L"]
)
def test_a_dish_with_a_drink_is_both_or_the_combo_of_both(words):
    buyer = Buyer()
    buyer.browses(
        NORTE, menu(("Pizza grande", 5000), ("Coca-Cola 2L", 1200), ("Pizza grande + Coca lata 350ml", 5300))
    )
    buyer.browses(SUL, menu(("Combo Pizza grande + Coca 2L", 5900)))
    offers = buyer.book.best(words).offers
    assert [(one.order.merchant, one.price_cents) for one in offers] == [(SUL, 5900), (NORTE, 6200)]


def test_a_topping_after_com_is_part_of_one_thing():
    buyer = Buyer()
    buyer.browses(NORTE, menu(("Açaí com sorvete 500ml", 2000), ("Açaí 500ml", 900), item("Sorvete", 500)))
    assert [one.title for one in buyer.book.best("açaí com sorvete").offers] == ["Açaí com sorvete 500ml"]


@pytest.mark.parametrize(
    ("source", "title", "is_food"),
    [
        ("ifood.com.br", "Açaí 500ml", True),
        ("ifood.com.br", "Dipirona", False),
        ("loja.example", "Caneca Café", False),
    ],
)
def test_goods_are_not_called_food(source, title, is_food):
    report = (buyer := Buyer()).sees(page("CHECKOUT", NORTE, source=source, quote=quote(2000, title)))
    buyer.confirms(1, source=source)
    assert report.breakdown.is_food == buyer.book.spending()[0].is_food == is_food
