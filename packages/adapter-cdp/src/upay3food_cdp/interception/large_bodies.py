"""Requests that Chromium pauses without telling us, because a body of about 100 MB does not fit a message.

The Network domain still announces such a request, without its body. Pauses are numbered in order, so we probe
the numbers that we have not seen. The one found is settled like any request whose body cannot be read.
"""

import re
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from upay3food_cdp.protocol.connection import CommandRefused, Connection, Params
from upay3food_domain.errors import BrowserError
from upay3food_runtime.pool import in_background

ANNOUNCED_BYTES = 65_536
"""The Network domain's event for a request includes its body only up to this size."""

_NUMBERED = re.compile(r"interception-job-(\d+)\.")
_LOOK_SECONDS = 1.0
_LOOKS = 120
_NEAR = 20


class LargeBodies:
    """Finds those pauses, and gives `on_pause` the event that Chromium would have sent."""

    def __init__(self, connection: Connection, on_pause: Callable[[Params, None], None]) -> None:
        self._connection, self._on_pause = connection, on_pause
        self._numbers_seen: deque[int] = deque([0], maxlen=2000)
        self._paused: deque[str] = deque(maxlen=100)
        self._unpaused: set[str] = set()
        connection.on("Network.requestWillBeSent", self._on_request, inline=True)
        connection.on("Fetch.requestPaused", self._on_paused, inline=True)
        for ending in ("Network.responseReceived", "Network.loadingFailed"):
            connection.on(ending, lambda event, _: self._unpaused.discard(event["requestId"]), inline=True)

    def _on_request(self, event: Params, _: str | None) -> None:
        request, name = event["request"], event["requestId"]
        if request.get("hasPostData") and "postData" not in request and name not in self._paused:
            self._unpaused.add(name)
            first = self._numbers_seen[-1] - _NEAR
            in_background(lambda: self._look_for(event, first))

    def _on_paused(self, event: Params, _: str | None) -> None:
        if number := _NUMBERED.match(event["requestId"]):
            self._numbers_seen.append(int(number[1]))
        if event["request"].get("hasPostData"):
            self._paused.append(event.get("networkId", ""))
            self._unpaused.discard(self._paused[-1])

    def _look_for(self, announced: Params, first: int) -> None:
        name = announced["requestId"]
        with suppress(BrowserError):
            for _ in range(_LOOKS):
                time.sleep(_LOOK_SECONDS)
                if name not in self._unpaused:
                    return
                for number in range(max(first, 1), max(self._numbers_seen.copy()) + _NEAR):
                    # The browser's answer comes after any pause that it has announced.
                    if (
                        number not in self._numbers_seen
                        and self._is_paused(number)
                        and number not in self._numbers_seen
                    ):
                        self._numbers_seen.append(number)
                        self._unpaused.discard(name)
                        self._on_pause(_as_a_pause(announced, number), None)
                        return

    def _is_paused(self, number: int) -> bool:
        try:
            self._connection.call("Fetch.getResponseBody", {"requestId": _name_of(number)})
        except CommandRefused as refusal:
            return "Invalid InterceptionId" not in str(refusal.message.figures.get("reason"))
        return False


def _as_a_pause(announced: Params, number: int) -> Params:
    return {
        "requestId": _name_of(number),
        "networkId": announced["requestId"],
        "request": announced["request"],
        "frameId": announced.get("frameId", ""),
        "resourceType": announced.get("type", "Fetch"),
    }


def _name_of(number: int) -> str:
    return f"interception-job-{number}.0"
