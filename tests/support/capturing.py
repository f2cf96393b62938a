"""The capture script in a real tab, on pages that a test writes."""

import contextlib

from playwright.sync_api import sync_playwright

from upay3food_html import capture_script, parse_capture

ORIGIN = "http://shop.localhost"


@contextlib.contextmanager
def browser_context(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.connect_over_cdp(chromium.cdp_url).contexts[0]


class Stage:
    """One tab of 1000 × 700 that shows any HTML at any path, with the capture script loaded."""

    def __init__(self, context):
        self.tab = context.new_page()
        self.tab.set_viewport_size({"width": 1000, "height": 700})
        self.tab.add_init_script(capture_script())
        self._html = ""
        self.tab.route(
            f"{ORIGIN}/**",
            lambda route: route.fulfill(body=self._html, content_type="text/html; charset=utf-8"),
        )

    def show(self, html, path="/checkout"):
        self._html = f"<!doctype html><style>body{{margin:0}}</style>{html}"
        self.tab.goto(ORIGIN + path)
        return self

    def capture(self):
        return self.tab.evaluate("upay3foodCapture.now()")

    def page(self):
        return parse_capture(self.capture())


def elements(element):
    yield element
    for child in element.children:
        if not isinstance(child, str):
            yield from elements(child)


def by_id(page, name):
    return next(element for element in elements(page.root) if element.attrs.get("id") == name)


def seen_text(element, *, struck=True):
    """The words that are not hidden; without the crossed-out ones if `struck` is false."""
    if isinstance(element, str):
        return element.strip()
    if element.hidden or (element.struck and not struck):
        return ""
    return " ".join(filter(None, (seen_text(child, struck=struck) for child in element.children)))
