"""What has been done in each tab: where it is, who sent it there, and what was last pressed."""

import itertools
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from upay3food_cdp.connection import Params
from upay3food_cdp.interception.top_pages import Tab
from upay3food_cdp.lock.stacks import CallSite

moments = itertools.count(1)
"""Orders what happens in different tabs."""


@dataclass(frozen=True)
class Frame:
    """The lock's world in one document."""

    id: str
    session: str
    context: int
    unique_context: str
    address: str


class LastPress(Enum):
    NONE = auto()
    DELIVERED = auto()
    FREE = auto()
    FREE_AND_COULD_ORDER = auto()
    """A confirmation that follows it is of an order that nobody approved."""


@dataclass
class Activity:
    """One tab's. A window that a page opens starts with its opener's `visit`, and at its checkout."""

    tab: Tab
    visit: str
    frames: dict[str, Frame] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)
    """What each frame of the present page says that it is."""
    confirming: set[str] = field(default_factory=set)
    """The frames that show a confirmation."""
    was_at_checkout: bool = False
    last_press: LastPress = LastPress.NONE
    pressed_frames: set[str] = field(default_factory=set)
    """Those whose present document has had a press."""
    has_a_card: bool = False
    loaded_at: int = field(default_factory=lambda: next(moments))
    is_stale: bool = False
    """A tab that has since closed was used at this shop after this page loaded."""
    used_at: dict[str | None, int] = field(default_factory=dict)
    """When it was last used, at each origin."""
    requested: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Why and where the page itself is sending each frame. The agent's own navigation is not here."""
    is_form_the_agents: bool = False
    survey_at_leaving: Params | None = None
    free_forms: deque[int] = field(default_factory=lambda: deque(maxlen=20))
    """The hashes of the forms that free presses sent, which a reload may send again."""
    stack: Params | None = None
    """That of the lock's last listener that sent one."""
    excused: deque[tuple[str, CallSite]] = field(default_factory=lambda: deque(maxlen=200))
    """Where, in which session, the agent's code has made a free press."""

    @property
    def is_framed_checkout(self) -> bool:
        return any(kind == "checkout" for frame, kind in self.kinds.items() if frame != self.tab.id)

    @property
    def at_checkout(self) -> bool:
        top = self.kinds.get(self.tab.id)
        return self.is_framed_checkout or top == "checkout" or (top != "shopping" and self.was_at_checkout)

    @property
    def follows_a_free_press(self) -> bool:
        return self.last_press in (LastPress.FREE, LastPress.FREE_AND_COULD_ORDER)

    def was_outdated_by(self, other: "Activity") -> bool:
        has_our_cart = other.tab.browser_context == self.tab.browser_context
        return has_our_cart and other.used_at.get(self.tab.origin, 0) > self.loaded_at

    def note_the_kind(self, frame: str, kind: str) -> None:
        self.was_at_checkout = self.at_checkout
        self.kinds[frame] = kind

    def note_a_new_page(self) -> None:
        self.was_at_checkout = self.at_checkout
        self.kinds, self.requested, self.pressed_frames, self.confirming = {}, {}, set(), set()
        self.has_a_card = self.is_form_the_agents = self.is_stale = False
        self.loaded_at, self.survey_at_leaving = next(moments), None

    def note_a_free_press(self, frame: str, *, on_a_button: bool) -> None:
        """A list of past orders says much what a confirmation does, so a link counts only at a checkout."""
        could_order = not self.confirming and (on_a_button or self.kinds.get(self.tab.id) == "checkout")
        self.note_a_press(frame, LastPress.FREE_AND_COULD_ORDER if could_order else LastPress.FREE)

    def note_a_press(self, frame: str, press: LastPress) -> None:
        self.last_press, self.is_form_the_agents = press, False
        self.pressed_frames.add(frame)
        self.used_at[self.tab.origin] = next(moments)

    def begin_a_visit(self) -> None:
        """The agent has sent the tab elsewhere, which ends any pass through a checkout."""
        self.visit, self.last_press = new_visit(self.tab), LastPress.NONE


def new_visit(tab: Tab) -> str:
    return f"{tab.id} {next(moments)}"
