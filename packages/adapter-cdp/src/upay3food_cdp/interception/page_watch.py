"""Reading a tab's top page for the total check: at the pause, as it is left, and at the last click."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files

from upay3food_cdp.interception.top_pages import Tab, TopPages
from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.errors import BrowserError, UnreadablePage
from upay3food_domain.reading.page import Page

# Both exist only in a world of our own: the page's scripts can neither see nor call them.
WORLD = "upay3food-payment"
_BINDING = "upay3foodReport"
# An older click did not start this payment.
_CLICK_SECONDS = 120.0
_EARLIER_SECONDS = 900.0
_EARLIER_STEPS = 16
_RESPONSIVE_SECONDS = 2.0


@dataclass
class _Captures:
    """What one document has reported. Captures stay text until a payment needs one."""

    context: str | None = None
    at_click: str | None = None
    after_click: str | None = None
    clicked_at: float = 0.0
    leads_to_next_page: bool = True
    unloading: str | None = None
    at_navigation: str | None = None
    navigation: str | None = None
    """The id of the navigation that `at_navigation` is for, since one navigation can pause twice."""
    earlier: deque[tuple[float, str]] = field(default_factory=lambda: deque(maxlen=_EARLIER_STEPS))
    """The tab's last captures, with their times, across documents. An empty one marks a gap."""

    def keep(self, capture: str) -> None:
        self.earlier.append((time.monotonic(), capture))


class PageWatch:
    """Keeps what page_watch.js reports from each tab, and asks it for fresh captures."""

    def __init__(
        self,
        connection: Connection,
        capture_script: str,
        parse_capture: Callable[[str], Page],
        timeout: float,
    ) -> None:
        self._connection = connection
        self._parse_capture = parse_capture
        self._timeout = timeout
        self._listeners = files(__package__).joinpath("page_watch.js").read_text(encoding="utf-8")
        self._capture_script = capture_script
        self._changed = threading.Condition()
        self._tabs: dict[str, _Captures] = {}

    def follow(self, pages: TopPages) -> None:
        self._connection.on("Runtime.executionContextCreated", partial(self._on_context, pages), inline=True)
        self._connection.on("Runtime.bindingCalled", partial(self._on_report, pages), inline=True)

    def commands(self, *, is_tab: bool) -> list[tuple[str, Params]]:
        """What makes a target's documents report, the present one included."""
        capture = f"if (window === top) {{\n{self._capture_script}\n}}\n" if is_tab else ""
        script = {"source": capture + self._listeners, "worldName": WORLD, "runImmediately": True}
        return [
            ("Runtime.enable", {}),
            ("Runtime.addBinding", {"name": _BINDING, "executionContextName": WORLD}),
            ("Page.addScriptToEvaluateOnNewDocument", script),
        ]

    def forget(self, tab: str) -> None:
        with self._changed:
            self._tabs.pop(tab, None)

    def note_navigation(self, pause: Params) -> None:
        """The capture from `beforeunload` serves one navigation, with its redirects, and no later one."""
        with self._changed:
            captures = self._tabs.get(pause.get("frameId", ""))
            navigation = pause.get("networkId", pause["requestId"])
            if captures and "redirectedRequestId" not in pause and navigation != captures.navigation:
                captures.navigation = navigation
                captures.at_navigation, captures.unloading = captures.unloading, None

    def views(self, tab: Tab, *, leaving: bool) -> PageViews:
        """The page now and at its last click. A `leaving` page cannot answer, so its last report counts."""
        captures = self._tabs.get(tab.id, _Captures())
        now = self.capture_at_leaving(tab) if leaving else self._capture_now(tab, captures, self._timeout)
        with self._changed:
            at_click, after_click = captures.at_click, captures.after_click
            is_recent = time.monotonic() - captures.clicked_at < _CLICK_SECONDS
            steps = [
                text for at, text in reversed(captures.earlier) if time.monotonic() - at < _EARLIER_SECONDS
            ]
        parse = self._parse
        seen, earlier = parse(now), map(parse, steps)
        if seen is None or not is_recent:
            return PageViews(seen, earlier=earlier)
        return PageViews(seen, partial(parse, at_click), partial(parse, after_click), earlier)

    def capture_at_leaving(self, tab: Tab) -> str | None:
        """The capture for the navigation that is paused. It is awaited, as the pause can arrive first."""
        with self._changed:
            captures = self._tabs.get(tab.id, _Captures())
            self._changed.wait_for(lambda: captures.at_navigation or captures.unloading, self._timeout)
            if not captures.at_navigation:
                captures.at_navigation, captures.unloading = captures.unloading, None
            return captures.at_navigation

    def break_the_steps(self, tab: str) -> None:
        """The agent is sending the tab elsewhere, so the next page is not a further step of this checkout."""
        with self._changed:
            if captures := self._tabs.get(tab):
                captures.leads_to_next_page = False

    def read_if_responsive(self, tab: Tab) -> Page | None:
        """The page now, if it answers in a moment."""
        return self._parse(self._capture_now(tab, self._tabs.get(tab.id, _Captures()), _RESPONSIVE_SECONDS))

    def _capture_now(self, tab: Tab, captures: _Captures, timeout: float) -> str | None:
        if captures.context is None:
            return None
        asked_at = time.monotonic()
        ask = partial(self._connection.call, "Runtime.evaluate", session=tab.session)
        try:
            # The page may be busy with the capture that follows a click, which is then not taken twice.
            ask(_in_our_world(captures, "0"), timeout=timeout)
            waited = time.monotonic() - asked_at
            question = _in_our_world(captures, f"upay3foodPageSince({int(waited * 1000)})")
            answer = ask(question, timeout=timeout - waited)
        except BrowserError:
            return None
        capture = answer["result"].get("value")
        return capture if isinstance(capture, str) and "exceptionDetails" not in answer else None

    def _parse(self, capture: str | None) -> Page | None:
        try:
            return self._parse_capture(capture) if capture else None
        except UnreadablePage:
            return None

    def _on_context(self, pages: TopPages, event: Params, session: str | None) -> None:
        """Our world appears anew in each document, which starts with no captures."""
        context, tab = event["context"], pages.of_session(session)
        if tab and context["name"] == WORLD and context["auxData"]["frameId"] == tab.id:
            with self._changed:
                last = self._tabs.get(tab.id, _Captures())
                if not last.leads_to_next_page:
                    last.keep("")
                self._tabs[tab.id] = _Captures(context["uniqueId"], earlier=last.earlier)

    def _on_report(self, pages: TopPages, event: Params, session: str | None) -> None:
        tab = pages.of_session(session)
        if event["name"] != _BINDING or tab is None:
            return
        moment, _, text = event["payload"].partition(" ")
        with self._changed:
            if (captures := self._tabs.get(tab.id)) is None:
                return
            if moment in ("unload", "click", "step"):
                captures.keep(text)
            if moment == "unload":
                captures.unloading = text
                self._changed.notify_all()
            elif moment == "click":
                captures.at_click, captures.after_click, captures.clicked_at = text, None, time.monotonic()
            elif moment == "clicked":
                captures.after_click = text
            elif moment == "frame":
                captures.at_click = captures.after_click = None
                passed_on = _in_our_world(captures, f"upay3foodClicked({int(text)})")
                self._connection.send("Runtime.evaluate", passed_on, tab.session)


def _in_our_world(captures: _Captures, expression: str) -> Params:
    return {"expression": expression, "uniqueContextId": captures.context, "returnByValue": True}
