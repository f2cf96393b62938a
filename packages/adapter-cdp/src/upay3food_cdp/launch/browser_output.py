"""Reading a starting browser's stderr for its CDP address, or for the reason that it exited."""

import re
from concurrent.futures import Future
from typing import IO

from upay3food_domain.errors import BrowserError

_LISTENING = re.compile(rb"DevTools listening on (ws://\S+)")


def await_address(output: IO[bytes], name: str, address: Future[str]) -> None:
    """Find the address in the browser's output. What follows it may quote a page, and is thrown away."""
    with output:
        tail = b""
        for line in output:
            if found := _LISTENING.search(line):
                address.set_result(found[1].decode())
                while output.read(65_536):
                    pass
                return
            tail = (tail + line)[-8_192:]
    address.set_exception(BrowserError(f"browser.ended_at_start.{_likely_cause(tail)}", program=name))


def _likely_cause(tail: bytes) -> str:
    if re.search(rb"X server|\$DISPLAY|Wayland display", tail):
        return "no_display"
    if re.search(rb"Singleton|existing browser session|profile appears to be in use", tail):
        return "profile_in_use"
    return "no_sandbox" if b"sandbox" in tail else "unknown"
