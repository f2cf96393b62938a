"""The open tabs of an agent's browser, which it may ask us to read or to fill a card form in."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from upay3food_cdp.form_tab import CdpFormTab, form_tabs
from upay3food_cdp.protocol.connection import Connection
from upay3food_cdp.tabs import capture_tab, open_tabs
from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Page

_SECONDS = 10.0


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
