"""Which press of an order button, if any, a paused request follows.

A script's request and the gesture that caused it reach the browser by different ways, and the request can
come first. So it is judged only once its page has answered a command, which travels behind the gesture.
"""

import json
import threading
import time
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from importlib.resources import files

from upay3food_cdp.connection import Connection, Params
from upay3food_cdp.interception.page_watch import WORLD
from upay3food_cdp.interception.top_pages import Tab, TopPages
from upay3food_domain.paying.orders.presses import Gesture, Presses
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest, Press

_BINDING = "upay3foodGesture"
_OF_A_SCRIPT_OR_A_FORM = frozenset({"XHR", "Fetch", "Document", "Ping"})
# The one harmless command that a page answers in the middle of a script, or of a navigation.
_ECHO = "Performance.getMetrics"
# It does not answer during its own synchronous request.
_ECHO_SECONDS = 0.5


@dataclass
class _Document:
    tab: Tab
    presses: Presses
    asked_for: set[str] = field(default_factory=set)
    """The frames that the page itself has sent to another address. The agent's own `goto` is not here."""


@dataclass(frozen=True)
class Suspect:
    """A request that may follow a press in one of these pages, each with the frame to judge it by."""

    request: BrowserRequest
    pages: list[tuple[_Document, str]]
    arrived: float
    echoes: list[Future[Params]]


class Gestures:
    def __init__(self, connection: Connection, pages: TopPages) -> None:
        self._connection = connection
        self._pages = pages
        self._documents: dict[str, _Document] = {}
        # Where each frame that lives in another process than its tab reports its gestures.
        self._sessions: dict[str, str] = {}
        self._noting = threading.Lock()
        self._listeners = files(__package__).joinpath("gestures.js").read_text(encoding="utf-8")
        connection.on("Runtime.executionContextCreated", self._on_context, inline=True)
        connection.on("Runtime.bindingCalled", self._on_gesture, inline=True)
        connection.on("Page.frameRequestedNavigation", self._on_leaving, inline=True)

    def commands(self) -> list[tuple[str, Params]]:
        script = {"source": self._listeners, "worldName": WORLD, "runImmediately": True}
        return [
            ("Runtime.addBinding", {"name": _BINDING, "executionContextName": WORLD}),
            ("Page.addScriptToEvaluateOnNewDocument", script),
        ]

    def forget(self, target: str) -> None:
        self._documents.pop(target, None)
        if ended := self._sessions.get(target):
            self._sessions = {frame: one for frame, one in self._sessions.items() if one != ended}

    def suspect(self, event: Params, request: BrowserRequest) -> Suspect | None:
        """Runs on the receiving thread, as the request pauses."""
        kind, frame = event["resourceType"], event.get("frameId", "")
        if kind not in _OF_A_SCRIPT_OR_A_FORM or "redirectedRequestId" in event:
            return None
        tab, pages = self._pages.acting_for(frame), []
        is_a_new_window = tab is not None and tab.id != frame and self._pages.is_tab(frame)
        for document in self._candidates(tab, request):
            judged_by = frame if tab else document.tab.id
            if request.is_navigation and not (judged_by in document.asked_for or is_a_new_window):
                continue
            document.asked_for.discard(judged_by if request.is_navigation else "")
            if kind != "Ping" or origin_of(request.url) == document.tab.origin:
                pages.append((document, judged_by))
        # A frame's navigation takes the gestures' own way.
        sessions = {one for page, _ in pages for one in (page.tab.session, self._sessions.get(frame)) if one}
        echoes = [self._connection.submit(_ECHO, session=one) for one in sessions if kind != "Document"]
        return Suspect(request, pages, time.monotonic(), echoes) if pages else None

    def behind(self, suspect: Suspect) -> tuple[Press, str] | None:
        """The press, and the frame that the request is to be judged by. It waits for the echoes."""
        wait(suspect.echoes, suspect.arrived + _ECHO_SECONDS - time.monotonic())
        with self._noting:
            for then, frame in suspect.pages:
                # The request may have overtaken the news of its own document too.
                for document in (then, self._documents.get(then.tab.id, then)):
                    if press := document.presses.behind(suspect.request, suspect.arrived):
                        return press, frame
        return None

    def _candidates(self, tab: Tab | None, request: BrowserRequest) -> list[_Document]:
        if tab is not None:
            return [self._documents[tab.id]] if tab.id in self._documents else []
        # A service worker sends for its site's pages, and names none of them.
        if (request.header("accept") or "").startswith(("image/", "text/css")):
            return []
        site = origin_of(request.header("origin") or request.header("referer") or request.url)
        return [document for document in self._documents.values() if document.tab.origin == site]

    def _on_context(self, event: Params, session: str | None) -> None:
        context, tab = event["context"], self._pages.of_session(session)
        if tab is None or context["name"] != WORLD:
            return
        if (frame := context["auxData"]["frameId"]) == tab.id:
            self._documents[tab.id] = _Document(tab, Presses(context["uniqueId"]))
        elif session and session != tab.session:
            self._sessions[frame] = session

    def _on_gesture(self, event: Params, session: str | None) -> None:
        if event["name"] == _BINDING and (document := self._of_session(session)):
            told = json.loads(event["payload"])
            gesture = Gesture(**told | {"captions": tuple(told["captions"])})
            with self._noting:
                document.presses.note(gesture, time.monotonic())

    def _on_leaving(self, event: Params, session: str | None) -> None:
        if event["reason"] != "reload" and (document := self._of_session(session)):
            document.asked_for.add(event["frameId"])

    def _of_session(self, session: str | None) -> _Document | None:
        tab = self._pages.of_session(session)
        return self._documents.get(tab.id) if tab else None
