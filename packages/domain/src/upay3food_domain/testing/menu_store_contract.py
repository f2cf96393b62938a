"""What every `MenuStore` must do. Plain assertions, for any runner that collects `test_` methods."""

from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.stores import MenuStore
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant
from upay3food_domain.testing.observation_store_contract import NOON

_HOUR = timedelta(hours=1)


def _menu(shop: str, hour: int = 0) -> SeenMenu:
    items = (
        MenuItem(
            "1", "Açaí 500ml", "Com granola", "Copos", 2000 + hour, 2500, True, False, "https://a.example/1"
        ),
        MenuItem("2", "'); -- %s :a \x00 \ud83c 🍇", sold_out=True),
    )
    at = NOON + hour * _HOUR
    return SeenMenu(
        "shops.example", Merchant(shop, "Açaí da Praça", "belem-pa"), Menu(items, 0, 2000), at, at
    )


class MenuStoreContract(ABC):
    """Subclass it with a name that your test runner collects."""

    @abstractmethod
    def make_store(self) -> MenuStore:
        """An empty store."""

    def test_menus_come_back_equal_and_the_one_seen_last_first(self) -> None:
        store = self.make_store()
        first, third, second = _menu("a"), _menu("b", 2), replace(_menu("a", 1), source="other.example")
        assert [store.remember(seen) for seen in (first, third, second)] == [True, True, True]
        assert list(store.kept_since(NOON)) == [third, second, first]

    def test_a_shop_has_one_menu_and_an_older_one_changes_nothing(self) -> None:
        store = self.make_store()
        assert [store.remember(_menu("a", hour)) for hour in (1, 2, 2, 0)] == [True, True, True, False]
        assert list(store.kept_since(NOON)) == [_menu("a", 2)]

    def test_of_menus_remembered_at_the_same_time_the_newest_stays(self) -> None:
        store = self.make_store()
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(store.remember, [_menu("a", hour) for hour in (3, 7, 0, 5, 1, 6, 2, 4)]))
        assert list(store.kept_since(NOON)) == [_menu("a", 7)]

    def test_a_menu_lasts_by_when_it_was_kept_not_by_when_it_was_seen(self) -> None:
        store = self.make_store()
        imported = replace(_menu("imported", -100), kept_from=NOON + _HOUR)
        store.remember(imported)
        store.remember(_menu("expired"))
        assert list(store.kept_since(NOON + _HOUR)) == [imported]
        store.forget_before(NOON + _HOUR)
        assert list(store.kept_since(NOON)) == [imported]

    def test_forgetting_all_leaves_none(self) -> None:
        store = self.make_store()
        store.remember(_menu("a"))
        store.remember(_menu("b"))
        assert store.forget_all() == 2
        assert list(store.kept_since(NOON)) == []
