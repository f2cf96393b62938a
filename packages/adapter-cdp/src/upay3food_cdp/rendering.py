"""Opening a saved page in a browser, with scripts and the network off, to measure what it shows."""

import base64
import queue
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.parse import urlsplit
from urllib.request import url2pathname

from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.protocol.connection import Connection, NoAnswerInTime, Params
from upay3food_cdp.protocol.tab_session import attached, evaluate_isolated
from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Page

# Requests are refused one by one; with no name resolving, a preconnect has nowhere to go either.
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--window-size=1366,900",
)
_ORIGIN = "https://saved-page.invalid"
# Unlike turning scripts off, a policy leaves <noscript> unrendered, as it was for the buyer.
_POLICY = "default-src 'none'; style-src 'self' 'unsafe-inline' data:; img-src data:; font-src data:"
_LARGEST_STYLESHEET = 16 * 1024 * 1024
_FINISH_ANIMATIONS = "for (const moving of document.getAnimations()) try { moving.finish(); } catch {}"
# A damaged archive opens as a blank page, with no error.
_CAPTURE = 'document.body?.firstChild ? upay3foodCapture.now() : ""'


@dataclass
class _Document:
    """The page in one tab. `content` is None for an archive, which a browser opens only from a file."""

    address: str
    content: bytes | None = None
    folder: Path | None = None
    opened: bool = False
    loaded: queue.SimpleQueue[str] = field(default_factory=queue.SimpleQueue)


class Renderer:
    """Renders any number of saved pages in one browser, which is started for the first."""

    def __init__(
        self,
        *,
        capture_script: str,
        parse_capture: Callable[[str], Page],
        executable: str | Path | None = None,
        timeout: float = 60.0,
    ) -> None:
        self._script = f"{capture_script}\n{_FINISH_ANIMATIONS}\n{_CAPTURE}"
        self._parse_capture = parse_capture
        self._executable = executable
        self._timeout = timeout
        self._running = ExitStack()
        self._connection: Connection | None = None
        self._documents: dict[str | None, _Document] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection = None
        self._running.close()

    def render(
        self,
        content: bytes,
        suffix: str,
        url: str | None,
        observed_at: datetime,
        *,
        folder: Path | None = None,
    ) -> Page:
        """Measure an `.html` or `.mhtml` page. `folder` is where it was saved, beside its stylesheets."""
        with ExitStack() as scratch:
            if suffix == ".mhtml":
                archive = Path(scratch.enter_context(TemporaryDirectory(prefix="upay3food-"))) / "page.mhtml"
                archive.write_bytes(content)
                document = _Document(archive.as_uri())
            else:
                folder = folder and folder.resolve()
                path = urlsplit(folder.as_uri()).path.rstrip("/") if folder else ""
                document = _Document(f"{_ORIGIN}{path}/page.html", content, folder)
            try:
                capture = self._capture(document)
            except (NoAnswerInTime, queue.Empty):
                raise UnreadablePage("render.too_slow") from None
        if not capture:
            raise UnreadablePage("render.blank")
        return replace(self._parse_capture(capture), url=url, observed_at=observed_at)

    def _connect(self) -> Connection:
        if self._connection is None:
            browser = BrowserProcess.start(self._executable, headless=True, args=_FLAGS)
            self._running.enter_context(browser)
            connection = self._connection = self._running.enter_context(Connection.open(browser.ws_url))
            connection.on(
                "Fetch.requestPaused", lambda event, session: self._answer(connection, event, session)
            )
            connection.on("Page.lifecycleEvent", self._on_lifecycle)
        return self._connection

    def _capture(self, document: _Document) -> str:
        connection = self._connect()
        with ExitStack() as opened:
            tab = connection.call("Target.createTarget", {"url": "about:blank"})["targetId"]
            opened.callback(connection.send, "Target.closeTarget", {"targetId": tab})
            session = opened.enter_context(attached(connection, tab))
            self._documents[session] = document
            opened.callback(self._documents.pop, session)
            connection.call("Page.enable", {}, session)
            connection.call("Page.setLifecycleEventsEnabled", {"enabled": True}, session)
            connection.call("Fetch.enable", {}, session)
            connection.call(
                "Emulation.setScriptExecutionDisabled", {"value": document.content is None}, session
            )
            arrival = connection.call("Page.navigate", {"url": document.address}, session, self._timeout)
            if "errorText" in arrival:
                raise UnreadablePage("render.blank")
            # The blank page that the tab began with may report its own load this late.
            while document.loaded.get(timeout=self._timeout) != arrival["loaderId"]:
                pass
            return evaluate_isolated(connection, tab, session, self._script, self._timeout)

    def _on_lifecycle(self, event: Params, session: str | None) -> None:
        if event["name"] == "load" and (document := self._documents.get(session)):
            document.loaded.put(event["loaderId"])

    def _answer(self, connection: Connection, pause: Params, session: str | None) -> None:
        """Serve the page once, and its saved stylesheets. `Aborted` keeps a redirecting page on screen."""
        document = self._documents.get(session)
        method, details = "Fetch.failRequest", {"errorReason": "Aborted"}
        if document and not document.opened and pause["resourceType"] == "Document":
            document.opened = True
            if document.content is None:
                method, details = "Fetch.continueRequest", {}
            else:
                method, details = "Fetch.fulfillRequest", _response("text/html", document.content)
        elif document and document.folder and (sheet := _stylesheet(pause, document.folder)):
            method, details = "Fetch.fulfillRequest", _response("text/css", sheet)
        connection.send(method, {"requestId": pause["requestId"], **details}, session)


def _response(kind: str, body: bytes) -> Params:
    headers = {"Content-Type": kind, "Content-Security-Policy": _POLICY}
    return {
        "responseCode": 200,
        "responseHeaders": [{"name": name, "value": value} for name, value in headers.items()],
        "body": base64.b64encode(body).decode(),
    }


def _stylesheet(pause: Params, folder: Path) -> bytes | None:
    """A file in or below the page's own folder, and no other."""
    url = pause["request"]["url"]
    if pause["resourceType"] != "Stylesheet" or not url.startswith(f"{_ORIGIN}/"):
        return None
    with suppress(OSError, ValueError):
        path = Path(url2pathname(urlsplit(url).path))
        is_beside = path.is_relative_to(folder) and path.resolve().is_relative_to(folder)
        if is_beside and path.is_file() and path.stat().st_size <= _LARGEST_STYLESHEET:
            return path.read_bytes()
    return None
