"""`pay` or `guard` in a running browser, or `launch` one."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypedDict, Unpack, cast, overload

from upay3food.agents.buying_browser import AsyncBuyingBrowser, BuyingBrowser
from upay3food.agents.open_payment import AsyncOpenPayment, OpenPayment
from upay3food.agents.sync_or_async import SyncOrAsyncContext
from upay3food.browser_choice import BrowserChoice, OpenBrowser
from upay3food.container import Container
from upay3food.files.authorization import AuthorizationSource, read_authorization
from upay3food_domain.checkout.options import OrderOptions, PaymentOptions
from upay3food_messages import say
from upay3food_runtime.browser_purchases import BrowserPurchases
from upay3food_runtime.guard import Guard
from upay3food_runtime.guard_setup import guarding

_Home = str | os.PathLike[str] | None
_Attach = Callable[[Guard], AbstractContextManager[OpenBrowser]]
_PaymentContext = SyncOrAsyncContext[OpenPayment, AsyncOpenPayment]
_BuyingContext = SyncOrAsyncContext[BuyingBrowser, AsyncBuyingBrowser]


class PayOptions(PaymentOptions, total=False):
    """The options of `pay`."""

    authorization: AuthorizationSource | None


class LaunchOptions(TypedDict, total=False):
    """The options of a launched browser."""

    headless: bool
    keep_profile: bool
    cdp_port: int | None
    loopback_only: bool
    browser_args: Sequence[str]
    executable: str | None
    home: _Home


def pay(cdp_url: str, *, home: _Home = None, **terms: Unpack[PayOptions]) -> _PaymentContext:
    """Hold a placeholder in the browser at `cdp_url` for the length of a `with` or `async with` block.

    Once the block ends nothing guards the browser, so close or leave the checkout inside it.
    """
    container = _container(home)
    return _payment(container, _attach(container, cdp_url), terms)


@overload
def guard(
    cdp_url: str, *, relay_url: str, api_key: str | None = None, timeout: float = ..., home: _Home = None
) -> _BuyingContext: ...
@overload
def guard(cdp_url: str, *, home: _Home = None, **terms: Unpack[OrderOptions]) -> _PaymentContext: ...
def guard(cdp_url: str, *, home: _Home = None, **terms: Any) -> _PaymentContext | _BuyingContext:
    """Guard the browser at `cdp_url` for the length of a block.

    With `relay_url` the owner approves each purchase. Without it, the terms approve one order.
    """
    container = _container(home)
    if "relay_url" in terms:
        return buying_in(container, BrowserChoice(cdp_url=_required_url(cdp_url)), **terms)
    return _order(container, _attach(container, cdp_url), cast(OrderOptions, terms))


class GuardedBrowser:
    """A launched browser. It serves payments in turn, and fails the placeholders of those that have ended."""

    def __init__(self, browser: OpenBrowser, container: Container) -> None:
        self.cdp_url = browser.cdp_url
        self._browser = browser
        self._container = container

    def pay(self, **terms: Unpack[PayOptions]) -> _PaymentContext:
        """Pay by card in this browser, for the length of a `with` or `async with` block."""
        return _payment(self._container, self._begin, terms)

    def guard(self, **terms: Unpack[OrderOptions]) -> _PaymentContext:
        """Let one approved order through for the length of a block. After it, orders are failed."""
        return _order(self._container, self._begin, terms)

    def _begin(self, guard: Guard) -> AbstractContextManager[OpenBrowser]:
        guard.placeholders.remember_in(self._browser.held)
        self._browser.hand_over(guard)
        return nullcontext(self._browser)


@overload
def launch(
    *, relay_url: str, api_key: str | None = None, timeout: float = ..., **options: Unpack[LaunchOptions]
) -> _BuyingContext: ...
@overload
def launch(**options: Unpack[LaunchOptions]) -> SyncOrAsyncContext[GuardedBrowser, GuardedBrowser]: ...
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
) -> SyncOrAsyncContext[GuardedBrowser, GuardedBrowser] | _BuyingContext:
    """Start a browser whose only way out is through this process, for the length of a block.

    With `relay_url` it is guarded from the start, and the owner approves each purchase.
    """
    known = {"relay_url", "api_key", "timeout"} if buying.get("relay_url") else set()
    if unknown := sorted(buying.keys() - known):
        raise TypeError(f"launch() does not take {unknown[0]!r} here")
    container = _container(home)
    choice = BrowserChoice(
        headless=headless,
        keep_profile=keep_profile,
        cdp_port=cdp_port,
        loopback_only=loopback_only,
        browser_args=browser_args,
        executable=executable,
    )
    if buying:
        return buying_in(container, choice, **buying)

    @contextmanager
    def launched() -> Iterator[GuardedBrowser]:
        with container.browser(choice, None) as browser:
            yield GuardedBrowser(browser, container)

    return SyncOrAsyncContext(launched(), lambda browser: browser, lambda browser: browser)


def buying_in(container: Container, choice: BrowserChoice, **relay: Any) -> _BuyingContext:
    @contextmanager
    def buying() -> Iterator[tuple[str, BrowserPurchases]]:
        with container.database():
            guard = container.guard(container.payments().asking_the_owner(**relay))
            with guarding(guard, partial(container.browser, choice)) as browser:
                yield browser.cdp_url, container.buying(guard, browser.cdp_url)

    return SyncOrAsyncContext(buying(), BuyingBrowser, AsyncBuyingBrowser)


def _payment(container: Container, attach: _Attach, options: PayOptions) -> _PaymentContext:
    @contextmanager
    def paying() -> Iterator[Guard]:
        with container.database():
            issued = read_authorization(options.pop("authorization", None))
            payment = container.payments().by_card(options, issued)
            with guarding(guard := container.guard(payment), attach):
                if not payment.approval.checks_total:
                    (options.get("logger") or logging.getLogger("upay3food.paying")).warning(
                        say("total.unchecked")
                    )
                yield guard

    return SyncOrAsyncContext(paying(), OpenPayment, AsyncOpenPayment)


def _order(container: Container, attach: _Attach, options: OrderOptions) -> _PaymentContext:
    @contextmanager
    def ordering() -> Iterator[Guard]:
        with container.database():
            guard = container.guard(container.payments().one_order(options))
            with guarding(guard, attach):
                yield guard

    return SyncOrAsyncContext(ordering(), OpenPayment, AsyncOpenPayment)


def _attach(container: Container, cdp_url: str) -> _Attach:
    return partial(container.browser, BrowserChoice(cdp_url=_required_url(cdp_url)))


def _required_url(cdp_url: str | None) -> str:
    """The address, or an invalid one for None, which `BrowserChoice` would take as "launch a browser"."""
    return cdp_url or ""


def _container(home: _Home) -> Container:
    return Container(home=None if home is None else Path(home).expanduser().absolute())
