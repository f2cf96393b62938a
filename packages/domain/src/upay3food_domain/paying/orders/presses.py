"""The net for every other shop: which of a page's requests follow the use of its order button.

A browser does not say what caused a request, so this goes by what the buyer last used, and when.
"""

import re
from dataclasses import dataclass, field, replace

from upay3food_domain.paying.browser import BrowserRequest, Press
from upay3food_domain.paying.origins import origin_of
from upay3food_domain.reading.order_button import places_order

_LIFE = 120.0
_LIFE_ONCE_MOVED_ON = 15.0
_DOUBLE_CLICK = 1.0
# How long after another control's use the requests are that control's: briefly, while the order is still due.
_OTHERS_BEFORE, _OTHERS_AFTER = 0.5, 2.0
_MOST_HABITS = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Gesture:
    """A control was used. Times are the browser's, in seconds; `shown_since` is when it was first on screen.

    `captions` is empty for typing. A gesture that a script made is not `trusted`.
    """

    captions: tuple[str, ...]
    language: str | None
    trusted: bool
    at: float
    shown_since: float


@dataclass
class Presses:
    """The gestures in one page and its frames. `name` is no other page's; `now` is any steady clock."""

    name: str
    _press: Press | None = None
    _began: Gesture | None = None
    _used_at: float = 0.0
    _until: float = 0.0
    _others_until: float = 0.0
    _followed: bool = False
    _moved_on: bool = False
    _count: int = 0
    _habits: set[int] = field(default_factory=set)

    def note(self, gesture: Gesture, now: float) -> None:
        caption = next((text for text in gesture.captions if places_order(text, gesture.language)), None)
        press, began = (self._press, self._began) if now < self._until else (None, None)
        # What the press itself brought on screen, such as a dialog or a review step, carries it on.
        carries_on = began and not self._moved_on and gesture.shown_since > began.at
        if press and carries_on:
            self._press = replace(press, step=press.step + 1, caption=caption) if caption else press
            self._began = gesture if caption else began
            self._renew(now)
        elif caption and press and began and (now - self._used_at < _DOUBLE_CLICK or _echoes(gesture, began)):
            self._press = replace(press, repeats=press.repeats + 1)
            self._renew(now)
        elif caption:
            self._count += 1
            self._press, self._began = Press(f"{self.name} {self._count}", caption), gesture
            self._followed = False
            self._renew(now)
        elif gesture.trusted:
            self._moved_on = True
            self._others_until = now + (_OTHERS_BEFORE if press and not self._followed else _OTHERS_AFTER)
            self._until = min(self._until, self._used_at + _LIFE_ONCE_MOVED_ON)

    def behind(self, request: BrowserRequest, now: float) -> Press | None:
        """The press that a script's or a form's request follows."""
        if now < self._others_until:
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

    def _renew(self, now: float) -> None:
        self._used_at, self._until, self._others_until, self._moved_on = now, now + _LIFE, 0.0, False


def _echoes(gesture: Gesture, began: Gesture) -> bool:
    """A page that has its token often clicks its own button again."""
    return began.trusted and not gesture.trusted


_BYSTANDERS = re.compile(
    r"https://(?:[^/]*\.)?(?:google-analytics\.com|analytics\.google\.com|googletagmanager\.com"
    r"|doubleclick\.net|googleadservices\.com|facebook\.com|analytics\.tiktok\.com|bat\.bing\.com|clarity\.ms"
    r"|hotjar\.(?:com|io)|sentry\.io|nr-data\.net|browser-intake-datadoghq\.com|segment\.io|amplitude\.com"
    r"|mixpanel\.com|[mqr]\.stripe\.com)"
)


def only_watches(request: BrowserRequest) -> bool:
    """Whether the request goes to a service that hears of every click, and takes no orders."""
    return _BYSTANDERS.fullmatch(origin_of(request.url) or "") is not None
