"""Chromium refuses a reload, and loses a close, that reaches a tab while its next page is taking over."""

import contextlib

from playwright.sync_api import Error

from support.waiting import wait_until


def arrived(page):
    """Playwright's click returns once the page has changed, which the browser learns a moment later."""
    page.wait_for_load_state()
    page.evaluate("0")
    return page


def close(page):
    """Ask until the tab has gone, wherever it is on its way to."""

    def is_gone():
        with contextlib.suppress(Error):
            tab = page.context.new_cdp_session(page)
            tab.send(
                "Target.closeTarget", {"targetId": tab.send("Target.getTargetInfo")["targetInfo"]["targetId"]}
            )
            page.wait_for_timeout(1)
        return page.is_closed()

    wait_until(is_gone, "the tab to close")
