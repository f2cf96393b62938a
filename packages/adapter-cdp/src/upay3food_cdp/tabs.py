"""Reading the open tabs of a running browser, once or as they change. Nothing in a page is altered."""

import queue
import secrets
from collections.abc import Callable, Generator
from concurrent.futures import wait
from dataclasses import replace
from urllib.parse import urlsplit

from upay3food_cdp.protocol.connection import CommandRefused, Connection, NoAnswerInTime, Params
from upay3food_cdp.protocol.tab_session import attached, evaluate_isolated
from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Page

ParseCapture = Callable[[str], Page]
OnUnreadable = Callable[[UnreadablePage], object]

_BINDING = "upay3foodReport"
_PAGE_SCHEMES = ("http", "https", "file", "data", "about")
# A tab that navigates while it is read refuses the command; its next document is read instead.
_ATTEMPTS = 3
_STOP_SECONDS = 2.0

_ONCE_PARSED = """new Promise((resolve) => {
  if (document.readyState !== "loading") resolve();
  else document.addEventListener("readystatechange", resolve, { once: true });
})"""
_IS_A_PAGE = f"""({list(_PAGE_SCHEMES)}.includes(location.protocol.slice(0, -1))
  && (location.protocol !== "about:" || !!document.body?.firstChild))"""


def read_tabs(
    cdp_url: str,
    *,
    capture_script: str,
    parse_capture: ParseCapture,
    on_unreadable: OnUnreadable | None = None,
    timeout: float = 15.0,
) -> Generator[Page, None, None]:
    """Yield each open page, except blank tabs and the browser's own pages.

    A tab that cannot be read does not stop the others. Its error goes to `on_unreadable`, or without that
    is raised after the last page.
    """
    errors: list[UnreadablePage] = []
    with Connection.open(cdp_url) as connection:
        for tab in open_tabs(connection):
            try:
                if capture := capture_tab(connection, tab["targetId"], capture_script, timeout):
                    yield parse_capture(capture)
            except UnreadablePage as error:
                (on_unreadable or errors.append)(_naming(tab["url"], error))
    if errors:
        raise errors[0]


def _is_tab(target: Params) -> bool:
    """A page that is being prerendered has a subtype, and the buyer has not seen it."""
    return target["type"] == "page" and not target.get("subtype")


def open_tabs(connection: Connection) -> list[Params]:
    targets = connection.call("Target.getTargets")["targetInfos"]
    return [tab for tab in targets if _is_tab(tab) and tab["url"].partition(":")[0] in _PAGE_SCHEMES]


def capture_tab(connection: Connection, tab: str, capture_script: str, timeout: float) -> str:
    """A tab's capture. It is empty if the tab has nothing to read, or has closed."""
    script = f'{capture_script}\n{_ONCE_PARSED}.then(() => {_IS_A_PAGE} ? upay3foodCapture.now() : "")'
    for _ in range(_ATTEMPTS):
        try:
            with attached(connection, tab) as session:
                return evaluate_isolated(connection, tab, session, script, timeout)
        except NoAnswerInTime:
            raise UnreadablePage("tab.no_answer") from None
        except CommandRefused:
            if all(other["targetId"] != tab for other in open_tabs(connection)):
                return ""
    raise UnreadablePage("tab.keeps_navigating")


def _naming(url: str, error: UnreadablePage) -> UnreadablePage:
    if host := urlsplit(url).hostname:
        return UnreadablePage("tab.unreadable", host=host, cause=error)
    return UnreadablePage("tab.local_unreadable", cause=error)


def watch_tabs(
    cdp_url: str,
    *,
    capture_script: str,
    parse_capture: ParseCapture,
    on_unreadable: OnUnreadable | None = None,
) -> Generator[Page, None, None]:
    """Each open page now, then every page that opens or changes, until the browser closes.

    A capture that cannot be read goes to `on_unreadable`, and the watch goes on.
    """
    with Connection.open(cdp_url) as connection:
        watch = _Watch(connection, capture_script)
        try:
            connection.call("Target.setDiscoverTargets", {"discover": True})
            while (report := watch.reports.get()) is not None:
                tab, url, capture = report
                try:
                    yield replace(parse_capture(capture), tab=tab)
                except UnreadablePage as error:
                    if on_unreadable:
                        on_unreadable(_naming(url, error))
        finally:
            watch.stop()


class _Watch:
    """Starts an observer in each tab, and queues their captures. No handler waits for a tab."""

    def __init__(self, connection: Connection, capture_script: str) -> None:
        self.reports: queue.SimpleQueue[tuple[str, str, str] | None] = queue.SimpleQueue()
        self._connection = connection
        self._world = f"upay3food-watch-{secrets.token_hex(4)}"
        self._script = f"""if (window === top) {{
          {capture_script}
          {_ONCE_PARSED}.then(() => {{
            globalThis.stopWatching = upay3foodCapture.watch((capture) => {{
              {_BINDING}({_IS_A_PAGE} ? capture : "");
            }});
          }});
        }}"""
        self._urls: dict[str, str] = {}
        self._tabs: dict[str, str] = {}
        self._contexts: dict[str, int] = {}
        connection.on("Target.targetCreated", self._on_target)
        connection.on("Target.targetInfoChanged", self._on_target)
        connection.on("Target.attachedToTarget", self._on_attached)
        connection.on("Target.detachedFromTarget", self._on_detached)
        connection.on("Runtime.bindingCalled", self._on_report)
        connection.on_close(lambda: self.reports.put(None))

    def stop(self) -> None:
        """Stop the observers, which would otherwise run for as long as their pages."""
        answers = [
            self._connection.submit(
                "Runtime.evaluate", {"expression": "stopWatching()", "contextId": context}, session
            )
            for session, context in self._contexts.copy().items()
        ]
        wait(answers, _STOP_SECONDS)

    def _on_target(self, event: Params, _: str | None) -> None:
        tab = event["targetInfo"]
        is_known = tab["targetId"] in self._urls
        if is_known or (_is_tab(tab) and tab["url"].partition(":")[0] in _PAGE_SCHEMES):
            self._urls[tab["targetId"]] = tab["url"]
            if not is_known:
                self._connection.send("Target.attachToTarget", {"targetId": tab["targetId"], "flatten": True})

    def _on_attached(self, event: Params, _: str | None) -> None:
        session = event["sessionId"]
        self._tabs[session] = event["targetInfo"]["targetId"]
        send = self._connection.send
        send("Page.enable", {}, session)
        send("Runtime.enable", {}, session)
        send("Runtime.addBinding", {"name": _BINDING, "executionContextName": self._world}, session)
        script = {"source": self._script, "worldName": self._world, "runImmediately": True}
        send("Page.addScriptToEvaluateOnNewDocument", script, session)

    def _on_detached(self, event: Params, _: str | None) -> None:
        self._contexts.pop(event["sessionId"], None)
        self._urls.pop(self._tabs.pop(event["sessionId"], ""), None)

    def _on_report(self, event: Params, session: str | None) -> None:
        if session is None or event["name"] != _BINDING:
            return
        self._contexts[session] = event["executionContextId"]
        if event["payload"]:
            tab = self._tabs.get(session, "")
            self.reports.put((tab, self._urls.get(tab, ""), event["payload"]))
