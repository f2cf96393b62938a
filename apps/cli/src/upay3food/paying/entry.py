"""The entry for Python agents: `pay` in a browser that is running, or `launch` one that fails closed."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Unpack

from upay3food.containers.paying import PayingContainer
from upay3food.paying.either_way import EitherWay
from upay3food.paying.open_payment import AsyncOpenPayment, OpenPayment
from upay3food.paying.terms import Terms, guard_for
from upay3food.settings import load_settings
from upay3food_domain.paying.guard import Guard
from upay3food_domain.paying.payment import Payment
from upay3food_domain.paying.payments_in_turn import PaymentsInTurn

_UNCHECKED = "totals are not checked; give --expect-total or --max-total (expect_total, max_total in Python)"
_Home = str | os.PathLike[str] | None


def pay(
    cdp_url: str, *, home: _Home = None, **terms: Unpack[Terms]
) -> EitherWay[OpenPayment, AsyncOpenPayment]:
    """Hold a placeholder in the browser at `cdp_url` for the length of a `with` or `async with` block.

    Once the block ends nothing guards the browser, so close or leave the checkout inside it.
    """

    @contextmanager
    def attached() -> Iterator[Guard]:
        container = _container(home)
        with holding(terms, container, lambda guard: container.interceptor(cdp_url, guard)) as guard:
            yield guard

    return EitherWay(attached(), OpenPayment, AsyncOpenPayment)


class GuardedBrowser:
    """A launched browser. It serves payments in turn, and fails the placeholders of those that have ended."""

    def __init__(self, cdp_url: str, payments: PaymentsInTurn, container: PayingContainer) -> None:
        self.cdp_url = cdp_url
        self._payments = payments
        self._container = container

    def pay(self, **terms: Unpack[Terms]) -> EitherWay[OpenPayment, AsyncOpenPayment]:
        """Hold a placeholder in this browser for the length of a `with` or `async with` block."""
        return EitherWay(holding(terms, self._container, self._begin), OpenPayment, AsyncOpenPayment)

    def _begin(self, guard: Guard) -> AbstractContextManager[None]:
        self._payments.begin(guard)
        return nullcontext()


def launch(
    *,
    headless: bool = False,
    keep_profile: bool = False,
    cdp_port: int | None = None,
    loopback_only: bool = False,
    browser_args: Sequence[str] = (),
    executable: str | None = None,
    home: _Home = None,
) -> EitherWay[GuardedBrowser, GuardedBrowser]:
    """Start a browser whose only way out is through this process, for the length of a block."""

    @contextmanager
    def launched() -> Iterator[GuardedBrowser]:
        container, payments = _container(home), PaymentsInTurn()
        with container.launched_browser(
            payments,
            executable=executable,
            profile=kept_profile(container) if keep_profile else None,
            headless=headless,
            cdp_port=cdp_port,
            loopback_only=loopback_only,
            browser_args=browser_args,
        ) as browser:
            yield GuardedBrowser(browser.cdp_url, payments, container)

    return EitherWay(launched(), lambda browser: browser, lambda browser: browser)


@contextmanager
def holding(
    terms: Terms,
    container: PayingContainer,
    arm: Callable[[Guard], AbstractContextManager[object]],
    warn: Callable[[str], None] | None = None,
) -> Iterator[Guard]:
    """The life of one payment. The browser stays armed until the payment has finished."""
    with ExitStack() as stack:
        guard = guard_for(terms, container)
        if isinstance(guard, Payment):
            stack.callback(container.database().close)
        # A page's last retries are failed while the browser is being let go, and are reported too.
        stack.callback(guard.flush)
        stack.enter_context(arm(guard))
        stack.callback(guard.finish)
        if not guard.approval.checks_total:
            log = terms.get("logger") or logging.getLogger("upay3food.paying")
            (warn or log.warning)(_UNCHECKED)
        yield guard


def kept_profile(container: PayingContainer) -> Path:
    return container.settings().home / "browser-profile"


def _container(home: _Home) -> PayingContainer:
    return PayingContainer(
        settings=load_settings(None if home is None else Path(home).expanduser().absolute())
    )
