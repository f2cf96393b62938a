"""Notes on the browser's tabs, and among them the checkout that a tab's Pix and order are for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.carts import CART_LIFE
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.notes import readable
from upay3food_domain.prices.observation import MarketObservation, keep_in_utc
from upay3food_domain.prices.stores import Note, NoteRevision, NoteStore
from upay3food_domain.result import Result
from upay3food_domain.stored import Stored

_CHECKOUTS, SHOWN = "tab checkouts", "tab carts"
_LONGEST_KEY = 64


@dataclass(frozen=True, slots=True)
class TabCheckout(Stored):
    """A tab's last bag or checkout. `cart` is None if not validated. It is `paying` once its Pix shows."""

    source: str
    at: datetime
    cart: MarketObservation | None
    paying: bool = False

    def __post_init__(self) -> None:
        keep_in_utc(self, "at")


@dataclass(frozen=True, slots=True)
class TabNote(Result):
    """A tab's note in a backup that moves this browser's history. `key` names no observer."""

    kind: str
    key: str
    note: Note

    def __post_init__(self) -> None:
        if self.kind not in (_CHECKOUTS, SHOWN) or not (self.key.isalnum() and len(self.key) <= _LONGEST_KEY):
            raise InvalidInput("backup.not_a_tab")


class Tabs:
    """What is known of each browser tab. Pages that come from no tab, as files do, share the tab None."""

    def __init__(self, notes: NoteStore, observer_id: str) -> None:
        self._notes, self._observer = notes, digest(observer_id)

    def key(self, tab: str | None) -> str:
        return self._observer + digest(tab)

    def notes(self, kind: str) -> Mapping[str, Note]:
        return self._notes.folder(kind, "")

    def revise(self, kind: str, decide: NoteRevision) -> None:
        self._notes.revise(kind, "", decide)

    def checkouts(self, at: datetime, tab: str | None = None) -> list[TabCheckout]:
        """Those of the hour before `at`: the tab's own, or with no tab those of all."""
        start = self.key(tab) if tab else self._observer
        own = [note for key, note in self.notes(_CHECKOUTS).items() if key.startswith(start)]
        return [one for one in readable(own, TabCheckout.from_dict) if at - CART_LIFE < one.at <= at]

    def checks_out(self, tab: str | None, checkout: TabCheckout) -> None:
        def decide(notes: Mapping[str, Note]) -> dict[str, Note | None]:
            if tab and time_of(notes.get(self.key(tab), {})) > checkout.at.timestamp():
                return {}
            return {**stale(notes, checkout.at, CART_LIFE), self.key(tab): _note_of(checkout)}

        self.revise(_CHECKOUTS, decide)

    def became(self, state: MarketObservation, order: MarketObservation) -> None:
        """The checkout that showed `state` has its order, wherever it is noted. Another tab's has none."""

        def decide(notes: Mapping[str, Note]) -> dict[str, Note]:
            return {
                key: _note_of(replace(one, cart=order))
                for key, note in notes.items()
                for one in readable([note], TabCheckout.from_dict)
                if one.cart and (one.cart.id, one.cart.observed_at) == (state.id, state.observed_at)
            }

        self.revise(_CHECKOUTS, decide)

    def forget(self, is_forgotten: Callable[[object], bool]) -> None:
        self.revise(
            _CHECKOUTS, lambda notes: {key: None for key in notes if is_forgotten(notes[key].get("id"))}
        )

    def own_notes(self, only: str | None = None) -> Iterator[TabNote]:
        for kind in [only] if only else [_CHECKOUTS, SHOWN]:
            for key, note in self.notes(kind).items():
                if key.startswith(self._observer):
                    yield TabNote(kind, key.removeprefix(self._observer), note)

    def take_over(self, moved: TabNote) -> None:
        key, time = self._observer + moved.key, time_of(moved.note)
        self.revise(moved.kind, lambda notes: {key: moved.note} if time_of(notes.get(key, {})) < time else {})


def time_of(note: Note) -> float:
    return time if isinstance(time := note.get("time"), float) else 0


def stale(notes: Mapping[str, Note], at: datetime, life: timedelta) -> dict[str, None]:
    return {key: None for key, note in notes.items() if time_of(note) < (at - life).timestamp()}


def _note_of(checkout: TabCheckout) -> Note:
    cart_id = checkout.cart.id if checkout.cart else None
    return {**checkout.to_dict(), "id": cart_id, "time": checkout.at.timestamp()}
