"""One paused request: Chromium's event as the domain's request, and the domain's word as a command."""

import base64
import http.client
import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass

from upay3food_cdp.connection import CommandRefused, Connection, Params
from upay3food_cdp.interception.answers import Answers
from upay3food_cdp.interception.page_watch import PageWatch
from upay3food_cdp.interception.top_pages import Tab, TopPages
from upay3food_cdp.pictures import picture_of
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.reading.page import Page
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest, PageResponse, ShopAnswer

_POLL_SECONDS = 0.2


def browser_request(
    request: Params, *, is_navigation: bool = False, may_order: bool = True
) -> BrowserRequest:
    """The body is joined from its entries as bytes, since a character may be split between two of them.

    A stream or a file on disk is an entry with no bytes, and `postData` leaves it out without a word.
    """
    body, complete = None, True
    if entries := request.get("postDataEntries"):
        body = b"".join(base64.b64decode(entry.get("bytes", "")) for entry in entries)
        complete = all("bytes" in entry for entry in entries)
    elif "postData" in request:
        body = request["postData"].encode(errors="replace")
    elif request.get("hasPostData"):
        complete = False
    return BrowserRequest(
        request["method"], request["url"], request["headers"], body, complete, is_navigation, None, may_order
    )


def fail_command(event: Params) -> tuple[str, Params]:
    # Any other reason would replace the checkout, and what was typed into it, with an error page.
    reason = "Aborted" if event.get("resourceType") == "Document" else "Failed"
    return "Fetch.failRequest", {"requestId": event["requestId"], "errorReason": reason}


@dataclass(frozen=True)
class Surroundings:
    """What every pause of a browser shares. `settled(pause, failed)` is called once the browser has heard."""

    connection: Connection
    pages: TopPages
    watch: PageWatch | None
    answers: Answers
    settled: Callable[["CdpPause", bool], None]


class CdpPause:
    """The domain's `Pause`. `frame` is the one whose tab it is judged by."""

    def __init__(
        self, around: Surroundings, event: Params, session: str | None, request: BrowserRequest, frame: str
    ) -> None:
        self.request = request
        self._around = around
        self._connection, self._pages, self._watch = around.connection, around.pages, around.watch
        self._session = session
        self._id: str = event["requestId"]
        self._frame = frame
        self._is_navigation = request.is_navigation
        self._failure = fail_command(event)
        self._answer: Future[ShopAnswer] = Future()
        self._left_from: str | None = None
        self._settling = threading.RLock()
        self._settled = self._unanswered = False
        self._finding = threading.Lock()
        self._found: tuple[Tab | None, str | None] | None = None

    def page_origin(self) -> str | None:
        return self._top_page()[1]

    def views(self) -> PageViews:
        tab, origin = self._top_page()
        if tab is None or self._watch is None:
            return PageViews(None)
        views = self._watch.views(tab, leaving=self._is_navigation and self._frame == tab.id)
        # A tab that has gone on to another site says nothing of the page that sent the request.
        return views if tab.origin == origin else PageViews(None)

    def proceed(self) -> None:
        self._settle("Fetch.continueRequest", {"requestId": self._id})

    def fail(self) -> None:
        self._settle(*self._failure)

    def fulfil(self, response: PageResponse) -> bool:
        answer = {
            "requestId": self._id,
            "responseCode": response.status,
            # Chromium refuses a status that it has no phrase for, such as 499.
            "responsePhrase": http.client.responses.get(response.status, "Unknown"),
            "responseHeaders": [{"name": name, "value": value} for name, value in response.headers],
            "body": base64.b64encode(response.body).decode(),
        }
        return self._settle("Fetch.fulfillRequest", answer)

    def release(self) -> bool:
        self._left_from = self._document()
        self._answer = self._around.answers.expect(self._id, self._frame if self._is_navigation else None)
        # Only the browser's refusal proves that the request did not leave; its silence proves nothing.
        if self._settle("Fetch.continueRequest", {"requestId": self._id, "interceptResponse": True}):
            return True
        self._around.answers.give_up(self._id)
        return self._unanswered

    def answer(self, timeout: float) -> ShopAnswer:
        deadline = time.monotonic() + timeout
        while not wait([self._answer], _POLL_SECONDS).done and (now := time.monotonic()) < deadline:
            # A page that has gone took its scripts' requests with it, and nothing says so.
            if self._document() != self._left_from and not self._is_navigation:
                deadline = min(deadline, now + 1)
        if not self._answer.done():
            self._around.answers.give_up(self._id)
            self._connection.send("Fetch.continueRequest", {"requestId": self._id}, self._session)
        return self._answer.result()

    def page_after(self) -> Page | None:
        tab, moved = self._top_page()[0], self._document() != self._left_from
        if self._is_navigation and self._pages.is_tab(self._frame):
            window = self._pages.acting_for(self._frame)
            tab = window if window and window.id == self._frame and (moved or window is not tab) else None
        return self._watch.glance(tab) if tab and self._watch else None

    def picture(self) -> bytes | None:
        tab = self._top_page()[0]
        return picture_of(self._connection, tab.session) if tab else None

    def explain(self, line: str) -> None:
        # Only the page's own world is listened to by every agent's tool.
        if tab := self._found[0] if self._found else self._pages.acting_for(self._frame):
            said = {"expression": f"console.error({json.dumps(line)})", "silent": True}
            self._connection.send("Runtime.evaluate", said, tab.session)

    def _document(self) -> str | None:
        tab = self._top_page()[0]
        return self._watch.document_of(tab) if tab and self._watch else None

    def _settle(self, method: str, params: Params) -> bool:
        """The lock is kept until the browser has answered, so a later `fail` returns only after that."""
        with self._settling:
            if self._settled:
                return False
            self._settled = True
            failing = method == self._failure[0]
            taken = self._tell(method, params)
            if not taken and not failing:
                self._tell(*self._failure)
            self._around.settled(self, failing or not taken)
            return taken

    def _tell(self, method: str, params: Params) -> bool:
        try:
            self._connection.call(method, params, self._session)
        except Exception as error:
            self._unanswered |= not isinstance(error, CommandRefused) and method != self._failure[0]
            # Whatever kept the command from the browser, the request is still paused and must be failed.
            return False
        return True

    def _top_page(self) -> tuple[Tab | None, str | None]:
        """Found once, so that the origin and the views are of the same tab."""
        with self._finding:
            if self._found is None:
                tab = self._pages.of_frame(self._frame)
                self._found = (
                    tab,
                    self._pages.origin_behind(tab, self._frame, self._sender()) if tab else None,
                )
            return self._found

    def _sender(self) -> str | None:
        """The origin that the request says it comes from. A navigation may come from any frame or window."""
        if self._is_navigation:
            return None
        named = (origin_of(self.request.header(name) or "") for name in ("origin", "referer"))
        return next(filter(None, named), None)
