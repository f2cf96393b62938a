"""The recent menus, and the lasting history of their items' prices."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache

from upay3food_domain.clock import Clock
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.item_prices import VISIT, ItemHistory, ItemPrices, PricePoint, priced_items
from upay3food_domain.prices.menus import SeenMenu, with_terms_of, worth_keeping
from upay3food_domain.prices.notes import readable
from upay3food_domain.prices.shops import AtShop, by_shop, same_shop
from upay3food_domain.prices.stores import MenuStore, Note, NoteStore
from upay3food_domain.reading.page_reading import Menu, MenuItem, PageContext, PageReading

_PRICES, _VISITS = "item prices", "menu visits"
_LISTED, _FEW = 20, 500


class MenuMemory:
    """Remembers menus, and notes each change in an item's price."""

    def __init__(self, menus: MenuStore, notes: NoteStore, clock: Clock, life: timedelta) -> None:
        self._menus, self._notes, self._clock, self._life = menus, notes, clock, life

    def seen(self) -> list[SeenMenu]:
        """One a shop, the one seen last first."""
        return [shop[0] for shop in by_shop(self._menus.kept_since(self._clock() - self._life))]

    def of(self, shop: AtShop) -> Menu | None:
        return next((seen.menu for seen in self.seen() if same_shop(seen, shop)), None)

    def completed(self, reading: PageReading, menu: Menu) -> Menu:
        hidden = menu.delivery_fee_cents is None or menu.minimum_order_cents is None
        return with_terms_of(earlier, menu) if hidden and (earlier := self.of(reading)) else menu

    def minimum_for(self, reading: PageReading) -> int:
        """What a bag says, or else its shop's menu. A bag that reached the checkout has met it."""
        if reading.context is not PageContext.CART:
            return 0
        said = reading.minimum_order_cents or (reading.menu and reading.menu.minimum_order_cents)
        return said or ((menu := self.of(reading)) and menu.minimum_order_cents) or 0

    def remember(self, reading: PageReading, menu: Menu, *, imported: bool) -> bool:
        now = self._clock()
        seen_at = min(reading.observed_at, now)
        self._menus.forget_before(now - self._life)
        if reading.merchant is None:
            return False
        seen = SeenMenu(
            reading.source, reading.merchant, worth_keeping(menu), seen_at, now if imported else seen_at
        )
        earlier = next((one for one in self.seen() if same_shop(one, reading)), None)
        self._note_prices(seen, earlier)
        is_behind_a_dialog = reading.context is not PageContext.RESTAURANT
        if is_behind_a_dialog and earlier and len(earlier.menu.items) > len(menu.items):
            return False  # What shows behind a bag or a dish may be only a search, or one aisle.
        return seen.kept_from >= now - self._life and self._menus.remember(seen)

    def restore(self, seen: SeenMenu) -> bool:
        """As any saved menu, it is remembered from now, and shows its age."""
        if any(known.key == seen.key and known.seen_at >= seen.seen_at for known in self.seen()):
            return False
        return self._menus.remember(replace(seen, menu=worth_keeping(seen.menu), kept_from=self._clock()))

    def histories(self, reading: PageReading, menu: Menu, dish: MenuItem | None) -> tuple[ItemHistory, ...]:
        """The open dish's, or else those of the items whose prices are news, as of the page's time."""
        if reading.merchant is None:
            return ()
        notes = self._notes.folder(_PRICES, digest(reading.source, reading.merchant.id))
        now, found = self._clock(), []
        at = min(reading.observed_at, now)
        for key, item, cents in priced_items(menu) if notes else ():
            shown, note = PricePoint(at, cents, item.original_price_cents), notes.get(_note_key(key))
            if note and (item.id == dish.id if dish else _may_be_news(note, shown.tag)):
                for known in readable([note], ItemPrices.from_dict):
                    earlier = (one for one in known.points if one.seen_at < at)
                    found.append(ItemHistory.of(replace(known, points=(shown,)).joined(earlier), now))
        found = [one for one in found if one.is_news or (dish and one.earlier)]
        found.sort(key=lambda one: (one.original_price_cents is None, one.lowest_cents - one.highest_cents))
        return tuple(found[:_LISTED])

    def all_prices(self, *, only_news: bool = False) -> Iterator[ItemPrices]:
        notes = (note for note in self._notes.every(_PRICES) if not only_news or _may_be_news(note))
        return readable(notes, ItemPrices.from_dict)

    def add_prices(self, items: Iterable[ItemPrices]) -> int:
        """How many items gained a sighting."""
        shops: defaultdict[tuple[str, str], list[ItemPrices]] = defaultdict(list)
        for item in items:
            shops[item.source, item.merchant.id].append(item)
        return sum(self._add_at(digest(*shop), own) for shop, own in shops.items())

    def forget_all(self) -> None:
        self._notes.forget_all(_VISITS)
        self._notes.forget_all(_PRICES)
        self._menus.forget_all()

    def _add_at(self, shop: str, items: list[ItemPrices]) -> int:
        changed: dict[str, Note] = {}

        def decide(notes: Mapping[str, Note]) -> Mapping[str, Note]:
            for item in items:
                note = notes.get(key := _note_key(item.key))
                known = next(readable([note], ItemPrices.from_dict), None)
                joined = known.joined(item.points) if known else item
                if joined != known:
                    changed[key] = joined.to_dict()
            return changed

        keys = {_note_key(item.key) for item in items}
        self._notes.revise(_PRICES, shop, decide, keys if len(keys) <= _FEW else None)
        return len(changed)

    def _note_prices(self, seen: SeenMenu, earlier: SeenMenu | None) -> None:
        """A page is read again at each change, so prices already noted in this hour are skipped."""
        shop, visit = digest(seen.source, seen.merchant.id), _visit_of(seen)
        last = self._notes.folder(_VISITS, shop).get("last")
        if last == visit:
            return
        noted = set()
        if earlier and last == _visit_of(earlier) and _hour_of(earlier) == _hour_of(seen):
            noted = {
                (key, cents, item.original_price_cents) for key, item, cents in priced_items(earlier.menu)
            }
        self.add_prices(
            ItemPrices(
                *(seen.source, seen.merchant, key, item.title, seen.menu.currency),
                points=(PricePoint(seen.seen_at, cents, item.original_price_cents),),
            )
            for key, item, cents in priced_items(seen.menu)
            if (key, cents, item.original_price_cents) not in noted
        )
        self._notes.revise(_VISITS, shop, lambda _: {"last": visit})


@lru_cache(maxsize=4096)
def _note_key(item_key: str) -> str:
    return digest(item_key)


def _may_be_news(note: Note, *more: tuple[int, int | None]) -> bool:
    """Most prices never move, and decoding them all would be most of the work."""
    try:
        tags = {(point["price_cents"], point["original_price_cents"]) for point in note["points"]}.union(more)
    except (KeyError, TypeError):
        return False
    return len(tags) > 1 or any(former for _, former in tags)


def _visit_of(seen: SeenMenu) -> Note:
    tags = [(item.title, item.price_cents, item.original_price_cents) for item in seen.menu.items]
    return {"prices": digest(tags), "hour": _hour_of(seen)}


def _hour_of(seen: SeenMenu) -> int:
    return int(seen.seen_at.timestamp() // VISIT.total_seconds())
