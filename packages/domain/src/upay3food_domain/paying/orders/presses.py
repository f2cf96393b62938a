"""The net for every other shop: which of a page's requests follow the use of its order button.

A browser does not say what caused a request, so this goes by what the buyer last used, and when.
"""

import re
from dataclasses import dataclass, field, replace
from math import inf

from upay3food_domain.reading.order_button import has_left_the_checkout, places_order
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest, Press

_LIFE = 120.0
_LIFE_ONCE_MOVED_ON = 15.0
_DOUBLE_CLICK = 1.0
# How long after another control's use the requests are that control's: briefly, while the order is still due.
_OTHERS_BEFORE, _OTHERS_AFTER = 0.5, 2.0
_MOST_HABITS = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Gesture:
    """A control was used. Times are the browser's, in seconds; `shown_since` is when it was first on screen.

    `captions` is empty for typing. A gesture that a script made is not `trusted`. `control` is the same
    for each use of one element, and `path` is its page's, or empty in a frame.
    """

    captions: tuple[str, ...]
    language: str | None
    trusted: bool
    at: float
    shown_since: float
    control: float
    path: str = field(default="", repr=False)


@dataclass
class Presses:
    """The gestures in one page and its frames. `name` is no other page's; `now` is any steady clock."""

    name: str
    _press: Press | None = None
    _began: Gesture | None = None
    _used_at: float = 0.0
    _until: float = 0.0
    _moved_at: float = 0.0
    _others_until: float = 0.0
    _followed: bool = False
    _spans: list[tuple[float, float]] = field(default_factory=list)
    """When the press was the last thing used, by the browser's clock."""
    _used: set[object] = field(default_factory=set)
    _count: int = 0
    _habits: set[int] = field(default_factory=set)
    _shopped_at: set[str] = field(default_factory=set)
    """The addresses at which a control was used before any order button."""

    def note(self, gesture: Gesture, now: float) -> None:
        named = (text for text in gesture.captions if places_order(text, gesture.language, gesture.path))
        caption, press, began = next(named, None), self._press, self._began
        is_live = now < self._until
        if press and self._brought_on(gesture) and (is_live or not caption):
            self._carry_on(press, gesture, caption)
        elif caption and press and began and is_live and self._is_a_repeat(gesture, began, now):
            self._press = replace(press, repeats=press.repeats + 1)
        elif caption:
            self._count += 1
            self._press, self._began = Press(f"{self.name} {self._count}", caption), gesture
            self._followed, self._spans = False, [(gesture.at, inf)]
            self._used = {gesture.control, (gesture.control, caption)}
        else:
            if press is None and gesture.path:
                self._shopped_at.add(gesture.path)
            if gesture.trusted:
                self._move_on(gesture, now)
            return
        if self._spans[-1][1] != inf:
            self._spans.append((gesture.at, inf))
        self._used_at, self._until, self._others_until = now, now + _LIFE, 0.0

    def behind(self, request: BrowserRequest, now: float) -> Press | None:
        """The press that a script's or a form's request follows. `now` is when it came, a moment ago."""
        # While the order is due, a control that was heard of only after the request does not excuse it.
        is_the_orders = not self._followed and now < min(self._until, self._moved_at)
        if now < self._others_until and not is_the_orders:
            if self._followed:
                self._others_until = now + _OTHERS_AFTER
            return None
        mark = hash((request.method, request.url, request.body))
        if now < self._until and mark not in self._habits:
            self._followed = True
            return self._press
        # What the page sends unasked, such as a poll, is not the order when it comes again byte for byte.
        if not (self._press or request.is_navigation) and len(self._habits) < _MOST_HABITS:
            self._habits.add(mark)
        return None

    def _brought_on(self, gesture: Gesture) -> bool:
        """A dialog, a review step or a "Try again" is the press's own, however late it is used."""
        if self._began and self._is_shopping_again(gesture, self._began.path):
            return False
        return any(start < gesture.shown_since <= end for start, end in self._spans)

    def _is_shopping_again(self, gesture: Gesture, pressed_at: str) -> bool:
        if pressed_at in ("", gesture.path):
            return False
        # An earlier step of the checkout is known by its address's first part.
        is_elsewhere = gesture.path.split("/")[:2] != pressed_at.split("/")[:2]
        is_back = is_elsewhere and gesture.path in self._shopped_at
        return is_back or has_left_the_checkout(gesture.path, gesture.language)

    def _carry_on(self, press: Press, gesture: Gesture, caption: str | None) -> None:
        # A second click may find "Sending…" on the button. But one button may also serve each step in turn.
        names = {(gesture.control, caption)} if caption else {gesture.control, *gesture.captions}
        if gesture.captions and names & self._used:
            press = replace(press, repeats=press.repeats + 1)
        if caption:
            press, self._began = replace(press, step=press.step + 1, caption=caption), gesture
            self._spans = [(gesture.at, inf)]
        self._press, self._used = press, {*self._used, *names, gesture.control}

    def _is_a_repeat(self, gesture: Gesture, began: Gesture, now: float) -> bool:
        """A page that has its token often clicks its own button again."""
        return now - self._used_at < _DOUBLE_CLICK or (began.trusted and not gesture.trusted)

    def _move_on(self, gesture: Gesture, now: float) -> None:
        self._spans = [(start, min(end, gesture.at)) for start, end in self._spans]
        is_due = now < self._until and not self._followed
        self._moved_at = now if now >= self._others_until else self._moved_at
        self._others_until = now + (_OTHERS_BEFORE if is_due else _OTHERS_AFTER)
        self._until = min(self._until, self._used_at + _LIFE_ONCE_MOVED_ON)


_BYSTANDERS = re.compile(
    r"https://(?:[^/]*\.)?(?:google-analytics\.com|analytics\.google\.com|googletagmanager\.com"
    r"|doubleclick\.net|googleadservices\.com|facebook\.com|analytics\.tiktok\.com|bat\.bing\.com|clarity\.ms"
    r"|hotjar\.(?:com|io)|sentry\.io|nr-data\.net|browser-intake-datadoghq\.com|segment\.io|amplitude\.com"
    r"|mixpanel\.com|[mqr]\.stripe\.com)"
)


def only_watches(request: BrowserRequest) -> bool:
    """Whether the request goes to a service that hears of every click, and takes no orders."""
    return _BYSTANDERS.fullmatch(origin_of(request.url) or "") is not None
