"""A guard in a browser, with the price book beside it: orders are compared before, and recorded after."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from upay3food_domain.checkout.order_history import record_order
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.prices.price_book import PriceBook
from upay3food_runtime.guard import Guard

_Browser = TypeVar("_Browser")
_Guard = TypeVar("_Guard", bound=Guard)


def guard_of(
    kind: type[_Guard], price_book: Callable[[], PriceBook], payment: Payment, *, once: bool = False
) -> _Guard:
    """The owner's relay, if the payment has one, has answered before it returns."""
    guard = kind(
        payment, compare=lambda page: price_book().consider(page, record=False).comparison, once=once
    )
    guard.events.subscribe(partial(record_order, price_book, set()))
    return guard


@contextmanager
def guarding(guard: Guard, arm: Callable[[Guard], AbstractContextManager[_Browser]]) -> Iterator[_Browser]:
    """`arm` puts a browser under the guard, and it stays there until the guard has finished."""
    with ExitStack() as stack:
        stack.callback(guard.questions.closed.set)
        # A page's last retries are failed while the browser is being let go, and are published too.
        stack.callback(guard.flush)
        browser = stack.enter_context(arm(guard))
        stack.callback(guard.finish)
        yield browser
