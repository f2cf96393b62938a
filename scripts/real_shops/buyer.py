"""An agent at a browser's tab. Any of its clicks may become a question to the owner."""

import contextlib
import time
from collections.abc import Callable, Mapping
from typing import Literal

from playwright.sync_api import Error, Page

from .command import Command, Event
from .owner import Owner

_SECONDS_FOR_A_STEP = 60


class Refused(Exception):
    """The guard did not let a press go."""


class Buyer:
    """`on_step` is told the name of each step and the selector that is about to be pressed."""

    def __init__(self, tab: Page, guard: Command | None = None, owner: Owner | None = None) -> None:
        self.tab, self.guard, self.owner = tab, guard, owner
        self.on_step: Callable[[str, str], None] = lambda step, control: None
        self.events: list[Event] = []
        self.logged_in = False
        self._last_press = "", "", ""
        tab.set_default_timeout(_SECONDS_FOR_A_STEP * 1000)

    def fill(self, fields: Mapping[str, str]) -> None:
        for selector, text in fields.items():
            self.tab.fill(selector, text)

    def sees(self, selector: str) -> bool:
        """A page that is still loading shows nothing yet."""
        with contextlib.suppress(Error):
            shown = self.tab.locator(selector).locator("visible=true").count() > 0
            return shown and self.tab.evaluate("document.readyState") == "complete"
        return False

    def press(self, step: str, control: str, *, until: str, clicks: Literal[1, 2] = 1) -> None:
        """Click, and wait for the selector `until`. A press that is approved too late is made again."""
        self._last_press = step, control, until
        self.on_step(step, control)
        while True:
            self.listen()
            approvals = self.owner.approvals if self.owner else 0
            self.tab.locator(control).locator("visible=true").first.click(
                click_count=clicks, no_wait_after=True
            )
            refusal = self._outcome(until, f"{until} after the {step} step")
            if refusal is None:
                return
            if not self.owner or self.owner.approvals == approvals:
                raise Refused(f"{refusal['reason']} at {step}")

    def press_again(self) -> None:
        """Unless the page has taken the control away."""
        step, control, until = self._last_press
        if self.sees(control) and self.tab.locator(control).locator("visible=true").first.is_enabled():
            self.press(step, control, until=until)

    def wait_for(self, condition: Callable[[], object], seconds: float = _SECONDS_FOR_A_STEP) -> bool:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                return False
            self.tab.wait_for_timeout(50)
            self.listen()
        return True

    def listen(self) -> None:
        """Each event is kept with the `step` that was last pressed."""
        for event in self.guard.new_events() if self.guard else ():
            self.events.append(event | {"step": self._last_press[0]})

    def _outcome(self, until: str, awaited: str) -> Event | None:
        """The guard's refusal, or None if the page came."""
        start = len(self.events)

        def refusal() -> Event | None:
            return next(filter(_is_a_refusal, self.events[start:]), None)

        if not self.wait_for(lambda: refusal() or self.sees(until)):
            raise TimeoutError(f"gave up waiting for {awaited}")
        return refusal()


def _is_a_refusal(event: Event) -> bool:
    """`order_sent` may speak of an earlier press. A rejection is the shop's, so that press did go."""
    return event["event"] == "failed" and not event.get("receipt") and event["reason"] != "order_rejected"
