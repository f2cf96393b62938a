"""A guard in a browser, with the price book beside it: orders are compared before, and recorded after."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from upay3food_domain.cards.wire import Relay
from upay3food_domain.paying.errands import Explain
from upay3food_domain.paying.guard import Guard
from upay3food_domain.paying.guard_factory import GuardFactory
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.purchases.approver import Approver
from upay3food_domain.purchases.buying.purchase_guard import PurchaseGuard
from upay3food_domain.purchases.buying.purchase_payment import CoreParts
from upay3food_domain.purchases.order_history import record_order

_Guard = TypeVar("_Guard", bound=Guard | PurchaseGuard)
_Browser = TypeVar("_Browser")


def purchase_guard(
    guards: GuardFactory,
    approvals: Approver,
    relay: Relay,
    *,
    price_book: Callable[[], PriceBook],
    explain: Explain,
    timeout: float,
) -> PurchaseGuard:
    """Shares the ledger and the platforms of `guards`. The relay has answered before it returns."""
    parts = CoreParts(
        relay=relay,
        ledger=guards.ledger,
        key_secret=guards.key_secret(),
        clock=guards.clock,
        new_id=guards.new_id,
        platforms=guards.platforms,
        explain=explain,
        timeout=timeout,
    )
    return PurchaseGuard(
        approvals, parts, compare=lambda reading: price_book().consider(reading, record=False).comparison
    )


@contextmanager
def guarding(
    guard: _Guard,
    arm: Callable[[_Guard], AbstractContextManager[_Browser]],
    *,
    price_book: Callable[[], PriceBook],
) -> Iterator[_Browser]:
    """`arm` puts a browser under the guard, and it stays there until the guard has finished."""
    with ExitStack() as stack:
        if isinstance(guard, PurchaseGuard):
            stack.callback(guard.questions.closed.set)
        guard.events.subscribe(partial(record_order, price_book))
        # A page's last retries are failed while the browser is being let go, and are reported too.
        stack.callback(guard.flush)
        browser = stack.enter_context(arm(guard))
        stack.callback(guard.finish)
        yield browser
