"""Who started a request: the page, the agent's own script, or a form that was sent with no press.

This catches orders that bypass the lock on presses. The Network domain's event has the request's stack, but
the pause can arrive before it. So a write waits for that event, or for the page's answer to a command, which
cannot overtake the event.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from upay3food_cdp.interception.large_bodies import ANNOUNCED_BYTES
from upay3food_cdp.interception.top_pages import TopPages
from upay3food_cdp.lock import stacks
from upay3food_cdp.lock.host import LockHost
from upay3food_cdp.lock.tab_activity import LastPress, TabActivity, sequence
from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.web.origins import is_same_site, origin_of
from upay3food_domain.web.requests import BrowserRequest, Cause

Decide = Callable[[BrowserRequest, TabActivity | None], None]

# The one harmless command that a page answers in the middle of a script, or of a navigation.
_ECHO = "Performance.getMetrics"
_REMEMBERED = 500


class RequestCauses:
    """Finds each request's cause, on the receiving thread.

    `on_a_new_visit` is given the id of a tab that the agent has sent elsewhere.
    """

    def __init__(
        self, connection: Connection, pages: TopPages, lock: LockHost, on_a_new_visit: Callable[[str], None]
    ) -> None:
        self._connection, self._pages, self._lock = connection, pages, lock
        self._on_a_new_visit = on_a_new_visit
        self._by_the_agent: dict[str, tuple[str, str] | None] = {}
        """Each recent write by its id, with its method and address if it is the agent's."""
        self._waiting: dict[str, Callable[[], None]] = {}
        connection.on("Network.requestWillBeSent", self._on_request, inline=True)
        connection.on("Page.frameRequestedNavigation", self._on_leaving, inline=True)
        connection.on("Page.frameNavigated", self._on_navigated, inline=True)

    def commands(self) -> list[tuple[str, Params]]:
        nothing_kept = {
            "maxTotalBufferSize": 1,
            "maxResourceBufferSize": 1,
            "maxPostDataSize": ANNOUNCED_BYTES,
        }
        return [("Network.enable", nothing_kept), ("Runtime.setAsyncCallStackDepth", {"maxDepth": 32})]

    def forget(self, tab: str) -> None:
        """Nothing is kept here by tab."""

    def stop_waiting(self) -> None:
        for name in self._waiting.copy():
            self._stop_waiting(name)

    def explain(self, event: Params, request: BrowserRequest, decide: Decide) -> None:
        """Call `decide` with the request and its cause, now or as soon as that is known."""
        frame, name = event.get("frameId", ""), event.get("networkId") or event["requestId"]
        activity = self._activity_behind(frame, request)
        if activity is None:
            decide(request, None)
        elif request.is_navigation and "redirectedRequestId" not in event:
            cause = self._cause_of_a_navigation(activity, frame, request)
            decide(self._with_cause(activity, request, frame, cause), activity)
        elif request.is_navigation or not request.writes or name in self._by_the_agent:
            self._decide_a_write(activity, request, frame, name, decide)
        else:
            self._waiting[name] = partial(self._decide_a_write, activity, request, frame, name, decide)
            session = activity.frames[frame].session if frame in activity.frames else activity.tab.session
            self._connection.submit(_ECHO, session=session).add_done_callback(
                partial(self._stop_waiting, name)
            )

    def _decide_a_write(
        self, activity: TabActivity, request: BrowserRequest, frame: str, name: str, decide: Decide
    ) -> None:
        if request.writes and name not in self._by_the_agent:
            # A service worker sends its page's request anew, under another id.
            alike = (
                known for known, made in self._by_the_agent.items() if made == (request.method, request.url)
            )
            name = next(alike, "")
        is_unpressed = self._by_the_agent.pop(name, None) or (
            request.writes and activity.has_confirmed_an_amount
        )
        cause = Cause.AGENT if is_unpressed else Cause.PAGE
        decide(self._with_cause(activity, request, frame, cause), activity)

    def _cause_of_a_navigation(self, activity: TabActivity, frame: str, request: BrowserRequest) -> Cause:
        tab, is_top = activity.tab, self._is_top(activity, frame)
        opener = self._lock.tabs.get(tab.opener or "") if is_top and tab.origin == "about:blank" else None
        source = opener or activity
        reason, to = source.requested.pop(source.tab.id if is_top else frame, (None, ""))
        reason = reason if to == request.url else None
        if self._opens_an_order_link(source, request, reason, in_a_new_window=opener is not None):
            return Cause.ORDER_LINK
        form = hash((request.url, request.body))
        if reason is None and opener is None and is_top and request.url != self._pages.address_of(tab.id):
            self._begin_a_visit(activity, request.url)
            activity.used_at[origin_of(request.url)] = next(sequence)
        if not (request.writes or reason == "formSubmissionGet"):
            return Cause.PAGE
        if source.is_form_the_agents or source.has_confirmed_an_amount:
            source.is_form_the_agents = False
            return Cause.AGENT
        if reason in (None, "reload") and opener is None and is_top:
            return Cause.PAGE if form in activity.free_forms else Cause.UNPRESSED_FORM
        # Trackers and banks post forms into frames of their own.
        if not source.pressed_frames and (is_top or is_same_site(request.url, tab.origin or "")):
            return Cause.UNPRESSED_FORM
        if source.follows_a_free_press:
            activity.free_forms.append(form)
        return Cause.PAGE

    def _opens_an_order_link(
        self, source: TabActivity, request: BrowserRequest, reason: str | None, *, in_a_new_window: bool
    ) -> bool:
        if request.writes or request.url not in self._lock.order_links:
            return False
        follows_its_press = (reason or in_a_new_window) and source.last_press is LastPress.DELIVERED
        return not (follows_its_press or reason == "anchorClick")

    def _with_cause(
        self, activity: TabActivity, request: BrowserRequest, frame: str, cause: Cause
    ) -> BrowserRequest:
        return replace(
            request,
            visit=activity.visit,
            cause=cause,
            follows_a_free_press=activity.follows_a_free_press,
            in_top_frame=self._is_top(activity, frame),
        )

    def _is_top(self, activity: TabActivity, frame: str) -> bool:
        """A navigation that a service worker makes for its page names no frame."""
        return frame == activity.tab.id or self._pages.acting_for(frame) is None

    def _activity_behind(self, frame: str, request: BrowserRequest) -> TabActivity | None:
        if tab := self._pages.named(frame) or self._pages.acting_for(frame):
            return self._lock.of(tab)
        if not (request.writes or request.is_navigation):
            return None
        # A service worker sends for its site's pages and names none of them, so the last one used counts.
        site = origin_of(request.header("origin") or request.header("referer") or request.url)
        at_the_site = (each for each in self._lock.tabs.values() if each.tab.origin == site)
        return max(at_the_site, key=lambda each: each.used_at.get(site, 0), default=None)

    def _begin_a_visit(self, activity: TabActivity, url: str) -> None:
        activity.begin_a_visit(url)
        self._on_a_new_visit(activity.tab.id)

    def _stop_waiting(self, name: str, _: Future[Params] | None = None) -> None:
        if decide := self._waiting.pop(name, None):
            decide()

    def _on_request(self, event: Params, session: str | None) -> None:
        request, activity = event["request"], self._lock.of_session(session)
        if (
            request["method"] in ("GET", "HEAD", "OPTIONS")
            or activity is None
            or event.get("type") == "Document"
        ):
            return
        site = stacks.agents_call(event["initiator"].get("stack"))
        is_the_agents = site is not None and (session, site) not in activity.free_call_sites
        self._by_the_agent[event["requestId"]] = (
            (request["method"], request["url"]) if is_the_agents else None
        )
        if len(self._by_the_agent) > _REMEMBERED:
            del self._by_the_agent[next(iter(self._by_the_agent))]
        self._stop_waiting(event["requestId"])

    def _on_leaving(self, event: Params, session: str | None) -> None:
        if activity := self._lock.of_session(session):
            activity.requested[event["frameId"]] = event["reason"], event["url"].partition("#")[0]

    def _on_navigated(self, event: Params, session: str | None) -> None:
        activity = self._lock.of_session(session)
        if (
            activity
            and event["frame"]["id"] == activity.tab.id
            and event.get("type") == "BackForwardCacheRestore"
        ):
            self._begin_a_visit(activity, event["frame"]["url"])
