"""A shop's menu as it is remembered."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from upay3food_domain.money import Money
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.kinds import main_dish_in
from upay3food_domain.prices.observation import keep_in_utc
from upay3food_domain.prices.products import cost_of
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant
from upay3food_domain.stored import Stored

MENU_HOURS = 24
_TERMS = ("delivery_fee_cents", "minimum_order_cents", "delivery_minutes")


@dataclass(frozen=True, slots=True)
class SeenMenu(Stored):
    """A shop's menu, and when it was seen.

    Its prices date from `seen_at`. Its time in memory counts from `kept_from`.
    """

    source: str
    merchant: Merchant
    menu: Menu
    seen_at: datetime
    kept_from: datetime

    def __post_init__(self) -> None:
        Money(0, self.menu.currency)
        keep_in_utc(self, "seen_at", "kept_from")

    @property
    def key(self) -> str:
        """A store keeps one menu under each key."""
        return digest("menu", self.source, self.merchant.id)


def worth_keeping(menu: Menu) -> Menu:
    """Only what the price rules use. Of a description, that is the dish that it names."""
    return replace(menu, items=tuple(map(_item_worth_keeping, menu.items)))


@lru_cache(maxsize=4096)  # The bag changes far more often than the menu beneath it.
def _item_worth_keeping(item: MenuItem) -> MenuItem:
    dish = main_dish_in(item.details or "")
    return replace(item, details=dish.label if dish else None, url=link_to(item))


def with_terms_of(earlier: Menu, menu: Menu) -> Menu:
    """A page hides the shop's terms once it is scrolled, or set to pickup. They have not changed for that."""
    hidden = {name: getattr(earlier, name) for name in _TERMS if getattr(menu, name) is None}
    return replace(menu, **hidden) if earlier.currency == menu.currency else menu


def on_sale(menu: Menu) -> list[tuple[MenuItem, int]]:
    """Each item that can be ordered, with its price. At zero, the price lies in options not shown."""
    return [(item, cents) for item in menu.items if not item.sold_out and (cents := cost_of(item))]


def link_to(item: MenuItem) -> str | None:
    """The item's web address, with nothing of a query but the item's own id."""
    return _link(item.url, item.id) if item.url else None


@lru_cache(maxsize=4096)  # A page is read again at each change, and its links are the same each time.
def _link(url: str, item_id: str) -> str | None:
    try:
        parts = urlsplit(url)
        own_id = urlencode([pair for pair in parse_qsl(parts.query) if pair[1] == item_id])
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.netloc:
        return None
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=own_id, fragment="").geturl()
