"""What a starting browser says: its address, or why it ended."""

import re
from concurrent.futures import Future
from typing import IO

from upay3food_domain.errors import BrowserError

_LISTENING = re.compile(rb"DevTools listening on (ws://\S+)")


def await_address(output: IO[bytes], name: str, address: Future[str]) -> None:
    """Find the address in the browser's output. What follows it may quote a page, and is thrown away."""
    with output:
        said = b""
        for line in output:
            if found := _LISTENING.search(line):
                address.set_result(found[1].decode())
                while output.read(65_536):
                    pass
                return
            said = (said + line)[-8_192:]
    address.set_exception(BrowserError(f"{name} ended as it started; {_likely_fix(said)}"))


def _likely_fix(said: bytes) -> str:
    if re.search(rb"X server|\$DISPLAY|Wayland display", said):
        return "there is no display, so use --headless"
    if re.search(rb"Singleton|existing browser session|profile appears to be in use", said):
        return "close the other browser that has this profile open"
    if b"sandbox" in said:
        return "its sandbox cannot run here, so allow user namespaces or install its sandbox package"
    return "check that CHROME_PATH names Chrome, Chromium, Edge or Brave, and that it starts by itself"
