"""A target price is met by the thing itself, in its size, at that price or less."""

import pytest

from support.prices import Buyer, item, menu, shop
from upay3food_domain import InvalidInput

NORTE, SUL = shop("Açaí Norte"), shop("Açaí Sul")


def met(buyer, *items, at=NORTE, **terms):
    return [(one.offer.title, one.price_cents) for one in buyer.browses(at, menu(*items, **terms)).targets]


@pytest.mark.parametrize(
    ("search", "offered", "price"),
    [
        ("açaí 500ml até R$ 20", ("Copo de Açaí 500ml", 2000), 2000),
        ("açaí 500ml até R$ 20", ("Copo de Açaí 500ml", 2001), None),
        ("açaí 500ml até R$ 20", ("Açaí 300ml", 1200), None),
        ("açaí 500ml até R$ 20", ("Monte seu açaí", 1200), None),
        ("açaí 500ml até R$ 20", ("Suco de açaí 500ml", 1200), None),
        ("açaí 500ml até R$ 20", item("Açaí 500ml", 1200, sold_out=True), None),
        ("2 açaís de 500ml até R$ 35", ("Açaí 500ml", 1700), 3400),
        ("2 açaís de 500ml até R$ 35", ("Açaí 500ml", 1800), None),
        ("açaí por litro até R$ 35", ("Pote de Açaí 2L", 6400), 3200),
        ("açaí por litro até R$ 35", ("Açaí 300ml", 1200), None),
        ("frango por quilo até R$ 12", item("Frango aprox. 2,5kg", 1290, rate="1 kg"), None),
        ("pizza grande com coca 2L até R$ 60", ("Pizza grande + Coca 2L", 5900), 5900),
        ("pizza grande com coca 2L até R$ 60", ("Pizza grande", 4000), None),
        ("açaí em belém até R$ 20", ("Açaí 300ml", 1200), 1200),
        ("açaí em recife até R$ 20", ("Açaí 300ml", 1200), None),
    ],
)
def test_a_search_is_met_or_not(search, offered, price):
    (buyer := Buyer()).book.set_target(search)
    assert [cents for _, cents in met(buyer, offered, delivery=900)] == [price] * bool(price)
    assert met(buyer, offered, closed=True) == met(buyer, offered, currency="USD") == []


def test_an_items_target_is_for_that_title_at_that_shop_and_naming_it_again_changes_it():
    met(buyer := Buyer(), ("Açaí 300ml ou 500ml", 2500), ("Açaí 700ml", 900))
    buyer.book.set_target("acai 300ml ou 500ml", "19", "norte")
    target = buyer.book.set_target("Açaí 300ml ou 500ml", "20,00", NORTE.id)
    assert (buyer.book.targets(), target.price_cents) == ([target], 2000)
    assert met(buyer, ("Açaí 300ml ou 500ml", 2001), ("Açaí 700ml", 900)) == []
    assert met(buyer, ("Açaí 300ml ou 500ml", 1950), at=SUL) == []
    assert met(buyer, ("Açaí 300ml ou 500ml", 1950)) == [("Açaí 300ml ou 500ml", 1950)]
    for shop_name, message in (("açaí", "several shops"), ("leste", "no menu")):
        with pytest.raises(InvalidInput, match=message):
            buyer.book.set_target("Açaí 300ml ou 500ml", "20", shop_name)


@pytest.mark.parametrize(
    ("text", "price"), [("açaí", None), ("açaí", "0"), ("açaí", "-5"), ("açaí", "pouco")]
)
def test_a_target_needs_a_price(text, price):
    with pytest.raises(InvalidInput, match="needs a price"):
        Buyer().book.set_target(text, price)


def test_targets_are_backed_up_and_forgotten_with_the_rest():
    buyer, other = Buyer(), Buyer()
    kept, dropped = (buyer.book.set_target(text) for text in ("Açaí 500ml até R$ 20", "pizza por 40 reais"))
    assert (kept.text, dropped.text) == ("Açaí 500ml", "pizza")
    assert [other.imports(buyer.exports()).targets for _ in range(2)] == [2, 0]
    assert (other.book.forget(dropped.id), other.book.targets()) == (True, [kept])
    other.book.forget_all()
    assert other.book.targets() == []
