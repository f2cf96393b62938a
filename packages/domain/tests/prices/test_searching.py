"""`best` finds what a person means, at the shops that she can order from."""

import pytest

from support.prices import DAY, HOUR, Buyer, item, menu, page, quote, shop

NORTE, SUL, FAR = shop("Norte"), shop("Sul"), shop("Longe", "sao-luis-ma")
MENU = menu(
    item("Duplo da Casa", 2999, details="Pão, um hambúrguer de 150g e queijo", section="Famosos"),
    item("Clássico", 3100, section="Burgers"),
    item("Maionese", 300, details="Ótima para hambúrguer"),
    item("Duplo + Fritas", 2000, details="Um hambúrguer e fritas"),
    ("Açaí 300ml", 1500),
    ("Açaí 480ml", 1900),
    ("Açaí 500g", 2000),
    ("Açaí 700ml", 2400),
    ("Granola 500ml", 100),
    ("Combinado 20 peças", 4990),
    ("Hot Roll (10 unidades)", 2490),
    ("Coca-Cola 350ml", 600),
    ("Coca-Cola 2L", 1300),
    ("Pizza 35cm", 5000),
    ("Pizza broto de frango e catupiry", 2500),
)


@pytest.fixture
def buyer():
    return Buyer()


def shops(best):
    return [offer.order.merchant for offer in best.offers]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        *((word, ["Duplo da Casa", "Clássico"]) for word in ("hambúrguer", "burger", "lanche")),
        ("açaí 700", ["Açaí 700ml"]),
        ("açaí de 700 até 30", ["Açaí 700ml"]),
        ("açaí grande", ["Açaí 700ml"]),
        ("açaí pequeno", ["Açaí 300ml"]),
        ("açaí 500g", ["Açaí 480ml", "Açaí 500g"]),
        ("coca 2", ["Coca-Cola 2L"]),
        ("coca grande", ["Coca-Cola 2L"]),
        ("sushi", ["Hot Roll (10 unidades)", "Combinado 20 peças"]),
        ("comida japonesa", ["Hot Roll (10 unidades)", "Combinado 20 peças"]),
        ("sushi 20 peças", ["Combinado 20 peças"]),
        ("pizza grande", ["Pizza 35cm"]),
        ("pizza de frango e catupiry", ["Pizza broto de frango e catupiry"]),
        ("coca de um litro e meio", ["Coca-Cola 2L"]),
    ],
)
def test_a_search_finds_what_a_person_means(buyer, search, found):
    buyer.browses(NORTE, MENU)
    assert [offer.title for offer in buyer.book.best(search).offers] == found


def test_a_size_in_another_unit_is_marked_approximate_and_only_a_scoop_has_one(buyer):
    buyer.browses(NORTE, MENU)
    assert [offer.to_dict()["approximate"] for offer in buyer.book.best("açaí 500g").offers] == [True, False]
    assert "size_unknown" in buyer.book.best("granola 500g").offers[0].why


def test_per_litre_ranks_by_unit_price_across_shops(buyer):
    buyer.browses(NORTE, MENU)
    buyer.browses(SUL, menu(("Açaí 1L", 3000), ("Açaí da casa", 100), delivery=900))
    found = buyer.book.best("açaí por litro").offers
    assert [(offer.unit_price_cents, offer.per) for offer in found] == [
        (cents, "litre") for cents in (3000, 3429, 3958, 4000, 5000)
    ]


class TestAList:
    @pytest.fixture(autouse=True)
    def _menus(self, buyer):
        buyer.browses(NORTE, menu(("Pizza grande", 5000), ("Coca 2L", 1500), delivery=500, minimum=6000))
        both = ("Pizza 8 fatias", 4500), ("Pizza G especial", 7000), ("Coca-Cola 2 litros", 1200)
        buyer.browses(SUL, menu(*both, delivery=1400, delivery_minutes=(40, 50)))
        buyer.browses(shop("Só pizza"), menu(("Pizza grande", 1000), ("Coca 350ml", 100), ("Pudim", 500)))

    @pytest.mark.parametrize("joint", [" e ", ", ", " + "])
    def test_it_is_bought_at_one_shop_with_one_fee_and_one_minimum(self, buyer, joint):
        first, second = buyer.book.best(f"pizza grande{joint}coca 2L").offers
        assert (first.order.estimated_total_cents, first.order.top_up_cents) == (7000, 0)
        assert (second.order.estimated_total_cents, second.order.delivery_minutes) == (7100, (40, 50))
        assert [line["price_cents"] for line in second.to_dict()["lines"]] == [4500, 1200]

    def test_each_line_has_its_quantity_and_the_budget_is_the_whole_orders(self, buyer):
        assert shops(buyer.book.best("2 pizzas grandes e coca 2L até 116")) == [SUL]
        assert buyer.book.best("pizza grande e coca 2L, até 60").outcome == "over_budget"

    def test_no_shop_may_have_it_all(self, buyer):
        assert buyer.book.best("pudim e coca 2L").outcome == "no_single_shop"


class TestWhereSheCanOrder:
    def test_a_closed_shop_does_not_win_until_it_opens(self, buyer):
        buyer.browses(NORTE, menu(("X-Bacon", 2400)))
        buyer.browses(SUL, menu(("X-Bacon", 1500), closed=True))
        assert (shops(best := buyer.book.best("x-bacon")), best.closed) == ([NORTE], 1)
        buyer.browses(SUL, menu(("X-Bacon", 1500)), 1)
        assert shops(buyer.book.best("x-bacon")) == [SUL, NORTE]

    def test_her_city_is_the_one_named_else_her_last_bags_else_the_one_with_most_menus(self, buyer):
        for minute, (merchant, cents) in enumerate([(NORTE, 2400), (SUL, 2500), (FAR, 900)]):
            buyer.browses(merchant, menu(("X-Bacon", cents)), minute)
        assert (shops(best := buyer.book.best("x-bacon")), best.other_cities) == ([NORTE, SUL], (FAR.city,))
        assert shops(buyer.book.best("x-bacon em São Luís até 10")) == [FAR]
        buyer.bag(FAR, quote(), -DAY)
        assert shops(buyer.book.best("x-bacon")) == [FAR]
        assert shops(buyer.book.best("x-bacon em belem-pa")) == [NORTE, SUL]


def test_an_estimate_uses_the_shops_own_service_fee_where_it_was_seen(buyer):
    buyer.checkout(NORTE, quote(service=199), -DAY)
    buyer.checkout(SUL, quote(service=99), -2 * HOUR)
    for merchant in (NORTE, shop("Nova")):
        buyer.browses(merchant, menu(("Pudim", 900)))
    assert [offer.order.service_fee_cents for offer in buyer.book.best("pudim").offers] == [99, 199]


def test_terms_that_a_page_hides_stay_and_those_that_it_changes_change(buyer):
    buyer.browses(NORTE, menu(("Pudim", 900), delivery=599, minimum=500, delivery_minutes=(30, 40)))
    scrolled = buyer.browses(NORTE, menu(("Pudim", 900), delivery=None, minimum=None), 1)
    order = buyer.book.best("pudim").offers[0].order
    assert (order.delivery_fee_cents, order.minimum_order_cents, order.delivery_minutes) == (
        599,
        500,
        (30, 40),
    )
    assert scrolled.ranking.delivery_fee_cents == 599
    buyer.browses(NORTE, menu(("Pudim", 900), delivery=0), 2)
    assert buyer.book.best("pudim").offers[0].order.delivery_fee_cents == 0


def test_the_part_of_a_menu_beneath_a_bag_does_not_replace_the_whole(buyer):
    buyer.browses(NORTE, MENU)
    buyer.sees(page("CART", NORTE, 1, quote=quote(), menu=menu(("Pudim", 900))))
    assert buyer.book.best("sushi").outcome == "found"
    buyer.browses(NORTE, menu(("Pudim", 900)), 2)
    assert buyer.book.best("sushi").outcome == "no_match"


@pytest.mark.parametrize(("cents", "winner"), [(2300, NORTE), (1900, SUL)])
def test_a_shop_does_not_win_because_its_fee_is_unknown(buyer, cents, winner):
    buyer.browses(NORTE, menu(("X-Bacon", 2000), delivery=600))
    buyer.browses(SUL, menu(("X-Bacon", cents), delivery=None))
    assert shops(buyer.book.best("x-bacon"))[0] == winner
