"""Following the requests that were released after a press until the shop answers them, or they are lost."""

import base64
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.web.requests import ShopAnswer

# "Connection refused" proves nothing: Chromium sends a request again when a kept connection dies under it.
_NEVER_LEFT = "BlockedByClient"
_MAX_BODY_BYTES = 2_000_000


@dataclass(frozen=True)
class _Awaited:
    frame: str
    network_id: str | None
    is_navigation: bool
    tell: Callable[[ShopAnswer], None]


class ReleasedRequests:
    """Each answer is paused, read, and passed on to the page unchanged."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._awaited: dict[str, _Awaited] = {}
        self._redirected: deque[str] = deque(maxlen=100)
        connection.on("Network.loadingFailed", self._on_cancelled, inline=True)
        connection.on("Page.frameNavigated", self._on_navigated, inline=True)
        connection.on_close(self._on_closed)

    def expect(self, event: Params, tell: Callable[[ShopAnswer], None], *, is_navigation: bool) -> None:
        awaited = _Awaited(event.get("frameId", ""), event.get("networkId"), is_navigation, tell)
        self._awaited[event["requestId"]] = awaited

    def tell(self, request: str, answer: ShopAnswer) -> None:
        if awaited := self._awaited.pop(request, None):
            awaited.tell(answer)

    def follows_an_order(self, event: Params) -> bool:
        """Whether a paused request is only the next hop of one that was released."""
        if (last_hop := event.get("redirectedRequestId")) is None:
            # A frame's new navigation cancels its last one, with no event for that.
            frame = event.get("frameId") if event["resourceType"] == "Document" else None
            self._give_up(lambda awaited: awaited.is_navigation and awaited.frame == frame)
        elif last_hop in self._redirected:
            self._redirected.append(event["requestId"])
            return True
        return False

    def on_answer(self, event: Params, session: str | None) -> None:
        """Runs on the receiving thread."""
        request, status = event["requestId"], event.get("responseStatusCode")
        headers = {header["name"].lower(): header["value"] for header in event.get("responseHeaders", ())}
        answer = ShopAnswer(
            status,
            headers.get("location", ""),
            may_have_arrived=event.get("responseErrorReason") != _NEVER_LEFT,
        )
        if answer.location:
            self._redirected.append(request)
        if (awaited := self._awaited.pop(request, None)) and _is_worth_reading(event, headers):
            body = self._connection.submit("Fetch.getResponseBody", {"requestId": request}, session)
            body.add_done_callback(partial(self._pass_on, request, session, awaited, answer))
        else:
            self._pass_on(request, session, awaited, answer, None)

    def _on_cancelled(self, event: Params, _: str | None) -> None:
        self._give_up(
            lambda awaited: awaited.network_id == event["requestId"], abandoned=bool(event.get("canceled"))
        )

    def _on_navigated(self, event: Params, _: str | None) -> None:
        """A navigation cancels the requests of the last page's scripts, with no event for them."""
        frame = event["frame"]["id"]
        self._give_up(lambda awaited: awaited.frame == frame and not awaited.is_navigation, abandoned=True)

    def _on_closed(self) -> None:
        self._give_up(lambda _: True)

    def _give_up(self, is_lost: Callable[[_Awaited], bool], *, abandoned: bool = False) -> None:
        for request, awaited in self._awaited.copy().items():
            if is_lost(awaited):
                self.tell(request, ShopAnswer(None, abandoned=abandoned))

    def _pass_on(
        self,
        request: str,
        session: str | None,
        awaited: _Awaited | None,
        answer: ShopAnswer,
        read: Future[Params] | None,
    ) -> None:
        """The guard is told first, so that it knows of a failure before the page can try again."""
        try:
            if read is not None and read.exception() is None:
                text, is_encoded = read.result()["body"], read.result()["base64Encoded"]
                body = base64.b64decode(text) if is_encoded else text.encode(errors="replace")
                answer = ShopAnswer(answer.status, body=body)
            if awaited:
                awaited.tell(answer)
        finally:
            self._connection.send("Fetch.continueRequest", {"requestId": request}, session)


def _is_worth_reading(event: Params, headers: dict[str, str]) -> bool:
    """Only small data is read here. A page is read once it is on screen, and a stream might never end."""
    length = headers.get("content-length", "0")
    is_small = length.isdecimal() and int(length) <= _MAX_BODY_BYTES
    is_data = event["resourceType"] != "Document" and "stream" not in headers.get("content-type", "")
    return "responseStatusCode" in event and "location" not in headers and is_small and is_data
