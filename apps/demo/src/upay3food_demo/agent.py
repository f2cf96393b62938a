"""A scripted stand-in for a shopping agent: it drives one tab of the practice shop over CDP."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol

from upay3food_domain.errors import BrowserError

_PATIENCE_SECONDS = 60
_STATE = "document.getElementById('status')?.dataset.state"
_BUTTONS_CENTRE = """{
    const button = document.getElementById("pay");
    button.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = button.getBoundingClientRect();
    JSON.stringify([x + width / 2, y + height / 2]);
}"""


class Cdp(Protocol):
    def call(
        self, method: str, params: dict[str, Any] | None = None, session: str | None = None
    ) -> dict[str, Any]: ...


class PracticeAgent:
    """A scripted agent. `pace` is the pause, in seconds, that lets a person follow each step."""

    def __init__(self, browser: Cdp, *, pace: float = 0) -> None:
        self._browser = browser
        self._pace = pace
        self._tab = self._attach("page")

    def open_checkout(self, url: str) -> None:
        self._browser.call("Page.navigate", {"url": url}, self._tab)
        ready = f"location.href === {json.dumps(url)} && {_STATE} === 'ready'"
        _wait_for(lambda: self._evaluate(ready, self._tab))
        time.sleep(self._pace)

    def type_card(self, card: Mapping[str, Any], *, holder: str) -> None:
        """Fill in the fields inside the processor's cross-site frame."""
        frame = self._attach("iframe")
        expiry = f"{int(card['month']):02d}/{int(card['year']) % 100:02d}"
        fields = {"number": card["number"], "expiry": expiry, "cvc": card["cvc"], "name": holder}
        for name, text in fields.items():
            field = f"document.getElementById('card-{name}')"
            self._evaluate(f"{field}.focus(); {field}.select()", frame)
            self._evaluate(f"document.execCommand('insertText', false, {json.dumps(str(text))})", frame)
            time.sleep(self._pace / 4)

    def pay(self) -> str:
        """Press the button, and return what the page then tells its buyer."""
        self.press()
        return self.outcome()

    def press(self) -> None:
        """Click the order button with the mouse."""
        x, y = json.loads(str(self._evaluate(_BUTTONS_CENTRE, self._tab)))
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            self._browser.call("Input.dispatchMouseEvent", click, self._tab)

    def got_click(self) -> bool:
        """Whether a click has reached the open checkout's button."""
        time.sleep(self._pace)
        return self._evaluate(_STATE, self._tab) != "ready"

    def outcome(self) -> str:
        """The page's message of success or failure, once it has one."""
        answered = f"['paid', 'failed'].includes({_STATE}) && document.getElementById('status').textContent"
        outcome = _wait_for(lambda: self._evaluate(answered, self._tab))
        time.sleep(self._pace)
        return str(outcome)

    def _attach(self, kind: str) -> str:
        def session() -> str | None:
            for target in self._browser.call("Target.getTargets")["targetInfos"]:
                if target["type"] == kind:
                    wanted = {"targetId": target["targetId"], "flatten": True}
                    return str(self._browser.call("Target.attachToTarget", wanted)["sessionId"])
            return None

        return str(_wait_for(session))

    def _evaluate(self, expression: str, session: str) -> object:
        answer = self._browser.call("Runtime.evaluate", {"expression": expression}, session)
        if "exceptionDetails" in answer:
            raise BrowserError("demo.page_changed")
        return answer["result"].get("value")


def _wait_for(condition: Callable[[], object]) -> object:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        # A page that is still loading refuses commands.
        with suppress(BrowserError):
            if value := condition():
                return value
        time.sleep(0.02)
    raise BrowserError("demo.timed_out")
