"""Keeps an open tab from recording again what the buyer has deleted.

A restored tab has a new name, so a mark goes by what the page shows. It holds only digests.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import starmap

from upay3food_domain.clock import Clock
from upay3food_domain.folding import fold
from upay3food_domain.prices.baskets import contents
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.orders import order_ref
from upay3food_domain.prices.stores import Note
from upay3food_domain.prices.tabs import SHOWN, TabNote, Tabs, stale, time_of
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import Merchant, PageContext, PageReading

_LIFE = timedelta(days=30)
_MENU = "menu"


@dataclass(frozen=True, slots=True)
class Visit:
    """A page in a tab. `opened_at` is when the buyer went to it herself, which a restored tab lacks."""

    page: PageReading
    tab: str | None
    opened_at: datetime | None


class Forgotten:
    """Keeps forgotten records from being recorded again.

    Each tab has a note of its last cart and of its last menu. Forgetting turns notes into marks.
    """

    def __init__(self, tabs: Tabs, clock: Clock) -> None:
        self._tabs, self._clock = tabs, clock

    def holds_back(self, visit: Visit, *, menu: bool = False) -> bool:
        """Until she opens the page anew, or its tab shows another. A file is read on purpose."""
        page = visit.page
        if visit.tab is None or not (page.menu if menu else page.quote):
            return False
        notes, own = self._tabs.notes(SHOWN), self._key(visit.tab, menu)
        if not (marks := _marks_of(page, notes, menu)):
            return False
        mark, last = max(marks.values(), key=time_of), notes.get(own, {})
        is_own = any(key.startswith(own) for key in marks)
        # A bag is a drawer that follows its tab from page to page.
        follows = is_own and not menu and page.context is PageContext.CART
        opened = visit.opened_at.timestamp() if visit.opened_at and not follows else 0
        if max(opened, 0 if last.get("forgotten") else time_of(last)) > time_of(mark):
            return False
        if not is_own:
            self._tabs.revise(SHOWN, lambda _: {own + str(mark["state"]): mark})
        return True

    def recorded(self, visit: Visit, record_id: str | None = None) -> None:
        """The page's cart or order has this id; with none, its menu was recorded."""
        page, menu = visit.page, record_id is None
        own, note = self._key(visit.tab, menu), _note_of(page, record_id or _MENU, menu)

        def decide(notes: Mapping[str, Note]) -> dict[str, Note | None]:
            changes: dict[str, Note | None] = dict.fromkeys(_marks_of(page, notes, menu))
            last, at = notes.get(own, {}), page.observed_at
            if visit.tab and not note.items() <= last.items() and time_of(last) <= at.timestamp():
                changes |= {**stale(notes, at, _LIFE), own: {**note, "time": at.timestamp()}}
            return changes

        if decide(self._tabs.notes(SHOWN)):
            self._tabs.revise(SHOWN, decide)

    def mark(self, is_forgotten: Callable[[object], bool]) -> None:
        def decide(notes: Mapping[str, Note]) -> dict[str, Note | None]:
            hit = {key: one for key, one in notes.items() if is_forgotten(one.get("id"))}
            hit = {key: one for key, one in hit.items() if not one.get("forgotten")}
            return {**dict.fromkeys(hit), **dict(starmap(self._as_mark, hit.items()))}

        self._tabs.revise(SHOWN, decide)

    def marks_for_everything(self) -> list[TabNote]:
        """The marks there are, and one for all that a tab has shown. None is saved."""
        since = (self._clock() - _LIFE).timestamp()
        notes = [one for one in self._tabs.own_notes(SHOWN) if time_of(one.note) >= since]
        notes.sort(key=lambda one: time_of(one.note), reverse=True)
        return [TabNote(SHOWN, *self._as_mark(one.key, one.note)) for one in notes]

    def lift(self, record_ids: Collection[str], menus: Collection[SeenMenu]) -> None:
        """She has imported these again."""
        states = [_menu_state(seen.source, seen.merchant) for seen in menus]

        def decide(notes: Mapping[str, Note]) -> dict[str, Note | None]:
            changes: dict[str, Note | None] = {}
            for key, note in notes.items():
                if note.get("forgotten") and (
                    str(note.get("id")) in record_ids or note.get("state") in states
                ):
                    own = key.removesuffix(str(note.get("state")))
                    changes |= {key: None, own: {**notes.get(own, note), "forgotten": False}}
            return changes

        self._tabs.revise(SHOWN, decide)

    def _as_mark(self, key: str, note: Note) -> tuple[str, Note]:
        if note.get("forgotten"):
            return key, note
        return key + str(note.get("state")), {**note, "forgotten": True, "time": self._clock().timestamp()}

    def _key(self, tab: str | None, menu: bool) -> str:
        return self._tabs.key(tab) + _MENU * menu


def _marks_of(page: PageReading, notes: Mapping[str, Note], menu: bool) -> dict[str, Note]:
    def is_of_the_page(mark: Note) -> bool:
        shown = _note_of(page, mark.get("id"), menu)
        return mark.get("state") == shown["state"] and mark.get("place") in (None, shown["place"])

    return {key: note for key, note in notes.items() if note.get("forgotten") and is_of_the_page(note)}


def _note_of(page: PageReading, record_id: object, menu: bool) -> dict[str, object]:
    """A menu loads in parts and its prices move, so it is known by its shop."""
    state, place = _menu_state(page.source, page.merchant), None
    if not menu:
        quote, shop = page.quote, page.merchant
        basket = contents(quote) if isinstance(quote, ValidQuote) else None
        state = digest(record_id, page.source, basket, quote.quote.total_cents if quote else None)
        order = page.past_order and (order_ref(page.url) or str(page.past_order.placed_at))
        place = digest(record_id, order or (shop and fold(shop.name or shop.id)))
    return {"id": record_id, "state": state, "place": place, "forgotten": False}


def _menu_state(source: str, shop: Merchant | None) -> str:
    return digest(_MENU, source, shop and shop.id)
