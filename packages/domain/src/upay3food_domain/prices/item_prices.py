"""Each item's price over time, from the menus seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from upay3food_domain.folding import fold
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.prices.arithmetic import age_seconds
from upay3food_domain.prices.observation import in_utc
from upay3food_domain.prices.products import product_on
from upay3food_domain.prices.shops import merchant_from
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant
from upay3food_domain.result import Result

VISIT = timedelta(hours=1)
"""Sightings of one price that are closer than this are one sighting."""
_MOST_POINTS, _CHARTED = 400, 60


@dataclass(frozen=True, slots=True)
class PricePoint(Result):
    """`original_price_cents` is the former price that the shop claimed then."""

    seen_at: datetime
    price_cents: int
    original_price_cents: int | None = None

    @property
    def tag(self) -> tuple[int, int | None]:
        return self.price_cents, self.original_price_cents


@dataclass(frozen=True, slots=True)
class ItemPrices(Result):
    """As it is stored. Of a price that held, only the first and the last sighting are kept."""

    source: str
    merchant: Merchant
    key: str
    title: str
    currency: str
    points: tuple[PricePoint, ...]

    def joined(self, points: Iterable[PricePoint]) -> "ItemPrices":
        by_time = {point.seen_at: point for point in (*points, *self.points)}
        kept: list[PricePoint] = []
        for _, point in sorted(by_time.items()):
            if kept and kept[-1].tag == point.tag:
                if point.seen_at - kept[-1].seen_at < VISIT:
                    continue
                if kept[1:] and kept[-2].tag == point.tag:
                    kept.pop()
            kept.append(point)
        return replace(self, points=tuple(kept[-_MOST_POINTS:]))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ItemPrices":
        fields = Fields(data)
        points = [
            PricePoint(
                in_utc(point.time("seen_at"), "seen_at"),
                point.integer("price_cents", minimum=1),
                point.integer_or_none("original_price_cents"),
            )
            for point in fields.each("points")
        ]
        if not points:
            raise fields.error("points", "must not be empty")
        shop, currency = merchant_from(fields.nested("merchant")), Money(0, fields.text("currency")).currency
        points.sort(key=lambda point: point.seen_at)
        return cls(
            fields.text("source"), shop, fields.text("key"), fields.text("title"), currency, (*points,)
        )


@dataclass(frozen=True, slots=True)
class ItemHistory(Result):
    """`earlier` is the lowest price before the latest sighting, when it was last seen.

    `original_seen` says whether the item was ever seen at the former price that the shop claims, or above.
    """

    merchant: Merchant
    title: str
    currency: str
    price_cents: int
    original_price_cents: int | None
    original_seen: bool
    lowest_cents: int
    highest_cents: int
    earlier: PricePoint | None
    earlier_age_seconds: int | None
    points: tuple[PricePoint, ...]

    @classmethod
    def of(cls, item: ItemPrices, now: datetime) -> "ItemHistory":
        *before, latest = item.points
        prices = [point.price_cents for point in item.points]
        earlier = min(reversed(before), key=lambda point: point.price_cents, default=None)
        return cls(
            item.merchant,
            item.title,
            item.currency,
            latest.price_cents,
            latest.original_price_cents,
            max(prices) >= (latest.original_price_cents or 0) > 0,
            min(prices),
            max(prices),
            earlier,
            age_seconds(earlier.seen_at, now) if earlier else None,
            item.points[-_CHARTED:],
        )

    @property
    def is_news(self) -> bool:
        """Its price has moved, or the shop says that it has."""
        moved = self.lowest_cents < self.highest_cents
        return self.earlier is not None and (moved or self.original_price_cents is not None)


class Priced(NamedTuple):
    key: str
    item: MenuItem
    cents: int


def priced_items(menu: Menu) -> Iterator[Priced]:
    """A shop makes an item anew for a promotion, so it is known by its title. Only namesakes need ids."""
    items = [(item, item.price_cents) for item in menu.items if item.price_cents]
    names = [f"{_name_of(item)}|{menu.currency}" for item, _ in items]
    prices = Counter(name for name, _ in set(zip(names, (cents for _, cents in items), strict=True)))
    for name, (item, cents) in zip(names, items, strict=True):
        yield Priced(name if prices[name] == 1 else f"{name}|{item.id}", item, cents)


@lru_cache(maxsize=4096)  # A menu is read again at each change of its page, and few of its items differ.
def _name_of(item: MenuItem) -> str:
    return f"{fold(item.title)}|{product_on(replace(item, rate=None)).size or ''}"
