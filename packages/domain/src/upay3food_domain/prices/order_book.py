"""What was ordered: confirmations, past orders' pages, and the checkout that a Pix code is for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain

from upay3food_domain.prices import filing, orders
from upay3food_domain.prices.carts import CART_LIFE, Recording, revise
from upay3food_domain.prices.forgotten import Forgotten
from upay3food_domain.prices.notes import readable
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.orders import Unmatched
from upay3food_domain.prices.past_orders import Order, PastOrder, distinct_orders
from upay3food_domain.prices.stores import Note, NoteStore, ObservationStore
from upay3food_domain.prices.tabs import Tabs
from upay3food_domain.reading.page_reading import PageReading

_PAST = "past orders"


class OrderBook:
    """Records orders, and lists each one once."""

    def __init__(
        self, carts: ObservationStore, notes: NoteStore, tabs: Tabs, forgotten: Forgotten, observer_id: str
    ) -> None:
        self._carts, self._notes, self._observer_id = carts, notes, observer_id
        self._tabs, self._forgotten = tabs, forgotten

    def each(self, carts: Iterable[MarketObservation]) -> Iterator[Order]:
        """Each order once, given every cart."""
        rows = (note for note in self._notes.every(_PAST) if not note.get("order_ref"))
        return distinct_orders(chain(carts, self.past_from_pages()), readable(rows, PastOrder.from_dict))

    def past(self) -> Iterator[PastOrder]:
        return readable(self._notes.every(_PAST), PastOrder.from_dict)

    def past_from_pages(self) -> list[PastOrder]:
        """The others are rows of exports, and may be very many."""
        notes = (note for note in self._notes.every(_PAST) if note.get("order_ref"))
        return list(readable(notes, PastOrder.from_dict))

    def last_checkout(self, at: datetime) -> MarketObservation | Unmatched:
        """Of any site, for a code that came from no page."""
        carts = (cart for cart in self._hour_before(at) if cart.currency == "BRL")
        return orders.only_checkout(carts, self._tabs.checkouts(at), at)

    def checkout_of_pix(
        self, page: PageReading, tab: str | None, save: bool
    ) -> MarketObservation | Unmatched:
        if known := self._order_on(page):
            return known
        # The total is what is in question, so it does not choose the checkout.
        found = self._checkout_before(replace(page, quote=None), tab)
        ref = orders.order_ref(page.url)
        if not (tab and ref) or self._tabs.checkouts(page.observed_at, _of_order(ref)):
            return found
        for own in self._tabs.checkouts(page.observed_at, tab) if save else ():
            # From here on the checkout is this order's, wherever its pages are opened, and no other's.
            if own.cart == found and not own.paying:
                self._tabs.checks_out(_of_order(ref), own)
                self._tabs.checks_out(tab, replace(own, paying=True))
        return found

    def confirm(self, page: PageReading, tab: str | None, save: bool) -> Recording | Unmatched:
        """The same page seen again never marks another cart."""
        ref = orders.order_ref(page.url)
        if known := self._order_on(page):
            return Recording("unchanged", known)
        state = self._checkout_before(page, tab)
        if isinstance(state, str):
            return state

        def mark(around: Sequence[MarketObservation]) -> Recording | Unmatched:
            cart = next((cart for cart in around if cart.id == state.id), None)
            if cart is None or (state.ordered_at and ref and cart.order_ref != ref):
                return "not_seen"
            if state.ordered_at or (cart.ordered_at and ref and cart.order_ref == ref):
                return Recording("unchanged", cart)
            # Tabs at one shop share a cart, which another may have changed since, or ordered.
            order = replace(cart.with_contents_of(state), ordered_at=page.observed_at, order_ref=ref)
            if cart.ordered_at:
                return Recording("new", replace(order, id=filing.digest(cart.id, str(state.observed_at))))
            return Recording("updated", order)

        found = revise(self._carts, self._observer_id, state.observed_at, mark, save=save)
        if save and isinstance(found, Recording) and found.changes:
            self._tabs.became(state, found.cart)
        return found

    def place(self, page: PageReading, order: MarketObservation, save: bool) -> Recording:
        """Record a past order, unless it is a cart already."""
        if known := self._order_on(page):
            return Recording("unchanged", known)

        def mark(around: Sequence[MarketObservation]) -> Recording:
            cart = orders.cart_behind(page, order.observed_at, around)
            if cart is None:
                return Recording("new", order)
            at = cart.ordered_at or max(order.observed_at, cart.observed_at)
            marked = replace(cart, ordered_at=at, order_ref=order.order_ref)
            return Recording("unchanged" if marked == cart else "updated", marked)

        found = revise(self._carts, self._observer_id, order.observed_at, mark, save=save)
        if save and found.effect == "updated":
            self._tabs.became(found.cart, found.cart)
        return found

    def add_past(self, past: Iterable[PastOrder]) -> list[PastOrder]:
        """Those that were not known. A cancellation is final, so an older export does not undo it."""
        by_key = {filing.digest(order.id): order for order in sorted(past, key=lambda one: one.cancelled)}
        added: dict[str, PastOrder] = {}

        def decide(notes: Mapping[str, Note]) -> dict[str, Note]:
            for key, order in by_key.items():
                if key not in notes or (order.cancelled and not notes[key].get("cancelled")):
                    added[key] = order
            return {key: order.to_dict() for key, order in added.items()}

        self._notes.revise(_PAST, "", decide, by_key.keys())
        return list(added.values())

    def forget(self, record_id: str) -> bool:
        """Delete every record of that order, or one of them would take its place."""
        ids = {record_id}
        for order in self.each(self._carts.newest_first()):
            if any(seen.id == record_id for seen in order.records):
                ids.update(seen.id for seen in order.records)
        for forget in (self._tabs.forget, self._forgotten.mark):
            forget(lambda one: isinstance(one, str) and one in ids)
        deleted: dict[str, None] = {}

        def delete(notes: Mapping[str, Note]) -> dict[str, None]:
            deleted.update(dict.fromkeys(notes))
            return deleted

        self._notes.revise(_PAST, "", delete, [*map(filing.digest, ids)])
        return sum(map(self._carts.forget, ids)) + len(deleted) > 0

    def forget_all(self) -> int:
        self._tabs.forget(lambda _: True)
        self._forgotten.mark(lambda _: True)
        self._notes.forget_all(_PAST)
        return self._carts.forget_all()

    def _checkout_before(self, page: PageReading, tab: str | None) -> MarketObservation | Unmatched:
        at, ref = page.observed_at, orders.order_ref(page.url)
        if ref and (of_the_order := self._tabs.checkouts(at, _of_order(ref))):
            return orders.in_its_tab(page, of_the_order)
        checkouts = self._tabs.checkouts(at, tab)
        if tab:
            taken = ref and page.pix_code and any(one.paying for one in checkouts)
            return "not_seen" if taken else orders.in_its_tab(page, checkouts)
        carts = (cart for cart in self._hour_before(at) if orders.agrees(page, cart))
        return orders.only_checkout(carts, [one for one in checkouts if one.source == page.source], at)

    def _hour_before(self, at: datetime) -> Sequence[MarketObservation]:
        return self._carts.carts(self._observer_id, at - CART_LIFE, at)

    def _order_on(self, page: PageReading) -> MarketObservation | None:
        ref = orders.order_ref(page.url)
        return next(iter(self._carts.filed_under([filing.order_key(page.source, ref)] if ref else [])), None)


def _of_order(ref: str) -> str:
    """A name under which an order keeps its checkout, as a tab does."""
    return f"order {ref}"
