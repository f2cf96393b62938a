"""One paused request: Chromium's event as the domain's request, and the domain's word as a command."""

import base64
import http.client
import threading
from collections.abc import Callable

from upay3food_cdp.connection import Connection, Params
from upay3food_cdp.interception.page_watch import PageWatch
from upay3food_cdp.interception.top_pages import Tab, TopPages
from upay3food_domain.paying.browser import BrowserRequest, PageResponse, PageViews
from upay3food_domain.paying.origins import origin_of


def browser_request(request: Params) -> BrowserRequest:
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
    return BrowserRequest(request["method"], request["url"], request["headers"], body, complete)


def fail_command(event: Params) -> tuple[str, Params]:
    # Any other reason would replace the checkout, and what was typed into it, with an error page.
    reason = "Aborted" if event.get("resourceType") == "Document" else "Failed"
    return "Fetch.failRequest", {"requestId": event["requestId"], "errorReason": reason}


class CdpPause:
    """The domain's `Pause`. `released(pause, failed)` is called once, after the browser has been told."""

    def __init__(
        self,
        connection: Connection,
        event: Params,
        session: str | None,
        request: BrowserRequest,
        pages: TopPages,
        watch: PageWatch | None,
        released: Callable[["CdpPause", bool], None],
    ) -> None:
        self.request = request
        self._connection = connection
        self._session = session
        self._id: str = event["requestId"]
        self._frame: str = event.get("frameId", "")
        self._is_navigation = event.get("resourceType") == "Document"
        self._failure = fail_command(event)
        self._pages = pages
        self._watch = watch
        self._released = released
        self._settling = threading.RLock()
        self._settled = False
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
            self._released(self, failing or not taken)
            return taken

    def _tell(self, method: str, params: Params) -> bool:
        try:
            self._connection.call(method, params, self._session)
        except Exception:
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
