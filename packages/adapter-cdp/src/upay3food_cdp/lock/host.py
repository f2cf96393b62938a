"""The Python side of the lock's script, which runs in every frame."""

import json
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Literal

from upay3food_cdp.interception.page_watch import WORLD
from upay3food_cdp.interception.top_pages import Tab, TopPages
from upay3food_cdp.lock import stacks
from upay3food_cdp.lock.script import SOURCE_URL, lock_script
from upay3food_cdp.lock.tab_activity import Frame, TabActivity, new_visit, sequence
from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.checkout.order_requests import is_unrelated
from upay3food_domain.web.requests import BrowserRequest

Mode = Literal["on", "off", "paused"]

_BINDING = "upay3foodLockReport"


class LockHost:
    """Keeps each tab's state from its frames' reports, and sends that state back to them.

    Its handlers run on the receiving thread, in the order of the page's own events. `on_press` is called for
    a locked press, with the script's report of it, and `on_confirmation` for a tab that confirms an order.
    """

    def __init__(
        self,
        connection: Connection,
        pages: TopPages,
        on_press: Callable[[TabActivity, Frame, Params], None],
        on_confirmation: Callable[[TabActivity], None],
    ) -> None:
        self.tabs: dict[str, TabActivity] = {}
        self.order_links: deque[str] = deque(maxlen=500)
        """The addresses of the locked links that have been seen to place an order."""
        self._connection, self._pages = connection, pages
        self._on_press, self._on_confirmation = on_press, on_confirmation
        self._mode: Mode = "on"
        # Made now, so that a script that cannot be made stops the guard from starting.
        self._script = {"source": lock_script(), "worldName": WORLD, "runImmediately": True}
        for event, handler in {
            "Runtime.executionContextCreated": self._on_context,
            "Runtime.executionContextDestroyed": self._on_context_gone,
            "Runtime.consoleAPICalled": self._on_console,
            "Runtime.bindingCalled": self._on_report,
        }.items():
            connection.on(event, handler, inline=True)

    def commands(self) -> list[tuple[str, Params]]:
        return [
            ("Runtime.addBinding", {"name": _BINDING, "executionContextName": WORLD}),
            ("Page.addScriptToEvaluateOnNewDocument", self._script),
        ]

    def set_mode(self, mode: Mode) -> list[Future[Params]]:
        self._mode = mode
        return [answer for activity in self.tabs.copy().values() for answer in self._send_state(activity)]

    def forget(self, tab: str) -> None:
        """What was done in a closed tab can still have changed another's cart."""
        if closed := self.tabs.pop(tab, None):
            for other in self.tabs.values():
                other.is_stale |= other.was_outdated_by(closed)

    def of(self, tab: Tab) -> TabActivity:
        if tab.id not in self.tabs:
            opener = self.tabs.get(tab.opener or "")
            self.tabs[tab.id] = TabActivity(tab, opener.visit if opener else new_visit(tab))
            if opener:
                self.tabs[tab.id].was_at_checkout = opener.at_checkout
                self.tabs[tab.id].last_press = opener.last_press
        return self.tabs[tab.id]

    def of_session(self, session: str | None) -> TabActivity | None:
        tab = self._pages.of_session(session)
        return self.of(tab) if tab else None

    def is_stale(self, activity: TabActivity) -> bool:
        others = (other for other in self.tabs.copy().values() if other is not activity)
        return activity.is_stale or any(map(activity.was_outdated_by, others))

    def call(self, frame: Frame, call: str, *, by_value: bool = True) -> Future[Params]:
        """Call a function of the lock's script. `finish` may click, so it counts as a user's gesture."""
        question = {
            "expression": f"upay3foodLock.{call}\n//# sourceURL={SOURCE_URL}",
            "uniqueContextId": frame.unique_context,
            "returnByValue": by_value,
            "userGesture": call.startswith("finish"),
        }
        return self._connection.submit("Runtime.evaluate", question, frame.session)

    def _send_state(self, activity: TabActivity, *frames: Frame) -> list[Future[Params]]:
        state = {"checkout": activity.at_checkout, "framed": activity.is_framed_checkout}
        answers = []
        for frame in frames or activity.frames.copy().values():
            # A captcha's presses look like any others, and would each need approval.
            is_a_captcha = frame.id != activity.tab.id and is_unrelated(BrowserRequest("GET", frame.address))
            for_the_frame = state | {"mode": "off" if is_a_captcha else self._mode}
            answers.append(self.call(frame, f"setTabState({json.dumps(for_the_frame)})"))
        return answers

    def _on_context(self, event: Params, session: str | None) -> None:
        context = event["context"]
        if context["name"] != WORLD or session is None or (activity := self.of_session(session)) is None:
            return
        name = context["auxData"]["frameId"]
        frame = Frame(name, session, context["id"], context["uniqueId"], self._pages.address_of(name))
        if name == activity.tab.id:
            activity.note_a_new_page()
        activity.frames[name] = frame
        activity.pressed_frames.discard(name)
        self._send_state(activity, frame)

    def _on_context_gone(self, event: Params, session: str | None) -> None:
        if found := self._frame_of(session, event["executionContextId"]):
            activity, frame = found
            if frame.id != activity.tab.id:
                activity.note_the_kind(frame.id, "unknown")
            del activity.frames[frame.id]
            activity.surveys_at_leaving.pop(frame.id, None)

    def _on_console(self, event: Params, session: str | None) -> None:
        if session and (found := self._frame_of(session, event["executionContextId"])):
            activity = found[0]
            activity.stack = event.get("stackTrace")
            site = stacks.agents_event(activity.stack) if event["type"] == "debug" else None
            if site and (session, site) not in activity.free_call_sites:
                activity.free_call_sites.append((session, site))

    def _on_report(self, event: Params, session: str | None) -> None:
        if event["name"] != _BINDING or not (found := self._frame_of(session, event["executionContextId"])):
            return
        (activity, frame), report = found, json.loads(event["payload"])
        match report["kind"]:
            case "page":
                self._note_the_page(activity, frame, report)
            case "free" if not report["scripted"] or stacks.agents_event(activity.stack):
                activity.note_a_free_press(frame.id, on_a_button=report["on"] == "control")
            case "loaded":
                activity.first_loaded_at[report["address"]] = next(sequence)
            case "links":
                self.order_links.extend(set(report["addresses"]).difference(self.order_links))
            case "typed":
                activity.typed_address = report["address"] or activity.typed_address
            case "card":
                activity.has_a_card = True
            case "form":
                site = stacks.agents_call(activity.stack)
                activity.is_form_the_agents = (
                    site is not None and (session, site) not in activity.free_call_sites
                )
            case "leaving":
                activity.surveys_at_leaving[frame.id] = report.get("survey")
            case "press":
                if report["orders"] and frame.address in self.order_links and not activity.confirming:
                    # That link only led to a later step, which may be loaded again.
                    self.order_links.remove(frame.address)
                report["by_the_page"] = report["scripted"] and stacks.agents_call(activity.stack) is None
                self._on_press(activity, frame, report)

    def _note_the_page(self, activity: TabActivity, frame: Frame, report: Params) -> None:
        before = activity.at_checkout, activity.is_framed_checkout
        activity.note_the_kind(frame.id, report["is"])
        if before != (activity.at_checkout, activity.is_framed_checkout):
            self._send_state(activity)
        activity.confirming.discard(frame.id)
        if report["confirms"]:
            activity.confirming.add(frame.id)
            self._on_confirmation(activity)

    def _frame_of(self, session: str | None, context: int) -> tuple[TabActivity, Frame] | None:
        activity = self.of_session(session)
        for frame in activity.frames.values() if activity else ():
            if activity and (frame.session, frame.context) == (session, context):
                return activity, frame
        return None
