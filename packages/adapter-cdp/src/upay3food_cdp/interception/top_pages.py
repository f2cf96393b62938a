"""Which tab a request comes from.

The frames are noted as they appear, because a page cannot be asked for them while its own navigation or
synchronous request is paused.
"""

import threading
from dataclasses import dataclass

from upay3food_cdp.connection import Connection, Params
from upay3food_domain.errors import BrowserError
from upay3food_domain.paying.origins import origin_of

# A removed frame is remembered, for the beacon it may have sent, until this many newer ones push it out.
_MAX_FRAMES = 20_000
# A frame's first request can overtake the news of the frame.
_NEWS_SECONDS = 2.0


@dataclass(frozen=True)
class TopPage:
    """`id` names both the tab and its top frame."""

    id: str
    session: str
    origin: str


class TopPages:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._changed = threading.Condition()
        self._tab_of_session: dict[str, str] = {}
        self._session_of_tab: dict[str, str] = {}
        self._tab_of_frame: dict[str, str | None] = {}
        connection.on("Page.frameAttached", self._on_frame, inline=True)

    def add_target(self, target: Params, session: str, parent_session: str | None) -> None:
        """A tab, or what a tab holds; a shared or service worker belongs to none."""
        with self._changed:
            tab = self._tab_of_session.get(parent_session or "")
            if target["type"] == "page" and parent_session is None:
                tab = target["targetId"]
                self._session_of_tab[tab] = session
            if tab is not None:
                self._tab_of_session[session] = tab
            self._note(target["targetId"], tab)

    def add_frames(self, tree: Params, session: str) -> None:
        """The frames that a target had before we came."""
        branches = [tree]
        while branches:
            branch = branches.pop()
            self._on_frame({"frameId": branch["frame"]["id"]}, session)
            branches += branch.get("childFrames", ())

    def remove_session(self, session: str) -> None:
        with self._changed:
            tab = self._tab_of_session.pop(session, "")
            if self._session_of_tab.get(tab) == session:
                del self._session_of_tab[tab]

    def tab_of_session(self, session: str) -> tuple[str, str] | None:
        """The id and the session of the tab that a session is part of."""
        with self._changed:
            tab = self._tab_of_session.get(session, "")
            return (tab, self._session_of_tab[tab]) if tab in self._session_of_tab else None

    def of_frame(self, frame: str) -> TopPage | None:
        with self._changed:
            self._changed.wait_for(lambda: self._is_known(frame), _NEWS_SECONDS)
            tab = frame if frame in self._session_of_tab else self._tab_of_frame.get(frame)
        seen = set()
        while tab is not None and tab not in seen and (session := self._session_of_tab.get(tab)):
            seen.add(tab)
            try:
                target = self._connection.call("Target.getTargetInfo", {"targetId": tab})["targetInfo"]
            except BrowserError:
                return None
            if target["url"].partition("#")[0] not in ("", "about:blank"):
                origin = origin_of(target["url"])
                return TopPage(tab, session, origin) if origin else None
            # A window that has loaded nothing yet acts for the page that opened it.
            tab = target.get("openerId")
        return None

    def _is_known(self, frame: str) -> bool:
        return frame in self._session_of_tab or frame in self._tab_of_frame

    def _on_frame(self, event: Params, session: str | None) -> None:
        with self._changed:
            self._note(event["frameId"], self._tab_of_session.get(session or ""))

    def _note(self, frame: str, tab: str | None) -> None:
        self._tab_of_frame[frame] = tab
        if len(self._tab_of_frame) > _MAX_FRAMES:
            del self._tab_of_frame[next(iter(self._tab_of_frame))]
        self._changed.notify_all()
