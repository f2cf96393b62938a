"""From a page to its reading."""

from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import (
    Explanation,
    Menu,
    MenuItem,
    Merchant,
    PageContext,
    PageReading,
)

__all__ = ["Explanation", "Menu", "MenuItem", "Merchant", "PageContext", "PageReading", "read_page"]


def read_page(page: Page) -> PageReading:
    return PageReading(page.url, page.observed_at, "unknown", PageContext.UNKNOWN)
