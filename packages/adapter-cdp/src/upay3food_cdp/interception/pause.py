"""One paused request: Chromium's event as the domain's request, and the guard's decision as a command."""

import base64
import http.client
import threading
from collections.abc import Callable
from dataclasses import dataclass

from upay3food_cdp.interception.released_requests import ReleasedRequests
from upay3food_cdp.interception.top_pages import Tab
from upay3food_cdp.protocol.connection import CommandRefused, Params
from upay3food_cdp.tab_view import BrowserParts, CdpTabView
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest, PageResponse, ShopAnswer


def browser_request(
    request: Params, *, is_navigation: bool = False, may_order: bool = True
) -> BrowserRequest:
    """The body is joined from its entries as bytes, since a character may be split between two of them.

    A stream or a file on disk is an entry with no bytes, and `postData` silently leaves it out.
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
        request["method"], request["url"], request["headers"], body, complete, is_navigation, may_order
    )


def fail_command(event: Params) -> tuple[str, Params]:
    # Any other reason would replace the checkout, and what was typed into it, with an error page.
    reason = "Aborted" if event.get("resourceType") == "Document" else "Failed"
    return "Fetch.failRequest", {"requestId": event["requestId"], "errorReason": reason}


@dataclass(frozen=True)
class PauseContext:
    """What every pause of a browser shares. `settled(pause, failed)` is called once the browser is told.

    `sending_once` is the tunnel's, so only a launched browser has it.
    """

    browser: BrowserParts
    answers: ReleasedRequests
    settled: Callable[["CdpPause", bool], None]
    sending_once: Callable[[str], Callable[[], None]] | None


class CdpPause(CdpTabView):
    """The domain's `Pause`. It is a view of the tab that `frame` belongs to."""

    _awaits_updates = False

    def __init__(
        self, context: PauseContext, event: Params, session: str | None, request: BrowserRequest, frame: str
    ) -> None:
        super().__init__(context.browser, None)
        self.request, self.fails_closed = request, context.sending_once is not None
        self._context, self._event, self._session, self._frame = context, event, session, frame
        self._leaving = frame if request.is_navigation else None
        self._id: str = event["requestId"]
        self._failure = fail_command(event)
        self._settling = threading.RLock()
        self._settled = self._unanswered = False
        self._finding = threading.Lock()
        self._is_found = False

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

    def release(self, on_answer: Callable[[ShopAnswer], None]) -> None:
        sending_once, answers = self._context.sending_once, self._context.answers
        sent = sending_once(self.request.url) if sending_once else lambda: None

        def answered(answer: ShopAnswer) -> None:
            sent()
            on_answer(answer)

        answers.expect(self._event, answered, is_navigation=self.request.is_navigation)
        if not self._settle("Fetch.continueRequest", {"requestId": self._id, "interceptResponse": True}):
            # Only the browser's refusal proves that the request did not leave; its silence proves nothing.
            answers.tell(self._id, ShopAnswer(None, may_have_arrived=self._unanswered))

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
            self._context.settled(self, failing or not taken)
            return taken

    def _tell(self, method: str, params: Params) -> bool:
        try:
            self._browser.connection.call(method, params, self._session)
        except Exception as error:
            self._unanswered |= not isinstance(error, CommandRefused) and method != self._failure[0]
            # Whatever kept the command from the browser, the request is still paused and must be failed.
            return False
        return True

    def _top_page(self) -> tuple[Tab | None, str | None]:
        """Found once, so that the origin and the views are of the same tab."""
        with self._finding:
            if not self._is_found:
                pages, self._is_found = self._browser.pages, True
                if tab := pages.of_frame(self._frame):
                    self._found = tab, pages.origin_behind(tab, self._frame, self._sender())
            return self._found

    def _sender(self) -> str | None:
        """The origin that the request says it comes from. A navigation may come from any frame or window."""
        if self.request.is_navigation:
            return None
        named = (origin_of(self.request.header(name) or "") for name in ("origin", "referer"))
        return next(filter(None, named), None)
