"""A shop's menu as it is remembered."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.kinds import main_dish_in
from upay3food_domain.prices.observation import in_utc
from upay3food_domain.prices.products import cost_of
from upay3food_domain.prices.shops import merchant_from
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant
from upay3food_domain.result import Result

MENU_HOURS = 24
_TERMS = ("delivery_fee_cents", "minimum_order_cents", "delivery_minutes")


@dataclass(frozen=True, slots=True)
class SeenMenu(Result):
    """Its prices date from `seen_at`. Its time in memory counts from `kept_from`."""

    source: str
    merchant: Merchant
    menu: Menu
    seen_at: datetime
    kept_from: datetime

    @property
    def key(self) -> str:
        """A store keeps one menu under each key."""
        return digest("menu", self.source, self.merchant.id)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "SeenMenu":
        fields = Fields(data)
        menu = fields.nested("menu")
        return cls(
            fields.text("source"),
            merchant_from(fields.nested("merchant")),
            Menu(
                tuple(_item(item) for item in menu.each("items")),
                menu.integer_or_none("delivery_fee_cents"),
                menu.integer_or_none("minimum_order_cents"),
                Money(0, menu.text("currency")).currency,
                _minutes(menu),
                "closed" in menu and menu.flag("closed"),
            ),
            in_utc(fields.time("seen_at"), "seen_at"),
            in_utc(fields.time("kept_from"), "kept_from"),
        )


def _minutes(menu: Fields) -> tuple[int, int] | None:
    match menu.value("delivery_minutes") if "delivery_minutes" in menu else None:
        case None:
            return None
        case [int(least), int(most)]:
            return least, most
    raise menu.error("delivery_minutes", "must be two integers")


def _item(fields: Fields) -> MenuItem:
    return MenuItem(
        id=fields.text("id"),
        title=fields.text("title"),
        details=fields.text_or_none("details"),
        section=fields.text_or_none("section"),
        price_cents=fields.integer_or_none("price_cents"),
        original_price_cents=fields.integer_or_none("original_price_cents"),
        from_price=fields.flag("from_price"),
        sold_out=fields.flag("sold_out"),
        url=fields.text_or_none("url"),
        size_text=fields.text_or_none("size_text") if "size_text" in fields else None,
        rate=fields.text_or_none("rate") if "rate" in fields else None,
    )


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
