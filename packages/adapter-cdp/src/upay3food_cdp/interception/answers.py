"""The answers to orders that were let go. Each is paused, read, and passed to the page unchanged."""

import base64
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from upay3food_cdp.connection import Connection, Params
from upay3food_domain.web.requests import ShopAnswer

# "Connection refused" proves nothing: Chromium sends a request again when a kept connection dies under it.
_NEVER_LEFT = "BlockedByClient"
_MAX_BODY_BYTES = 2_000_000


@dataclass
class _Awaited:
    navigating: str | None
    answer: Future[ShopAnswer] = field(default_factory=Future)


class Answers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._awaited: dict[str, _Awaited] = {}
        self._redirected: deque[str] = deque(maxlen=100)
        connection.on_close(self._on_closed)

    def expect(self, request: str, navigating: str | None) -> Future[ShopAnswer]:
        """`navigating` is the frame, if the request is its navigation."""
        awaited = self._awaited[request] = _Awaited(navigating)
        return awaited.answer

    def give_up(self, request: str) -> None:
        self._tell(request, ShopAnswer(None))

    def follows_an_order(self, event: Params) -> bool:
        """Whether a paused request is only the next hop of one that was let go."""
        if (last_hop := event.get("redirectedRequestId")) is None:
            # A frame has one navigation at a time, and nothing else says that the last was cancelled.
            frame = event.get("frameId") if event["resourceType"] == "Document" else ""
            for request, awaited in self._awaited.copy().items():
                if awaited.navigating == frame:
                    self.give_up(request)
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
        if request in self._awaited and _is_worth_reading(event, headers):
            body = self._connection.submit("Fetch.getResponseBody", {"requestId": request}, session)
            body.add_done_callback(partial(self._pass_on, request, session, answer))
        else:
            self._pass_on(request, session, answer, None)

    def _on_closed(self) -> None:
        for request in self._awaited.copy():
            self.give_up(request)

    def _pass_on(
        self, request: str, session: str | None, answer: ShopAnswer, read: Future[Params] | None
    ) -> None:
        self._connection.send("Fetch.continueRequest", {"requestId": request}, session)
        if read is not None and read.exception() is None:
            text = read.result()["body"]
            body = base64.b64decode(text) if read.result()["base64Encoded"] else text.encode(errors="replace")
            answer = ShopAnswer(answer.status, body=body)
        self._tell(request, answer)

    def _tell(self, request: str, answer: ShopAnswer) -> None:
        with suppress(KeyError):
            self._awaited.pop(request).answer.set_result(answer)


def _is_worth_reading(event: Params, headers: dict[str, str]) -> bool:
    """A page is read once it is on screen, and a stream might never end."""
    length = headers.get("content-length", "0")
    is_small = length.isdecimal() and int(length) <= _MAX_BODY_BYTES
    is_data = event["resourceType"] != "Document" and "stream" not in headers.get("content-type", "")
    return "responseStatusCode" in event and "location" not in headers and is_small and is_data
