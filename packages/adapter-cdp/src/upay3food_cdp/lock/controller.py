"""The lock of one browser, wired to whichever guard that browser is under."""

from concurrent.futures import Future, wait
from functools import partial

from upay3food_cdp.interception.page_watch import PageWatch
from upay3food_cdp.interception.top_pages import TopPages
from upay3food_cdp.lock.host import LockHost
from upay3food_cdp.lock.locked_press import CdpPress
from upay3food_cdp.lock.press_effects import PressEffects
from upay3food_cdp.lock.request_causes import RequestCauses
from upay3food_cdp.lock.tab_activity import Frame, LastPress, TabActivity
from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_cdp.tab_view import BrowserParts, CdpTabView
from upay3food_runtime.guard import Guard
from upay3food_runtime.pool import in_background

_TELL_SECONDS = 2.0


class LockController:
    """Builds the lock's parts, and passes their presses to the guard. With no guard, the lock is off."""

    def __init__(self, connection: Connection, pages: TopPages, watch: PageWatch) -> None:
        self._lock = LockHost(connection, pages, self._on_press, self._on_confirmation)
        self.causes = RequestCauses(connection, pages, self._lock, watch.break_the_steps)
        self._press_effects = PressEffects(connection, self._lock)
        self.browser = BrowserParts(connection, pages, watch, self._lock)
        self.parts = (self._lock, self.causes)
        self._guard: Guard | None = None

    def serve(self, guard: Guard | None) -> None:
        """Lock presses for this guard, or for none. Returns once the pages have the new mode."""
        self._guard = guard if guard and guard.locks_orders else None
        if self._guard:
            self._guard.loop.on_pause = self._set_the_mode
            self._guard.tab_named, self._guard.origin_of_visit = self._tab_named, self._origin_of_visit
        wait(self._set_the_mode(), _TELL_SECONDS)

    def end(self) -> None:
        """Unlock every page. If this process dies first, they stay locked."""
        self.causes.stop_waiting()
        self.serve(None)

    def _set_the_mode(self) -> list[Future[Params]]:
        guard = self._guard
        return self._lock.set_mode(
            "off" if guard is None else "paused" if guard.loop.state.is_paused else "on"
        )

    def _tab_named(self, name: str) -> CdpTabView | None:
        tab = self.browser.pages.named(name)
        return CdpTabView(self.browser, tab) if tab else None

    def _origin_of_visit(self, visit: str) -> str | None:
        """The origin of the visit's newest window."""
        tabs = reversed(self._lock.tabs.copy().values())
        return next((activity.tab.origin for activity in tabs if activity.visit == visit), None)

    def _on_press(self, activity: TabActivity, frame: Frame, report: Params) -> None:
        press = CdpPress(self.browser, activity, frame, report)
        if self._guard and not report["provisional"]:
            self._guard.settle_press(press)
        else:
            in_background(partial(self._settle_if_at_checkout, press))

    def _settle_if_at_checkout(self, press: CdpPress) -> None:
        """Decide a press that a frame held because it could not tell whether another frame is a checkout."""
        if (guard := self._guard) and press.at_checkout():
            guard.settle_press(press)
        else:
            press.deliver(is_free=True)

    def _on_confirmation(self, activity: TabActivity) -> None:
        could_order = activity.last_press is LastPress.FREE_AND_COULD_ORDER
        if self._guard:
            view = CdpTabView(self.browser, activity.tab)
            self._guard.note_a_confirmation(view, activity.visit, follows_a_free_press=could_order)
