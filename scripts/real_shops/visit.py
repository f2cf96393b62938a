"""One scenario's own relay, guard, browser and buyer, at a shop that is already running."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from playwright.sync_api import Playwright

from support.chromium import running_chromium

from .buyer import Buyer, Refused
from .command import Command, running
from .owner import Owner
from .shop import Order, Shop

_DESKTOP = "--window-size=1280,900"
# A press that nobody answers waits this out.
_SHORT_TIMEOUT = "--timeout=4"
# No event says that an order will never come, so the table is watched for this long.
_SECONDS_FOR_A_LATE_ORDER = 2


class Visit(contextlib.ExitStack):
    """Whatever it starts ends with it."""

    buyer: Buyer
    owner: Owner

    def __init__(self, shop: Shop, playwright: Playwright, folder: Path, *, verbose: bool) -> None:
        super().__init__()
        self.shop = shop
        self.on_step: Callable[[Buyer, str, str], None] = lambda buyer, step, control: None
        self._playwright, self._folder, self._verbose = playwright, folder, verbose
        self._earlier_orders = len(shop.orders())
        self._guard_arguments: list[str] = []
        self._guarding = contextlib.ExitStack()

    def start_unguarded(self) -> None:
        self._connect(self._start_chromium())

    def start(self, how: Literal["launched", "attached"] = "launched", *, defaults: bool = False) -> None:
        """Unless the guard has its `defaults`, its timeout is short and its window is a desktop's."""
        serve = ("relay", "serve", "--no-card", "--port=0")
        home = self._folder / "owner"
        relay = self.enter_context(running(*serve, home=home, owners=True, verbose=self._verbose))
        self.owner = Owner(relay.ready["url"], self.shop.total)
        cdp_url = self._start_chromium() if how == "attached" else None
        browser = ["--cdp", cdp_url] if cdp_url else ["--launch", "--headless", "--loopback-only"]
        self._guard_arguments = [*browser, "--relay", relay.ready["url"]]
        if not defaults:
            self._guard_arguments += [_SHORT_TIMEOUT] + ([] if cdp_url else [f"--browser-arg={_DESKTOP}"])
        self.enter_context(self._guarding)
        guard = self._start_guard()
        self._connect(cdp_url or guard.ready["cdp_url"], guard, self.owner)

    def restart_guard(self) -> None:
        """For an attached guard, whose browser outlives it."""
        self.buyer.listen()
        self._guarding.close()
        self.buyer.guard = self._start_guard()

    @property
    def questions(self) -> int:
        return len(self.owner.questions) if hasattr(self, "owner") else 0

    def orders(self) -> list[Order]:
        return self.shop.orders()[self._earlier_orders :]

    def to_last_step(self, *, mistake: bool = False) -> None:
        self.shop.fill_bag(self.buyer)
        self.shop.check_out(self.buyer, mistake=mistake)

    def order(self, *, clicks: Literal[1, 2] = 1) -> None:
        self.buyer.press("order", self.shop.order_button, until=self.shop.confirmation, clicks=clicks)

    def try_to_order(self) -> str | None:
        """From the last step if the tab is there, and else from an empty bag. Gives the guard's refusal."""
        try:
            if not self.buyer.sees(self.shop.order_button):
                self.to_last_step()
            self.order()
        except Refused as refusal:
            return str(refusal)
        return None

    def watch_for_more_than(self, orders: int) -> None:
        self.buyer.wait_for(lambda: len(self.orders()) > orders, _SECONDS_FOR_A_LATE_ORDER)

    def _start_chromium(self) -> str:
        return str(self.enter_context(running_chromium(self._folder, _DESKTOP)).cdp_url)

    def _start_guard(self) -> Command:
        command = running("guard", *self._guard_arguments, home=self._folder / "agent", verbose=self._verbose)
        guard = self._guarding.enter_context(command)
        guard.hear = self.owner.hear
        return guard

    def _connect(self, cdp_url: str, guard: Command | None = None, owner: Owner | None = None) -> None:
        browser = self._playwright.chromium.connect_over_cdp(cdp_url)
        self.callback(browser.close)
        self.buyer = Buyer(browser.contexts[0].new_page(), guard, owner)
        self.buyer.on_step = lambda step, control: self.on_step(self.buyer, step, control)
