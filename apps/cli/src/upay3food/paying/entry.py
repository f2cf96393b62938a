"""The entry for Python agents: `pay` or `guard` in a running browser, or `launch` one."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack, cast, overload

from upay3food.containers.paying import PayingContainer
from upay3food.paying.buying import AsyncBuyingBrowser, BuyingBrowser, guarding_purchases
from upay3food.paying.either_way import EitherWay
from upay3food.paying.open_payment import AsyncOpenPayment, OpenPayment
from upay3food.paying.order_history import record_order
from upay3food.paying.terms import Limits, OrderTerms, Terms, gate_for, guard_for
from upay3food.settings import load_settings
from upay3food_domain.paying.guard import Guard
from upay3food_domain.paying.payments_in_turn import PaymentsInTurn
from upay3food_domain.purchases.buying.verbs import Buying

_UNCHECKED = "totals are not checked; give --expect-total or --max-total (expect_total, max_total in Python)"
_Home = str | os.PathLike[str] | None
_Terms = TypeVar("_Terms", bound=Limits)
_Paying = EitherWay[OpenPayment, AsyncOpenPayment]
_Buying = EitherWay[BuyingBrowser, AsyncBuyingBrowser]
_Maker = Callable[[_Terms, PayingContainer], Guard]


def pay(
    cdp_url: str, *, home: _Home = None, **terms: Unpack[Terms]
) -> EitherWay[OpenPayment, AsyncOpenPayment]:
    """Hold a placeholder in the browser at `cdp_url` for the length of a `with` or `async with` block.

    Once the block ends nothing guards the browser, so close or leave the checkout inside it.
    """
    return EitherWay(_attached(guard_for, terms, cdp_url, home), OpenPayment, AsyncOpenPayment)


@overload
def guard(
    cdp_url: str, *, relay_url: str, api_key: str | None = None, timeout: float = ..., home: _Home = None
) -> _Buying: ...
@overload
def guard(cdp_url: str, *, home: _Home = None, **terms: Unpack[OrderTerms]) -> _Paying: ...
def guard(cdp_url: str, *, home: _Home = None, **terms: Any) -> _Paying | _Buying:
    """Guard the browser at `cdp_url` for the length of a block.

    With `relay_url` the owner approves each purchase. Without it, the terms approve one order.
    """
    if "relay_url" not in terms:
        gated = _attached(gate_for, cast(OrderTerms, terms), cdp_url, home)
        return EitherWay(gated, OpenPayment, AsyncOpenPayment)
    return _buying(lambda container, made: container.interceptor(cdp_url, made), cdp_url, home, terms)


def _buying(
    arm: Callable[[PayingContainer, object], Any], cdp_url: str | None, home: _Home, terms: dict[str, Any]
) -> _Buying:
    @contextmanager
    def opened() -> Iterator[tuple[str, Buying]]:
        container = _container(home)
        with guarding_purchases(container, partial(arm, container), **terms) as (made, browser):
            address = cdp_url or cast(GuardedBrowser, browser).cdp_url
            yield address, container.buying(made, address)

    return EitherWay(opened(), BuyingBrowser, AsyncBuyingBrowser)


@contextmanager
def _attached(make: _Maker[_Terms], terms: _Terms, cdp_url: str, home: _Home) -> Iterator[Guard]:
    container = _container(home)
    with holding(make, terms, container, lambda made: container.interceptor(cdp_url, made)) as made:
        yield made


class GuardedBrowser:
    """A launched browser. It serves payments in turn, and fails the placeholders of those that have ended."""

    def __init__(self, cdp_url: str, payments: PaymentsInTurn, container: PayingContainer) -> None:
        self.cdp_url = cdp_url
        self._payments = payments
        self._container = container

    def pay(self, **terms: Unpack[Terms]) -> EitherWay[OpenPayment, AsyncOpenPayment]:
        """Hold a placeholder in this browser for the length of a `with` or `async with` block."""
        return EitherWay(
            holding(guard_for, terms, self._container, self._begin), OpenPayment, AsyncOpenPayment
        )

    def guard(self, **terms: Unpack[OrderTerms]) -> EitherWay[OpenPayment, AsyncOpenPayment]:
        """Let one approved order through for the length of a block. After it, orders are failed."""
        return EitherWay(
            holding(gate_for, terms, self._container, self._begin), OpenPayment, AsyncOpenPayment
        )

    def _begin(self, guard: Guard) -> AbstractContextManager[None]:
        self._payments.begin(guard)
        return nullcontext()


class Launching(TypedDict, total=False):
    headless: bool
    keep_profile: bool
    cdp_port: int | None
    loopback_only: bool
    browser_args: Sequence[str]
    executable: str | None
    home: _Home


@overload
def launch(
    *, relay_url: str, api_key: str | None = None, timeout: float = ..., **options: Unpack[Launching]
) -> _Buying: ...
@overload
def launch(**options: Unpack[Launching]) -> EitherWay[GuardedBrowser, GuardedBrowser]: ...
def launch(
    *,
    headless: bool = False,
    keep_profile: bool = False,
    cdp_port: int | None = None,
    loopback_only: bool = False,
    browser_args: Sequence[str] = (),
    executable: str | None = None,
    home: _Home = None,
    **buying: Any,
) -> EitherWay[GuardedBrowser, GuardedBrowser] | _Buying:
    """Start a browser whose only way out is through this process, for the length of a block.

    With `relay_url` it is guarded from the start, and the owner approves each purchase.
    """

    def start(container: PayingContainer, guard: object) -> Any:
        return container.launched_browser(
            guard,
            executable=executable,
            profile=kept_profile(container) if keep_profile else None,
            headless=headless,
            cdp_port=cdp_port,
            loopback_only=loopback_only,
            browser_args=browser_args,
        )

    @contextmanager
    def launched() -> Iterator[GuardedBrowser]:
        container, payments = _container(home), PaymentsInTurn()
        with start(container, payments) as browser:
            yield GuardedBrowser(browser.cdp_url, payments, container)

    if unknown := sorted(
        buying.keys() - ({"relay_url", "api_key", "timeout"} if buying.get("relay_url") else set())
    ):
        raise TypeError(f"launch() does not take {unknown[0]!r} here")
    if buying:
        return _buying(start, None, home, buying)
    return EitherWay(launched(), lambda browser: browser, lambda browser: browser)


@contextmanager
def holding(
    make: _Maker[_Terms],
    terms: _Terms,
    container: PayingContainer,
    arm: Callable[[Guard], AbstractContextManager[object]],
    warn: Callable[[str], None] | None = None,
) -> Iterator[Guard]:
    """The life of one payment. The browser stays armed until the payment has finished."""
    with ExitStack() as stack:
        stack.callback(container.database().close)
        guard = make(terms, container)
        guard.events.subscribe(partial(record_order, container.price_book))
        # A page's last retries are failed while the browser is being let go, and are reported too.
        stack.callback(guard.flush)
        stack.enter_context(arm(guard))
        stack.callback(guard.finish)
        if not guard.approval.checks_total:
            log = cast(Terms, terms).get("logger") or logging.getLogger("upay3food.paying")
            (warn or log.warning)(_UNCHECKED)
        yield guard


def kept_profile(container: PayingContainer) -> Path:
    return container.settings().home / "browser-profile"


def _container(home: _Home) -> PayingContainer:
    return PayingContainer(
        settings=load_settings(None if home is None else Path(home).expanduser().absolute())
    )
