"""One row per cart: which cart a state belongs to, and whether it changes anything."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal, TypeAlias, TypeVar

from upay3food_domain.folding import fold
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.shops import best_known, can_be_told_apart, same_shop
from upay3food_domain.prices.stores import ObservationStore
from upay3food_domain.reading.page_reading import PageContext

CART_LIFE = timedelta(minutes=60)

Effect: TypeAlias = Literal["new", "updated", "unchanged", "superseded", "forgotten"]


@dataclass(frozen=True, slots=True)
class Recording:
    """What a page did to the stored carts.

    `cart` is the cart as it stands once the state has had its effect.
    """

    effect: Effect
    cart: MarketObservation

    @property
    def changes(self) -> bool:
        return self.effect in ("new", "updated")


Judged = TypeVar("Judged")


def revise(
    store: ObservationStore,
    observer_id: str,
    at: datetime,
    judge: Callable[[Sequence[MarketObservation]], Judged],
    *,
    save: bool,
) -> Judged:
    """Judge the carts from around `at`, and in the same transaction save a `Recording` that changes one."""
    period = observer_id, at - CART_LIFE, at + CART_LIFE
    if not save:
        return judge(store.carts(*period))
    judged: list[Judged] = []

    def decide(around: Sequence[MarketObservation]) -> MarketObservation | None:
        judged.append(found := judge(around))
        return found.cart if isinstance(found, Recording) and found.changes else None

    store.revise(*period, decide)
    return judged[-1]


def record(state: MarketObservation, carts: Iterable[MarketObservation]) -> Recording:
    """`carts` are the observer's carts from around the time of `state`."""
    cart = cart_of(state, carts)
    if cart is None:
        return Recording("new", state)
    if _moment(state) < _moment(cart):
        return Recording("superseded", cart)
    merchant = best_known(state.merchant, cart.merchant)
    now = replace(
        cart.with_contents_of(state), merchant=merchant, stage=state.stage, observed_at=state.observed_at
    )
    return Recording("unchanged" if now == cart else "updated", now)


def _moment(state: MarketObservation) -> tuple[object, bool]:
    # Saved files tell the time to the second at best, and a checkout comes after its bag.
    return state.observed_at, state.stage is PageContext.CHECKOUT


def cart_of(state: MarketObservation, carts: Iterable[MarketObservation]) -> MarketObservation | None:
    """The cart that spans the state's time; else one that it came just before; else one that it continues."""
    at = state.observed_at

    def nearness(cart: MarketObservation) -> tuple[bool, bool, timedelta, str]:
        spans = cart.started_at <= at <= (cart.ordered_at or cart.observed_at)
        return not spans, cart.started_at <= at, abs(cart.observed_at - at), cart.id

    return min((cart for cart in carts if _belongs(state, cart)), key=nearness, default=None)


def _belongs(state: MarketObservation, cart: MarketObservation) -> bool:
    if (state.observer_id, state.source) != (cart.observer_id, cart.source):
        return False
    if not cart.started_at - CART_LIFE < state.observed_at < cart.observed_at + CART_LIFE:
        return False
    if cart.ordered_at and state.observed_at > cart.ordered_at:
        return False  # An order closes its cart, or the next bag would overwrite what was spent.
    if can_be_told_apart(state, cart):
        return same_shop(state, cart)
    return not _titles(state).isdisjoint(_titles(cart))


def _titles(state: MarketObservation) -> set[str]:
    return {fold(item.title) for item in state.quote.items}
