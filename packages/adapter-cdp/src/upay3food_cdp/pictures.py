"""The tabs that an agent may ask about, and a picture of one for the owner."""

import base64
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from upay3food_cdp.connection import Connection, Params
from upay3food_cdp.form_tab import CdpFormTab, form_tabs
from upay3food_cdp.tabs import capture_tab, open_tabs
from upay3food_domain.errors import BrowserError, UnreadablePage
from upay3food_domain.purchases.question import MAX_PICTURE_BYTES
from upay3food_domain.reading.page import Page

_SECONDS = 10.0
_SCALES = (1, 0.6, 0.35)
_MOST_PIXELS = 8000


def picture_of(connection: Connection, session: str, *, whole: bool) -> bytes | None:
    """The whole page, or else the window. A long page is scaled down until the relay would take it."""
    try:
        page = connection.call("Page.getLayoutMetrics", None, session, _SECONDS) if whole else None
        for scale in _SCALES:
            shot: Params = {"format": "jpeg", "quality": 55}
            if (
                page
                and (size := page["cssContentSize"])["height"] > page["cssLayoutViewport"]["clientHeight"]
            ):
                clip = {"x": 0, "y": 0, "width": size["width"], "height": min(size["height"], _MOST_PIXELS)}
                shot |= {"captureBeyondViewport": True, "clip": clip | {"scale": scale}}
            picture = base64.b64decode(
                connection.call("Page.captureScreenshot", shot, session, _SECONDS)["data"]
            )
            if len(picture) <= MAX_PICTURE_BYTES:
                return picture
    except BrowserError:
        pass
    return None


class CdpTabs:
    """The domain's `Tabs`."""

    def __init__(self, cdp_url: str, *, capture_script: str, parse_capture: Callable[[str], Page]) -> None:
        self._cdp_url, self._script, self._parse = cdp_url, capture_script, parse_capture

    def pages(self, url: str | None) -> list[Page]:
        pages = []
        with Connection.open(self._cdp_url) as connection:
            tabs = [tab for tab in open_tabs(connection) if (url or "") in tab["url"]]
            for tab in [tab for tab in tabs if tab["url"] == url] or tabs:
                with suppress(UnreadablePage):
                    if capture := capture_tab(connection, tab["targetId"], self._script, _SECONDS):
                        pages.append(replace(self._parse(capture), tab=tab["targetId"]))
        return pages

    def forms(self, origin: str) -> AbstractContextManager[list[CdpFormTab]]:
        return form_tabs(self._cdp_url, origin)
