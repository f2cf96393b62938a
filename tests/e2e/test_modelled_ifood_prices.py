"""A buyer's questions, asked of other people's pages. These skip where that data is absent."""

import pytest

from support.pages import read
from support.prices import Buyer
from support.requirements import outside_data


@pytest.fixture
def buyer():
    return Buyer()


def sees(buyer, *patterns):
    folder = outside_data("ifood-modelled")
    files = [file for pattern in patterns for file in sorted(folder.glob(f"{pattern}.html"))]
    readings = [read(file.read_bytes()) for file in files]
    return [buyer.sees(reading, imported=True) for reading in readings][-1]


def offers(buyer, search):
    return [(offer.order.merchant.name, offer.price_cents) for offer in buyer.book.best(search).offers]


def test_a_bulk_price_and_a_whole_portion_are_no_former_prices(buyer):
    market = {item["title"]: item for item in sees(buyer, "menu-market").to_dict()["menu"]}
    coca = market["Refrigerante Coca-Cola 2l"]
    assert (coca["price_cents"], coca["original_price_cents"]) == (1099, None)
    assert market["Cerveja Heineken Lata"]["volume_ml"] == 350
    own = sees(buyer, "menu-own-site-*").reading.menu.items
    assert len(own) > 80
    assert [item for item in own if item.original_price_cents or item.title in ("Meia", "Inteira")] == []


def test_two_pizza_bags_compare_and_a_coupon_comes_off_its_fee(buyer):
    found = sees(buyer, "bag-pizza-other-shop", "bag-pizza-halves").comparison
    assert (found.difference_cents, found.may_differ) == (698, ("flavours", "options"))
    split = sees(buyer, "bag-coupon-on-delivery").breakdown
    assert (split.food_cents, split.fees_cents) == (7478, 99)


def test_the_best_buy_is_at_an_open_shop_of_her_city(buyer):
    sees(buyer, "menu-*")
    assert offers(buyer, "x-bacon")[0] != ("Lanches Fechado", 1590)
    assert offers(buyer, "coca 2L")[0][1] not in (1000, 1099)
    assert [price for _, price in offers(buyer, "sushi")] == [2490, 4990, 8490]
    assert offers(buyer, "pizza grande e coca 2L") == [("Pizzaria Modelo", 5988), ("Pizzaria Oito", 6480)]
    cheapest = buyer.book.best("açaí 500g").offers[0]
    assert (str(cheapest.size), "approximate" in cheapest.why) == ("480 ml", True)
    small = next(offer for offer in buyer.book.best("açaí 300g").offers if offer.price_cents == 2190)
    assert (small.quantity, small.order.top_up_cents) == (1, 10)
    pickup = next(offer for offer in buyer.book.best("x-bacon").offers if offer.price_cents == 2590)
    assert "delivery_fee" in pickup.order.unknown


@pytest.mark.parametrize("search", ["hambúrguer", "burger"])
def test_a_real_menus_burgers_are_found_though_no_title_says_burger(buyer, search):
    buyer.sees(read(outside_data("ifood-menu.html").read_bytes()), imported=True)
    first = buyer.book.best(search).offers[0]
    assert (first.title, first.price_cents) == ("Cheese Now", 2999)


def test_an_order_in_the_export_and_on_its_page_counts_once(buyer):
    buyer.now = buyer.now.replace(year=2027)
    sees(buyer, "order-details")
    buyer.imports(outside_data("ifood-modelled/pedidos.csv").read_bytes())
    (month,) = buyer.book.spending()
    assert (month.month, month.orders, month.total_cents, month.delivery_cents) == ("2026-12", 2, 12064, 499)
