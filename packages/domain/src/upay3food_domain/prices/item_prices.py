"""Each item's price over time, from the menus seen."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold
from upay3food_domain.money import Money
from upay3food_domain.prices.arithmetic import age_seconds
from upay3food_domain.prices.observation import keep_in_utc
from upay3food_domain.prices.products import product_on
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant
from upay3food_domain.result import Result
from upay3food_domain.stored import Stored

VISIT = timedelta(hours=1)
"""Sightings of one price that are closer than this are one sighting."""
_MOST_POINTS, _CHARTED = 400, 60


@dataclass(frozen=True, slots=True)
class PricePoint(Result):
    """An item's price at one moment.

    `original_price_cents` is the former price that the shop claimed then.
    """

    seen_at: datetime
    price_cents: int
    original_price_cents: int | None = None

    def __post_init__(self) -> None:
        keep_in_utc(self, "seen_at")
        if self.price_cents <= 0:
            raise InvalidInput("prices.no_price")

    @property
    def tag(self) -> tuple[int, int | None]:
        return self.price_cents, self.original_price_cents


@dataclass(frozen=True, slots=True)
class ItemPrices(Stored):
    """One item's stored prices. Of a price that held, only the first and last times are kept."""

    source: str
    merchant: Merchant
    key: str
    title: str
    currency: str
    points: tuple[PricePoint, ...]

    def __post_init__(self) -> None:
        Money(0, self.currency)
        if not self.points:
            raise InvalidInput("prices.no_price")
        object.__setattr__(self, "points", tuple(sorted(self.points, key=lambda point: point.seen_at)))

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


@dataclass(frozen=True, slots=True)
class ItemHistory(Result):
    """One item's prices over time.

    `earlier` is the lowest price before the latest sighting, when it was last seen.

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
    items = [(item, item.price_cents) for item in menu.items if item.price_cents and item.price_cents > 0]
    names = [f"{_name_of(item)}|{menu.currency}" for item, _ in items]
    prices = Counter(name for name, _ in set(zip(names, (cents for _, cents in items), strict=True)))
    for name, (item, cents) in zip(names, items, strict=True):
        yield Priced(name if prices[name] == 1 else f"{name}|{item.id}", item, cents)


@lru_cache(maxsize=4096)  # A menu is read again at each change of its page, and few of its items differ.
def _name_of(item: MenuItem) -> str:
    return f"{fold(item.title)}|{product_on(replace(item, rate=None)).size or ''}"
