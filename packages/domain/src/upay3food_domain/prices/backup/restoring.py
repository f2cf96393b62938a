"""Adding a file's records to what is known, a batch at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import islice

from upay3food_domain.prices.backup.records import BadRow, Imported, Record
from upay3food_domain.prices.carts import CART_LIFE
from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import PastOrder, distinct_orders
from upay3food_domain.prices.recorder import Recorder
from upay3food_domain.prices.tabs import TabNote
from upay3food_domain.prices.targets import Target, Targets

_BATCH, _PROBLEMS_NAMED = 5000, 100


@dataclass
class Restoring:
    """One import. Only with `as_mine` are the file's tabs this browser's."""

    into: Recorder
    targets: Targets
    as_mine: bool
    counts: Counter[str] = field(default_factory=Counter)

    def run(self, records: Iterable[Record]) -> Imported:
        rest, problems = iter(records), list[BadRow]()
        while batch := list(islice(rest, _BATCH)):
            bad = [row for row in batch if isinstance(row, BadRow)]
            problems += bad[: _PROBLEMS_NAMED - len(problems)]
            self.counts["problem_count"] += len(bad)
            self._add(batch)
        names = ("carts", "orders", "cancelled", "menus", "item_prices", "targets", "known", "problem_count")
        return Imported(**{name: self.counts[name] for name in names}, problems=tuple(problems))

    def _add(self, batch: list[Record]) -> None:
        into, counts = self.into, self.counts
        carts = [one for one in batch if isinstance(one, MarketObservation)]
        past = [one for one in batch if isinstance(one, PastOrder)]
        menus = [one for one in batch if isinstance(one, SeenMenu)]
        counts.update("carts" if self._add_cart(cart) else "known" for cart in carts)
        if past:
            self._add_past(past)
        counts["menus"] += sum(map(into.menus.restore, menus))
        counts["item_prices"] += into.menus.add_prices(one for one in batch if isinstance(one, ItemPrices))
        counts["targets"] += sum(self.targets.restore(one) for one in batch if isinstance(one, Target))
        into.forgotten.lift({*(cart.id for cart in carts), *(order.id for order in past)}, menus)
        for note in (one for one in batch if self.as_mine and isinstance(one, TabNote)):
            # A deletion mark is moot for a cart that this book holds.
            if not (note.note.get("forgotten") and str(note.note.get("id")) in self._carts):
                into.tabs.take_over(note)

    def _add_cart(self, cart: MarketObservation) -> bool:
        """Of two states of one cart the ordered one stays, or else the later."""
        # A cart that is still open is on this buyer's screen, and goes on as the same cart.
        is_mine = self.as_mine or (not cart.ordered_at and self.into.clock() - cart.observed_at < CART_LIFE)
        observer = self.into.observer_id if is_mine else cart.observer_id
        known = self._carts.get(cart.id)
        cart, saved = replace(cart, observer_id=known.observer_id if known else observer), False

        def decide(around: Sequence[MarketObservation]) -> MarketObservation | None:
            nonlocal saved
            states = [one for one in (known, *around) if one and one.id == cart.id]
            saved = all(progress(state) < progress(cart) for state in states)
            return cart if saved else None

        self.into.carts.revise(cart.observer_id, cart.started_at, cart.observed_at, decide)
        if saved:
            self._carts[cart.id] = cart
        return saved

    def _add_past(self, past: list[PastOrder]) -> None:
        """A row that joins an order which was seen on a page adds no order."""
        from_pages = self._past_from_pages
        added = self.into.orders.add_past(past)
        from_pages.update((order.id, order) for order in added if order.order_ref)
        rows = (order for order in added if not order.order_ref)
        orders = distinct_orders([*self._carts.values(), *from_pages.values()], rows)
        distinct = {order.best.id for order in orders}
        cancelled = sum(order.cancelled for order in added)
        new = sum(order.id in distinct and not order.cancelled for order in added)
        self.counts.update(orders=new, cancelled=cancelled, known=len(past) - new - cancelled)

    @cached_property
    def _carts(self) -> dict[str, MarketObservation]:
        """By id, as a backup may name another observer for a cart that has moved here since."""
        return {cart.id: cart for cart in self.into.carts.newest_first()}

    @cached_property
    def _past_from_pages(self) -> dict[str, PastOrder]:
        return {order.id: order for order in self.into.orders.past_from_pages()}


def progress(cart: MarketObservation) -> tuple[bool, datetime]:
    return cart.ordered_at is not None, cart.observed_at
