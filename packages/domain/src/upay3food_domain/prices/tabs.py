"""What each browser tab last showed: the checkout that its Pix is for, and a cart that was forgotten."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from upay3food_domain.plain import Fields
from upay3food_domain.prices.baskets import contents
from upay3food_domain.prices.carts import CART_LIFE
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.notes import readable
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.result import Result
from upay3food_domain.prices.stores import Note, NoteStore
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import PageReading

_CHECKOUTS, _SHOWN = "tab checkouts", "tab carts"
_TAB_LIFE = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class TabCheckout(Result):
    """A tab's last bag or checkout. `cart` is None if not validated. It is `paying` once its Pix shows."""

    source: str
    at: datetime
    cart: MarketObservation | None
    paying: bool = False

    @classmethod
    def from_dict(cls, data: Note) -> "TabCheckout":
        fields = Fields(data)
        cart = MarketObservation.from_dict(data["cart"]) if fields.value("cart") else None
        return cls(fields.text("source"), fields.time("at"), cart, fields.flag("paying"))


class Tabs:
    """Pages that come from no tab, as files do, share the tab None."""

    def __init__(self, notes: NoteStore, observer_id: str) -> None:
        self._notes, self._observer = notes, digest(observer_id)

    def checkouts(self, at: datetime, tab: str | None = None) -> list[TabCheckout]:
        """Those of the hour before `at`: the tab's own, or with no tab those of all."""
        notes = self._notes.folder(_CHECKOUTS, "")
        own = [
            note for key, note in notes.items() if key.startswith(self._key(tab) if tab else self._observer)
        ]
        return [one for one in readable(own, TabCheckout.from_dict) if at - CART_LIFE < one.at <= at]

    def checks_out(self, tab: str | None, checkout: TabCheckout) -> None:
        note = {**checkout.to_dict(), "id": checkout.cart.id if checkout.cart else None}
        self._put(_CHECKOUTS, tab, note, checkout.at, CART_LIFE)

    def shows(self, tab: str | None, reading: PageReading, record_id: str) -> None:
        """Only digests are noted, as this outlives the record."""
        if tab is not None:
            note = {"id": record_id, "state": _state(reading, record_id), "forgotten": False}
            if self._notes.folder(_SHOWN, "").get(self._key(tab), {}).get("state") != note["state"]:
                self._put(_SHOWN, tab, note, reading.observed_at, _TAB_LIFE)

    def shows_forgotten(self, tab: str | None, reading: PageReading) -> bool:
        if tab is None or reading.quote is None:
            return False
        note = self._notes.folder(_SHOWN, "").get(self._key(tab), {})
        return bool(note.get("forgotten")) and note.get("state") == _state(reading, note.get("id"))

    def forget(self, is_forgotten: Callable[[object], bool]) -> None:
        def hit(notes: Mapping[str, Note]) -> dict[str, Note]:
            return {key: note for key, note in notes.items() if is_forgotten(note.get("id"))}

        self._notes.revise(_CHECKOUTS, "", lambda notes: dict.fromkeys(hit(notes)))
        self._notes.revise(
            _SHOWN, "", lambda notes: {key: {**note, "forgotten": True} for key, note in hit(notes).items()}
        )

    def _key(self, tab: str | None) -> str:
        return self._observer + digest(tab)

    def _put(self, kind: str, tab: str | None, note: Note, at: datetime, life: timedelta) -> None:
        def decide(notes: Mapping[str, Note]) -> dict[str, Note | None]:
            seconds = {key: time for key, one in notes.items() if isinstance(time := one.get("time"), float)}
            if tab and seconds.get(self._key(tab), 0) > at.timestamp():
                return {}
            stale = [key for key in notes if seconds.get(key, 0) < (at - life).timestamp()]
            return {**dict.fromkeys(stale), self._key(tab): {**note, "time": at.timestamp()}}

        self._notes.revise(kind, "", decide)


def _state(reading: PageReading, salt: object) -> str:
    quote = reading.quote
    basket = contents(quote) if isinstance(quote, ValidQuote) else None
    return digest(salt, reading.source, basket, quote.quote.total_cents if quote else None)
