"""Which tab a request comes from, and which origin that tab shows.

Both are noted as they change, because a page cannot be asked while its own navigation or synchronous
request is paused.
"""

import threading
from dataclasses import dataclass, field

from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.errors import BrowserError
from upay3food_domain.web.origins import origin_of

# A removed frame is remembered, for the beacon it may have sent, until this many newer ones push it out.
_MAX_FRAMES = 20_000
# A document's first request can arrive before the event that announces that document.
_EVENT_LAG_SECONDS = 2.0
_BLANK = "about:blank"
_NO_TAB = ("", 0)


@dataclass
class Tab:
    """A tab or window. `id` is also its top frame's. `origins` are those that it has shown, in order."""

    id: str
    session: str
    opener: str | None
    browser_context: str = ""
    origins: list[str | None] = field(default_factory=lambda: [_BLANK])

    @property
    def origin(self) -> str | None:
        """`about:blank` until the tab loads something."""
        return self.origins[-1]

    def show(self, origin: str | None) -> None:
        if self.origin == _BLANK:
            self.origins[-1] = origin
        elif self.origin != origin:
            self.origins.append(origin)


class TopPages:
    """The browser's tabs, and the tab of each session and frame."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._changed = threading.Condition()
        self._tabs: dict[str, Tab] = {}
        self._tab_of_session: dict[str, str] = {}
        # Each frame's tab, and which of that tab's origins it appeared under.
        self._frames: dict[str, tuple[str, int]] = {}
        self._addresses: dict[str, str] = {}
        connection.on("Page.navigatedWithinDocument", self._on_route, inline=True)
        connection.on("Page.frameAttached", self._on_attached, inline=True)
        connection.on("Page.frameNavigated", self._on_document, inline=True)

    def add_target(self, target: Params, session: str, parent_session: str | None) -> None:
        """A tab, or a frame of one; a shared or service worker belongs to none."""
        with self._changed:
            tab = self._tab_of_session.get(parent_session or "")
            if parent_session is None and not target["type"].endswith("worker"):
                tab = target["targetId"]
                self._tabs[tab] = Tab(
                    tab, session, target.get("openerId"), target.get("browserContextId", "")
                )
            if tab is not None:
                self._tab_of_session[session] = tab
            self._note(target["targetId"], tab)

    def add_frames(self, tree: Params, session: str) -> None:
        """The frames that a target had before we came."""
        branches = [tree]
        while branches:
            branch = branches.pop()
            self._on_document(branch, session)
            branches += branch.get("childFrames", ())

    def remove_session(self, session: str) -> None:
        with self._changed:
            tab = self.of_session(session)
            self._tab_of_session.pop(session, None)
            if tab is not None and tab.session == session:
                del self._tabs[tab.id]
                self._changed.notify_all()

    def of_session(self, session: str | None) -> Tab | None:
        with self._changed:
            return self._tabs.get(self._tab_of_session.get(session or "", ""))

    def named(self, tab: str) -> Tab | None:
        return self._tabs.get(tab)

    def address_of(self, frame: str) -> str:
        return self._addresses.get(frame, "")

    def is_tab(self, frame: str) -> bool:
        return frame in self._tabs

    def acting_for(self, frame: str) -> Tab | None:
        """Like `of_frame`, but from what is known already, so that it never waits."""
        with self._changed:
            tab = self._tabs.get(frame) or self._tabs.get(self._frames.get(frame, _NO_TAB)[0])
            return self._tabs.get(tab.opener or "", tab) if tab and tab.origin == _BLANK else tab

    def of_frame(self, frame: str) -> Tab | None:
        """The tab of a frame. For a window that has loaded nothing yet, it is the tab that opened it."""
        with self._changed:
            self._changed.wait_for(lambda: frame in self._tabs or frame in self._frames, _EVENT_LAG_SECONDS)
            tab = self._tabs.get(frame) or self._tabs.get(self._frames.get(frame, _NO_TAB)[0])
        for _ in range(len(self._tabs)):
            if tab is None:
                break
            self._wait_for_the_origin(tab)
            if tab.origin != _BLANK:
                return tab if tab.id in self._tabs else None
            tab = self._tabs.get(tab.opener or "")
        return None

    def origin_behind(self, tab: Tab, frame: str, sender: str | None) -> str | None:
        """The top origin that a request was sent under. A beacon leaves after its tab has moved on.

        The top frame keeps its id from page to page, so there the request's own `sender` tells them apart.
        """
        with self._changed:
            if frame == tab.id:
                return sender if sender is not None and sender in tab.origins else tab.origin
            home, visit = self._frames.get(frame, _NO_TAB)
            return tab.origins[visit] if home == tab.id else tab.origin

    def _wait_for_the_origin(self, tab: Tab) -> None:
        """Wait briefly for the page to report the origin that the browser already shows for its tab.

        The browser's is not used itself, as it may be of an address that is still only being opened.
        """
        try:
            target = self._connection.call("Target.getTargetInfo", {"targetId": tab.id})["targetInfo"]
        except BrowserError:
            return
        shown = _origin(target["url"])
        with self._changed:
            self._changed.wait_for(
                lambda: tab.origin == shown or tab.id not in self._tabs, _EVENT_LAG_SECONDS
            )

    def _on_attached(self, event: Params, session: str | None) -> None:
        with self._changed:
            self._note(event["frameId"], self._tab_of_session.get(session or ""))

    def _on_document(self, event: Params, session: str | None) -> None:
        frame = event["frame"]
        with self._changed:
            self._addresses[frame["id"]] = frame["url"]
            if frame["id"] in self._tabs:
                self._tabs[frame["id"]].show(_origin(frame["url"]))
            self._note(frame["id"], self._tab_of_session.get(session or ""))

    def _on_route(self, event: Params, _: str | None) -> None:
        self._addresses[event["frameId"]] = event["url"].partition("#")[0]

    def _note(self, frame: str, tab: str | None) -> None:
        if self._frames.get(frame, _NO_TAB) == _NO_TAB:
            home = self._tabs.get(tab or "")
            self._frames[frame] = (home.id, len(home.origins) - 1) if home else _NO_TAB
        if len(self._frames) > _MAX_FRAMES:
            del self._frames[oldest := next(iter(self._frames))]
            self._addresses.pop(oldest, None)
        self._changed.notify_all()


def _origin(url: str) -> str | None:
    # A frame that has no document yet reports its URL as "" or ":".
    return _BLANK if url.partition("#")[0] in ("", ":", _BLANK) else origin_of(url)
