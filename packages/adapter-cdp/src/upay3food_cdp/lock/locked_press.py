"""A press that the lock kept from its page, and its replay."""

from concurrent.futures import Future

from upay3food_cdp.lock.tab_activity import Frame, LastPress, TabActivity
from upay3food_cdp.protocol.connection import CommandRefused, Params
from upay3food_cdp.tab_view import BrowserParts, CdpTabView
from upay3food_domain.checkout.browser import Press
from upay3food_domain.errors import BrowserError

_REPORTED = ("key", "caption", "orders", "commits", "in_a_dialog", "by_the_page", "was_on_screen")
_SWIPE_MOVES = 10
_KEYS = {
    "Enter": {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"},
    " ": {"key": " ", "code": "Space", "windowsVirtualKeyCode": 32, "text": " "},
}


class CdpPress(CdpTabView):
    """The domain's `LockedPress`."""

    def __init__(self, browser: BrowserParts, activity: TabActivity, frame: Frame, report: Params) -> None:
        super().__init__(browser, activity.tab)
        self.press = Press(
            visit=activity.visit,
            follows_a_card=activity.has_a_card,
            **{name: report[name] for name in _REPORTED},
        )
        self._activity, self._frame, self._id = activity, frame, int(report["id"])

    def deliver(self, *, is_free: bool = False) -> bool:
        """Replay the press if that is still possible. Its handlers are not awaited: one may open a dialog."""
        lock, connection = self._browser.lock, self._browser.connection
        assert lock
        try:
            prepared = connection.result(lock.call(self._frame, f"prepare({self._id}, {int(not is_free)})"))
        except CommandRefused:
            return False
        if (how := prepared["result"].get("value")) is None:
            return False
        self._activity.note_a_press(
            self._frame.id, LastPress.FREE_AND_COULD_ORDER if is_free else LastPress.DELIVERED
        )
        last: Future[Params] = Future()
        last.set_result({})
        for method, event in self._events(how):
            last = connection.submit(method, event, self._frame.session)
        last.add_done_callback(lambda _: lock.call(self._frame, "finish()"))
        return True

    def _events(self, how: Params) -> list[tuple[str, Params]]:
        """The input events that make the press. If there are none, the lock's script clicks instead."""
        if key := _KEYS.get(how.get("key", "")):
            return [("Input.dispatchKeyEvent", key | {"type": kind}) for kind in ("keyDown", "keyUp")]
        if "points" not in how or (box := self._box()) is None:
            return []
        left, top, width, height = box
        (x0, y0), (x1, y1) = (
            (left + x * width, top + y * height) for x, y in (how["points"][0], how["points"][-1])
        )
        moves = _SWIPE_MOVES if len(how["points"]) > 1 else 0
        path = [
            ("mouseMoved", x0 + (x1 - x0) * n / moves, y0 + (y1 - y0) * n / moves)
            for n in range(1, moves + 1)
        ]
        return [
            ("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
            for kind, x, y in [("mousePressed", x0, y0), *path, ("mouseReleased", x1, y1)]
        ]

    def _box(self) -> tuple[float, float, float, float] | None:
        """The control's place in its process's own viewport, which a frame cannot know by itself."""
        lock, connection = self._browser.lock, self._browser.connection
        assert lock
        try:
            element = connection.result(lock.call(self._frame, "permitted()", by_value=False))["result"]
            quads = connection.call(
                "DOM.getContentQuads", {"objectId": element["objectId"]}, self._frame.session
            )
            xs, ys = ([n for quad in quads["quads"] for n in quad[axis::2]] for axis in (0, 1))
            return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        except (BrowserError, KeyError, ValueError):
            return None
