"""Which press of an order button, if any, a paused request follows. It runs on the receiving thread."""

import json
import time
from dataclasses import dataclass, field
from importlib.resources import files

from upay3food_cdp.connection import Connection, Params
from upay3food_cdp.interception.page_watch import WORLD
from upay3food_cdp.interception.top_pages import Tab, TopPages
from upay3food_domain.paying.browser import BrowserRequest, Press
from upay3food_domain.paying.orders.presses import Gesture, Presses
from upay3food_domain.paying.origins import origin_of

_BINDING = "upay3foodGesture"
_OF_A_SCRIPT_OR_A_FORM = frozenset({"XHR", "Fetch", "Document", "Ping"})


@dataclass
class _Document:
    tab: Tab
    presses: Presses
    asked_for: set[str] = field(default_factory=set)
    """The frames that the page itself has sent to another address. The agent's own `goto` is not here."""


class Gestures:
    def __init__(self, connection: Connection, pages: TopPages) -> None:
        self._pages = pages
        self._documents: dict[str, _Document] = {}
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

    def forget(self, tab: str) -> None:
        self._documents.pop(tab, None)

    def behind(self, event: Params, request: BrowserRequest) -> tuple[Press, str] | None:
        """The press, and the frame that the request is to be judged by."""
        if event["resourceType"] not in _OF_A_SCRIPT_OR_A_FORM or "redirectedRequestId" in event:
            return None
        frame = event.get("frameId", "")
        tab = self._pages.acting_for(frame)
        for document in self._candidates(tab, request):
            frame = frame if tab else document.tab.id
            is_a_new_window = tab is not None and tab.id != frame and self._pages.is_tab(frame)
            if request.is_navigation and not (frame in document.asked_for or is_a_new_window):
                continue
            document.asked_for.discard(frame if request.is_navigation else "")
            if event["resourceType"] == "Ping" and origin_of(request.url) != document.tab.origin:
                continue
            if press := document.presses.behind(request, time.monotonic()):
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
        if tab and context["name"] == WORLD and context["auxData"]["frameId"] == tab.id:
            self._documents[tab.id] = _Document(tab, Presses(context["uniqueId"]))

    def _on_gesture(self, event: Params, session: str | None) -> None:
        if event["name"] == _BINDING and (document := self._of_session(session)):
            told = json.loads(event["payload"])
            document.presses.note(Gesture(**told | {"captions": tuple(told["captions"])}), time.monotonic())

    def _on_leaving(self, event: Params, session: str | None) -> None:
        if event["reason"] != "reload" and (document := self._of_session(session)):
            document.asked_for.add(event["frameId"])

    def _of_session(self, session: str | None) -> _Document | None:
        tab = self._pages.of_session(session)
        return self._documents.get(tab.id) if tab else None
