"""Builds a guard, and keeps a browser under it for the length of a block."""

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


def build_guard(
    kind: type[_Guard], price_book: Callable[[], PriceBook], payment: Payment, *, once: bool = False
) -> _Guard:
    """A guard that compares each checkout with the price book, and records accepted orders in it.

    If the payment has an owner's relay, this waits for its first answer.
    """
    guard = kind(
        payment, compare=lambda page: price_book().consider(page, record=False).comparison, once=once
    )
    guard.events.subscribe(partial(record_order, price_book, set()))
    return guard


@contextmanager
def guarding(guard: Guard, attach: Callable[[Guard], AbstractContextManager[_Browser]]) -> Iterator[_Browser]:
    """Put a browser under the guard with `attach`, and keep it there until the guard has finished."""
    with ExitStack() as stack:
        stack.callback(guard.questions.closed.set)
        # A page's last retries are failed while the browser is being detached, and are published too.
        stack.callback(guard.flush)
        browser = stack.enter_context(attach(guard))
        stack.callback(guard.finish)
        yield browser
