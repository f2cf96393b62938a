"""What every `ObservationStore` must do. Plain assertions, for any runner that collects `test_` methods."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from upay3food_domain.prices.filing import basket_keys, comparable_keys, filing_keys
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.stores import ObservationStore
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.reading.quote import Charge, ItemLine, OrderQuote

NOON = datetime(2026, 1, 15, 12, 0, 0, 123456, tzinfo=timezone(timedelta(hours=-3)))
_MINUTE = timedelta(minutes=1)
_ALWAYS = (NOON - timedelta(days=365), NOON + timedelta(days=365))


def _cart(name: str, minute: int = 0, title: str = "Açaí 500ml", cents: int = 2000) -> MarketObservation:
    items = (ItemLine(title, 1, cents),)
    return MarketObservation(
        id=name,
        observer_id="buyer",
        source="shops.example",
        merchant=Merchant("shop-1", "Açaí da Praça", "belem-pa"),
        quote=ValidQuote(
            OrderQuote("BRL", cents, 500, 99, (Charge("Gorjeta", 200),), 300, cents + 499, items)
        ),
        started_at=NOON + minute * _MINUTE,
        observed_at=NOON + minute * _MINUTE,
    )


def _save(store: ObservationStore, cart: MarketObservation, *more: MarketObservation) -> None:
    store.revise(cart.observer_id, NOON, NOON, lambda _: cart)
    for another in more:
        _save(store, another)


def _ids(carts: Iterable[MarketObservation]) -> list[str]:
    return [cart.id for cart in carts]


class ObservationStoreContract(ABC):
    """Subclass it with a name that your test runner collects."""

    @abstractmethod
    def make_store(self) -> ObservationStore:
        """An empty store."""

    def test_an_observation_comes_back_equal(self) -> None:
        store = self.make_store()
        ordered = replace(
            _cart("a", 5, cents=2**40), started_at=NOON, ordered_at=NOON + 9 * _MINUTE, order_ref="f"
        )
        odd = replace(_cart("b", title="'); DROP TABLE x;-- %s :a \x00 \ud83c 🍇"), merchant=None)
        _save(store, ordered, odd)
        assert list(store.newest_first()) == [ordered, odd]

    def test_observations_come_newest_first_whatever_order_they_arrived_in(self) -> None:
        store = self.make_store()
        _save(store, _cart("a", 1), _cart("b", 3), _cart("c", 2))
        assert _ids(store.newest_first()) == ["b", "c", "a"]
        assert _ids(store.carts("buyer", *_ALWAYS)) == ["b", "c", "a"]

    def test_saving_under_the_same_id_replaces_the_cart_and_its_keys(self) -> None:
        store = self.make_store()
        before, after = _cart("a"), _cart("a", 1, title="Suco 300ml")
        _save(store, before, after)
        assert list(store.newest_first()) == [after]
        assert list(store.filed_under(basket_keys(after))) == [after]
        assert list(store.filed_under(basket_keys(before))) == []

    def test_carts_are_the_observers_own_that_touch_the_period(self) -> None:
        store = self.make_store()
        spanning = replace(_cart("spanning", 90), started_at=NOON)
        strangers = replace(_cart("strangers", 15), observer_id="another")
        _save(store, _cart("early", 9), _cart("first", 10), _cart("last", 20), _cart("late", 21))
        _save(store, spanning, strangers)
        period = ("buyer", NOON + 10 * _MINUTE, NOON + 20 * _MINUTE)
        offered: list[MarketObservation] = []
        store.revise(*period, offered.extend)
        assert _ids(store.carts(*period)) == _ids(offered) == ["spanning", "last", "first"]

    def test_a_revision_that_raises_changes_nothing_and_holds_no_lock(self) -> None:
        store = self.make_store()
        _save(store, _cart("a"))

        def fail(_: Sequence[MarketObservation]) -> None:
            raise ZeroDivisionError

        with suppress(ZeroDivisionError):
            store.revise("buyer", *_ALWAYS, fail)
            raise AssertionError("the store swallowed the error")
        _save(store, _cart("b", 1))
        assert _ids(store.newest_first()) == ["b", "a"]

    def test_revisions_at_the_same_time_each_see_the_one_before(self) -> None:
        store = self.make_store()

        def add_a_cent(carts: Sequence[MarketObservation]) -> MarketObservation:
            cents = carts[0].quote.subtotal_cents + 1 if carts else 1
            time.sleep(0.001)  # Lets the other threads run in between.
            return _cart("a", cents=cents)

        with ThreadPoolExecutor(4) as threads:
            list(threads.map(lambda _: store.revise("buyer", *_ALWAYS, add_a_cent), range(24)))
        assert [cart.quote.subtotal_cents for cart in store.newest_first()] == [24]

    def test_an_observation_is_found_under_each_of_its_keys_and_only_once(self) -> None:
        store, cart = self.make_store(), _cart("a")
        _save(store, cart)
        assert all(_ids(store.filed_under([key])) == ["a"] for key in filing_keys(cart))
        assert _ids(store.filed_under(filing_keys(cart))) == ["a"]
        assert _ids(store.filed_under(["no such key"])) == _ids(store.filed_under([])) == []

    def test_a_search_keeps_to_its_period_and_its_limit(self) -> None:
        store = self.make_store()
        _save(store, *(_cart(f"at-{minute}", minute) for minute in range(5)), _cart("other", 2, "Suco 500ml"))
        alike = comparable_keys(_cart("new"))
        within = store.filed_under(alike, since=NOON + _MINUTE, until=NOON + 3 * _MINUTE)
        assert _ids(within) == ["at-3", "at-2", "at-1"]
        assert _ids(store.filed_under(basket_keys(_cart("new")), limit=2)) == ["at-4", "at-3"]

    def test_forgetting_one_leaves_the_rest(self) -> None:
        store = self.make_store()
        _save(store, _cart("a"), _cart("b", 1))
        assert [store.forget(name) for name in ("a", "a", "%", "\x00")] == [True, False, False, False]
        assert _ids(store.newest_first()) == _ids(store.filed_under(filing_keys(_cart("a")))) == ["b"]

    def test_forgetting_all_leaves_a_store_that_can_be_used_again(self) -> None:
        store = self.make_store()
        _save(store, _cart("a"), _cart("b", 1))
        assert store.forget_all() == 2
        assert list(store.newest_first()) == []
        _save(store, _cart("a"))
        assert _ids(store.filed_under(filing_keys(_cart("a")))) == ["a"]
