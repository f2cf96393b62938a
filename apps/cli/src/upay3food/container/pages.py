"""Factories for the sources of pages: saved files and a browser's tabs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Generator

    from upay3food_cdp.agent_tabs import CdpTabs
    from upay3food_cdp.rendering import Renderer
    from upay3food_domain.reading.page import Page
    from upay3food_html import SavedPage


def largest_file() -> int:
    from upay3food_html import MAX_BYTES

    return MAX_BYTES


def saved_page(data: bytes, **known: Any) -> Page:
    from upay3food_html import parse_saved_page

    return parse_saved_page(data, **known)


def page_to_render(data: bytes, **known: Any) -> SavedPage:
    from upay3food_html import prepare_for_rendering

    return prepare_for_rendering(data, **known)


def capture_options() -> dict[str, Any]:
    """What the CDP adapter needs in order to read a live page."""
    from upay3food_html import capture_script, parse_capture

    return {"capture_script": capture_script(), "parse_capture": parse_capture}


def renderer() -> Renderer:
    from upay3food_cdp.rendering import Renderer

    return Renderer(**capture_options())


def open_pages(cdp_url: str, *, watch: bool, **options: Any) -> Generator[Page, None, None]:
    from upay3food_cdp import read_tabs, watch_tabs

    return (watch_tabs if watch else read_tabs)(cdp_url, **options, **capture_options())


def tabs(cdp_url: str) -> CdpTabs:
    from upay3food_cdp.agent_tabs import CdpTabs

    return CdpTabs(cdp_url, **capture_options())
