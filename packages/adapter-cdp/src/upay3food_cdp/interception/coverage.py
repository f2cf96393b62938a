"""Making every request of a browser pause.

Enabling Fetch on the browser target covers all that is loaded from then on, a closing tab's beacons included.
A page that was loaded earlier needs Fetch on its own session too, and its requests then pause twice: there
and on the browser. Neither reaches a running shared worker, so that is closed, and its page restarts it when
needed. Neither reaches a page in the back/forward cache, so that cache is emptied.
"""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from upay3food_cdp.interception.page_watch import PageWatch
from upay3food_cdp.interception.top_pages import TopPages
from upay3food_cdp.protocol.connection import CommandRefused, Connection, NoAnswerInTime, Params
from upay3food_domain.errors import BrowserError
from upay3food_domain.message import Message
from upay3food_domain.web.origins import origin_of

_EVERY_URL = {"patterns": [{"urlPattern": "*"}]}
_NO_URL = {"patterns": [{"urlPattern": "none:"}]}
_AUTO_ATTACH = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True}
_WORKERS_OF_NO_PAGE = ("shared_worker", "service_worker")
_BELOW_THE_BROWSER = [{"type": kind, "exclude": True} for kind in ("browser", "tab", "browser_ui")] + [{}]
# A page holds its workers and worklets for the debugger whatever the filter says, so each must be attached
# to be started. Those of no page are attached below the browser.
_BELOW_A_PAGE = [{"type": kind, "exclude": True} for kind in _WORKERS_OF_NO_PAGE] + [{}]


class FrameSetup(Protocol):
    """A part of the lock that has to be set up in each tab and frame."""

    def commands(self) -> list[tuple[str, Params]]:
        """What to send to each target that has frames."""

    def forget(self, tab: str) -> None:
        """Called when a target has closed."""


@dataclass
class _Target:
    id: str
    origin: str | None
    loaded_earlier: bool
    setup: list[Future[Params]] = field(default_factory=list)
    ended: Future[Params] = field(default_factory=Future)


class Coverage:
    """Attaches to every target, and sets each up before it may run."""

    def __init__(
        self, connection: Connection, pages: TopPages, watch: PageWatch | None, lock: Sequence[FrameSetup]
    ) -> None:
        self._connection = connection
        self._pages = pages
        self._watch = watch
        self._lock_parts = lock
        self._targets: dict[str, _Target] = {}
        self._lock = threading.Lock()
        self._awaited: list[_Target] | None = []
        connection.on("Target.attachedToTarget", self._on_attached, inline=True)
        connection.on("Target.detachedFromTarget", self._on_detached, inline=True)
        connection.on("Inspector.targetCrashed", self._on_ended, inline=True)
        connection.on("Inspector.targetReloadedAfterCrash", self._on_restarted, inline=True)
        connection.on("Page.frameNavigated", self._on_navigated, inline=True)
        connection.on_close(self._on_closed)
        if watch is not None:
            watch.follow(pages)

    def start(self, timeout: float) -> None:
        """Return once every target that exists is covered."""
        deadline = time.monotonic() + timeout
        self._connection.call("Fetch.enable", _EVERY_URL, timeout=timeout)
        self._connection.call(
            "Target.setAutoAttach", _AUTO_ATTACH | {"filter": _BELOW_THE_BROWSER}, None, timeout
        )
        # A target announces the targets within it before it answers, so the list empties only at the end.
        while (target := self._next_awaited()) is not None:
            for step in target.setup:
                self._await(target, step, deadline)
        self._connection.call("Browser.getVersion", timeout=timeout)

    def knows(self, session: str | None) -> bool:
        return session is None or session in self._targets

    def _next_awaited(self) -> _Target | None:
        with self._lock:
            if self._awaited:
                return self._awaited.pop()
            self._awaited = None
            return None

    def _await(self, target: _Target, step: Future[Params], deadline: float) -> None:
        """Wait for one set-up command. A target that closes or crashes meanwhile can send nothing."""
        over = threading.Event()
        for future in (step, target.ended):
            future.add_done_callback(lambda _: over.set())
        where = Message("tab.at_origin", origin=target.origin) if target.origin else Message("tab.unnamed")
        if not over.wait(deadline - time.monotonic()):
            raise NoAnswerInTime("tab.unguarded_no_answer", tab=where)
        if isinstance(step.exception() if step.done() else None, CommandRefused):
            # A refusal can come just ahead of the event that says that its target has gone.
            self._connection.call("Browser.getVersion")
            if not target.ended.done():
                raise BrowserError("tab.unguarded", tab=where, cause=step.exception())

    def _on_attached(self, event: Params, parent_session: str | None) -> None:
        session, info = event["sessionId"], event["targetInfo"]
        target = _Target(info["targetId"], origin_of(info["url"]), not event["waitingForDebugger"])
        self._targets[session] = target
        self._pages.add_target(info, session, parent_session)
        try:
            if info["type"] in _WORKERS_OF_NO_PAGE:
                self._cover_worker(target, session, info["type"])
            elif info["type"] in ("page", "iframe", "background_page", "webview", "app"):
                self._cover_frame(target, session, is_tab=info["type"] == "page")
        finally:
            # A session runs its commands in order, so the target starts only after those above.
            self._connection.send("Runtime.runIfWaitingForDebugger", session=session)
        with self._lock:
            if self._awaited is not None and target.loaded_earlier:
                self._awaited.append(target)

    def _cover_worker(self, target: _Target, session: str, kind: str) -> None:
        if not target.loaded_earlier:
            return
        self._connection.send("Inspector.enable", session=session)
        if kind == "service_worker":
            target.setup.append(self._connection.submit("Fetch.enable", _EVERY_URL, session))
        elif self._awaited is not None:
            closing = self._connection.submit("Target.closeTarget", {"targetId": target.id})
            target.setup += [closing, target.ended]

    def _cover_frame(self, target: _Target, session: str, *, is_tab: bool) -> None:
        def step(method: str, params: Params | None = None) -> Future[Params]:
            target.setup.append(self._connection.submit(method, params, session))
            return target.setup[-1]

        def note_frames(answer: Future[Params]) -> None:
            if answer.exception() is None:
                self._pages.add_frames(answer.result()["frameTree"], session)

        if target.loaded_earlier and is_tab and self._awaited is not None:
            history = self._connection.submit("Page.getNavigationHistory", session=session)
            history.add_done_callback(partial(self._drop_cached_pages, session))
        if target.loaded_earlier:
            step("Inspector.enable")
            step("Fetch.enable", _EVERY_URL)
        step("Page.enable")
        step("Target.setAutoAttach", _AUTO_ATTACH | {"filter": _BELOW_A_PAGE})
        for method, params in self._watch.commands(is_tab=is_tab) if self._watch else ():
            step(method, params)
        for method, params in (command for part in self._lock_parts for command in part.commands()):
            step(method, params)
        # The page itself answers this one, so by then its requests are being paused.
        step("Page.getFrameTree").add_done_callback(note_frames)

    def _drop_cached_pages(self, session: str, history: Future[Params]) -> None:
        """Only clearing the HTTP cache empties the back/forward cache, so it is done only where needed."""
        if history.exception() is None:
            entries, current = history.result()["entries"], history.result()["currentIndex"]
            if any(
                entry["url"].startswith("http") for index, entry in enumerate(entries) if index != current
            ):
                self._connection.send("Network.clearBrowserCache", session=session)

    def _on_navigated(self, event: Params, session: str | None) -> None:
        target = self._targets.get(session or "")
        if target is None or event["frame"]["id"] != target.id:
            return
        if event.get("type") == "BackForwardCacheRestore":
            # The page that comes back may be older than we are, if the browser would not clear its cache.
            target.loaded_earlier = True
            self._connection.send("Fetch.enable", _EVERY_URL, session)
        elif target.loaded_earlier:
            # The browser covers the new document, so it need not pause twice. Disabling Fetch here instead
            # would let go a request that the last document left paused.
            self._connection.send("Fetch.enable", _NO_URL, session)

    def _on_restarted(self, _event: Params, session: str | None) -> None:
        """A service worker that wakes up keeps its session, and waits for us as it did the first time."""
        self._connection.send("Runtime.runIfWaitingForDebugger", session=session)

    def _on_ended(self, _event: Params, session: str | None) -> None:
        target = self._targets.get(session or "")
        if target is not None and not target.ended.done():
            target.ended.set_result({})

    def _on_detached(self, event: Params, _parent_session: str | None) -> None:
        session = event["sessionId"]
        self._on_ended(event, session)
        self._pages.remove_session(session)
        target = self._targets.pop(session, None)
        for watcher in (self._watch, *self._lock_parts):
            if target is not None and watcher is not None:
                watcher.forget(target.id)

    def _on_closed(self) -> None:
        for session in list(self._targets):
            self._on_ended({}, session)
