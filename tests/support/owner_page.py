"""The owner's page, on a phone."""

import contextlib

from playwright.sync_api import expect

from support.own_relay import OWNER_KEY

PHONE = {"viewport": {"width": 375, "height": 812}, "device_scale_factor": 2, "has_touch": True}
# A button that has moved waits 700 ms for a tap. A test of that installs a clock, which replaces this.
_NO_STEADYING = (
    "{ const wait = setTimeout; window.setTimeout = (act, ms) => wait(act, ms === 700 ? 0 : ms); }"
)
expect.set_options(timeout=20_000)


@contextlib.contextmanager
def phone(browser, url, **options):
    """A tab of its own, not yet logged in. Any script error, and any request elsewhere, fails the test."""
    with browser.new_context(**{"locale": "en-US", **PHONE, **options}) as context:
        tab, faults = context.new_page(), []
        tab.on("pageerror", faults.append)
        origin = url.partition("/#")[0]
        tab.on("request", lambda request: origin in request.url or faults.append(request.url))
        tab.add_init_script(_NO_STEADYING)
        tab.goto(url)
        yield tab
        assert faults == []


def log_in(tab, key=OWNER_KEY):
    expect(tab.locator("[name=key]")).to_be_focused()
    tab.keyboard.type(key)
    tab.keyboard.press("Enter")


def card_of(tab, purchase_id):
    return tab.locator(f"#{purchase_id}")


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def press(tab, purchase_id, name):
    tap(card_of(tab, purchase_id), name)


def go_to(tab, view):
    link = tab.locator("nav").get_by_role("link", name=view)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def save_rules(tab, typed):
    for label, text in typed.items():
        tab.locator("#rules").get_by_label(label).fill(text)
    tab.keyboard.press("Enter")
