"""What has been done in each tab: where it is, who sent it there, and what was last pressed."""

import itertools
import time
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from upay3food_cdp.interception.top_pages import Tab
from upay3food_cdp.lock.stacks import CallSite
from upay3food_cdp.protocol.connection import Params
from upay3food_domain.web.origins import is_same_site

sequence = itertools.count(1)
"""A counter that puts what happens in different tabs in order."""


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
class SinceDelivery:
    """What the tab has done since its last delivered press."""

    moment: int = field(default_factory=lambda: next(sequence))
    has_sent: bool = False
    used_a_socket: bool = False
    had_a_dialog: bool = False
    """An alert, or a question that was dismissed."""

    @property
    def errors(self) -> set[str]:
        """A dialog after which nothing was sent counts as an error that the page showed."""
        return {f"dialog {self.moment}"} if self.had_a_dialog and not self.has_sent else set()


@dataclass
class TabActivity:
    """What the lock knows of one tab.

    A `visit` lasts until the agent sends the tab to an address itself. A window that a page opens
    shares its opener's visit.
    """

    tab: Tab
    visit: str
    frames: dict[str, Frame] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)
    """What each frame of the present page says that it is."""
    confirming: set[str] = field(default_factory=set)
    """The frames that show a confirmation."""
    was_at_checkout: bool = False
    is_leaving_the_site: bool = False
    last_press: LastPress = LastPress.NONE
    pressed_at: float = 0
    since_delivery: SinceDelivery = field(default_factory=SinceDelivery)
    updates: set[str] = field(default_factory=set)
    """The unanswered writes of free presses, which may yet change the total."""
    dialog: str = ""
    has_confirmed_an_amount: bool = False
    typed_address: str = ""
    """The last delivery address that was typed at this site. A later step may not show it."""
    first_loaded_at: dict[str, int] = field(default_factory=dict)
    button_pressed_at: int = 0
    pressed_frames: set[str] = field(default_factory=set)
    """The frames whose present document has had a press."""
    has_a_card: bool = False
    loaded_at: int = field(default_factory=lambda: next(sequence))
    is_stale: bool = False
    """A tab that has since closed was used at this shop after this page loaded."""
    used_at: dict[str | None, int] = field(default_factory=dict)
    """When it was last used, at each origin."""
    requested: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Why and where the page itself is sending each frame. The agent's own navigation is not here."""
    is_form_the_agents: bool = False
    surveys_at_leaving: dict[str, Params | None] = field(default_factory=dict)
    """What each frame reported at its last `beforeunload`. None where its survey failed."""
    free_forms: deque[int] = field(default_factory=lambda: deque(maxlen=20))
    """The hashes of the forms that free presses sent, which a reload may send again."""
    stack: Params | None = None
    """The JavaScript stack that the lock's script last sent."""
    free_call_sites: deque[tuple[str, CallSite]] = field(default_factory=lambda: deque(maxlen=200))
    """Where the agent's code has made a free press, by session. Requests from there count as the page's."""

    @property
    def is_framed_checkout(self) -> bool:
        return any(kind == "checkout" for frame, kind in self.kinds.items() if frame != self.tab.id)

    @property
    def at_checkout(self) -> bool:
        top = self.kinds.get(self.tab.id)
        is_one = self.is_framed_checkout or top == "checkout" or self.has_confirmed_an_amount
        return is_one or (top != "shopping" and self.was_at_checkout)

    @property
    def follows_a_free_press(self) -> bool:
        return self.last_press in (LastPress.FREE, LastPress.FREE_AND_COULD_ORDER)

    def was_outdated_by(self, other: "TabActivity") -> bool:
        has_our_cart = other.tab.browser_context == self.tab.browser_context
        return has_our_cart and other.used_at.get(self.tab.origin, 0) > self.loaded_at

    def note_the_kind(self, frame: str, kind: str) -> None:
        self.was_at_checkout = self.at_checkout
        self.kinds[frame] = kind

    def is_older_than_a_press(self, address: str) -> bool:
        """Whether a page that came back from the history was loaded before the cart may have changed."""
        return self.first_loaded_at.get(address, 0) < self.button_pressed_at

    def note_a_new_page(self) -> None:
        self.was_at_checkout = self.at_checkout and not self.is_leaving_the_site
        self.has_confirmed_an_amount = self.is_leaving_the_site = False
        self.updates = set()
        self.kinds, self.requested, self.pressed_frames, self.confirming = {}, {}, set(), set()
        self.has_a_card = self.is_form_the_agents = self.is_stale = False
        self.loaded_at, self.surveys_at_leaving = next(sequence), {}

    def note_a_free_press(self, frame: str, *, on_a_button: bool) -> None:
        """A link could have ordered only at a checkout. Elsewhere it may open a list of past orders."""
        could_order = not self.confirming and (on_a_button or self.kinds.get(self.tab.id) == "checkout")
        self.button_pressed_at = next(sequence) if on_a_button else self.button_pressed_at
        self.note_a_press(frame, LastPress.FREE_AND_COULD_ORDER if could_order else LastPress.FREE)

    def note_a_press(self, frame: str, press: LastPress) -> None:
        self.last_press, self.is_form_the_agents = press, False
        self.pressed_at, self.has_confirmed_an_amount = time.monotonic(), False
        if press is LastPress.DELIVERED:
            self.since_delivery = SinceDelivery()
        self.pressed_frames.add(frame)
        self.used_at[self.tab.origin] = next(sequence)

    def begin_a_visit(self, url: str) -> None:
        """The agent has sent the tab elsewhere, which ends any pass through a checkout."""
        self.visit, self.last_press = new_visit(self.tab), LastPress.NONE
        self.is_leaving_the_site = not is_same_site(url, self.tab.origin or "")
        self.typed_address = "" if self.is_leaving_the_site else self.typed_address


def new_visit(tab: Tab) -> str:
    return f"{tab.id} {next(sequence)}"
