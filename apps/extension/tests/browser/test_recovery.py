"""A host that dies, is missing or is out of date, and a service worker that Chrome stops."""

import contextlib
import json
import sys

import pytest
from playwright.sync_api import Error, expect

from support import ifood
from support.extension import misstate_total
from support.waiting import wait_until
from upay3food_demo.ifood.shops import PRACA

ANOTHER_VERSION = """#!{python}
import json, struct, sys
while size := sys.stdin.buffer.read(4):
    asked = json.loads(sys.stdin.buffer.read(struct.unpack("=I", size)[0]))
    error = dict(code="{code}", message="")
    reply = json.dumps(dict(protocol={protocol}, host_version="9.9", id=asked["id"], ok=False, error=error))
    sys.stdout.buffer.write(struct.pack("=I", len(reply)) + reply.encode())
    sys.stdout.buffer.flush()
"""


@pytest.fixture
def bag(extension, page):
    ifood.open_shop(page, PRACA)
    ifood.add_to_bag(page, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    page.evaluate("window.neverReloaded = true")
    yield page
    assert page.evaluate("window.neverReloaded")


def kill_the_host(extension):
    (host,) = extension.hosts()
    host.kill()
    wait_until(lambda: host not in extension.hosts(), "the host to end")
    return host


@contextlib.contextmanager
def registered_instead(extension, program):
    """Another program stands in the host's registration; with None, there is no registration."""
    original = extension.host_manifest.read_text()
    if program:
        extension.host_manifest.write_text(json.dumps(json.loads(original) | {"path": str(program)}))
    else:
        extension.host_manifest.unlink()
    kill_the_host(extension)
    try:
        yield
    finally:
        extension.host_manifest.write_text(original)


def test_one_host_serves_every_reading(extension, bag):
    before = extension.hosts()
    ifood.change_quantity(bag, +1)
    extension.wait_for_badge(bag, "R$ 64,97")
    assert len(before) == 1
    assert extension.hosts() == before


def test_a_killed_host_is_started_again_without_a_reload(extension, bag):
    killed = kill_the_host(extension)

    ifood.change_quantity(bag, +1)

    extension.wait_for_badge(bag, "Validated · R$ 64,97")
    assert extension.hosts() != [killed]
    assert [seen["total_cents"] for seen in extension.history()] == [6497]


def test_a_host_killed_in_the_middle_of_a_question_is_asked_again(extension, bag):
    (host,) = extension.hosts()
    host.suspend()
    # Messages reach the worker in order, so by the second one's answer the first is with the host.
    extension.backstage.evaluate("""async () => {
        window.asked = chrome.runtime.sendMessage({ type: "HISTORY" });
        await chrome.runtime.sendMessage({ type: "SEND_UPLOADS" });
    }""")

    host.kill()

    assert extension.backstage.evaluate("asked")["result"]["count"] == 1


def test_a_changed_page_drops_its_verdict_while_the_host_hangs(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "Validated · R$ 32,98")
    wait_until(lambda: extension.toolbar(page)[0] == "✓", "the toolbar's mark")
    (host,) = extension.hosts()
    host.suspend()
    try:
        misstate_total(page, "R$ 35,98")
        assert "Checking" in extension.badge_text(page), "it goes in the task that changed the price"
        wait_until(lambda: extension.toolbar(page)[0] == "…", "the toolbar's mark to go")
    finally:
        host.resume()
    extension.wait_for_badge(page, "Not validated")

    misstate_total(page, "R$ 32,98")
    extension.wait_for_badge(page, "Validated · R$ 32,98")
    host.suspend()
    try:
        page.add_style_tag(content=".checkout__order .restaurant-cart-footer__info { display: none }")
        extension.wait_for_badge(page, "Checking")
    finally:
        host.resume()


def test_a_price_that_changes_and_changes_back_gets_its_verdict_again(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "Validated · R$ 32,98")
    total = page.locator(".checkout__order .restaurant-cart-footer__total > :last-child")
    total.evaluate("(total) => total.replaceChildren(total.textContent)")
    extension.wait_for_badge(page, "Validated · R$ 32,98")


def test_settings_do_not_call_a_corrupt_database_ready(extension):
    expect(extension.settings().locator("#host")).to_contain_text("Kept by the upay3food program")
    database = extension.home / "upay3food.sqlite3"
    whole = database.read_bytes()
    database.write_bytes(b"not a database" * 100)
    try:
        status = extension.settings().locator("#host")
        expect(status).to_contain_text("is corrupt")
        expect(status.locator(".good")).to_have_count(0)
    finally:
        database.write_bytes(whole)


def test_a_stopped_service_worker_recovers_without_a_reload(extension, bag):
    (host,) = extension.hosts()
    devtools = extension.context.new_cdp_session(extension.backstage)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    wait_until(lambda: host not in extension.hosts(), "the worker's port to close")

    ifood.change_quantity(bag, +1)

    extension.wait_for_badge(bag, "Validated · R$ 64,97")
    with extension.popup(bag) as popup:
        expect(popup.locator(".total")).to_have_text("R$ 64,97")


def test_a_missing_host_is_explained_and_no_old_verdict_is_shown(extension, bag):
    with contextlib.ExitStack() as broken:
        broken.enter_context(registered_instead(extension, None))
        # A change of verdict makes the tab read itself once more. That must be over before the host is
        # back, or its answer would redraw the popup and take the button away.
        for _ in range(2):
            assert extension.ask_tab(bag, "GET_SNAPSHOT")["error"]["code"] == "host_missing"
        with extension.popup(extension.open("about:blank")) as popup:
            expect(popup.get_by_role("heading", name="One step to go")).to_be_visible()
        with extension.popup(bag) as popup:
            expect(popup.locator(".command")).to_have_text("upay3food extension install")
            expect(popup.locator("body")).not_to_contain_text("32,98")
            extension.wait_for_badge(bag, "Not checked One step to go")

            broken.close()
            popup.get_by_role("button", name="Try again").click()
            expect(popup.locator(".total")).to_have_text("R$ 32,98")


@pytest.mark.parametrize(
    ("protocol", "code", "title"),
    [
        (0, "unsupported_protocol", "The program is out of date"),
        (1, "unknown_type", "The program is out of date"),
        (2, "unsupported_protocol", "The extension is out of date"),
    ],
)
def test_a_host_of_another_version_is_explained_until_it_is_replaced(
    extension, page, tmp_path, protocol, code, title
):
    program = tmp_path / "host"
    program.write_text(ANOTHER_VERSION.format(python=sys.executable, protocol=protocol, code=code))
    program.chmod(0o700)
    with contextlib.ExitStack() as broken:
        broken.enter_context(registered_instead(extension, program))
        with extension.popup(page) as popup:
            expect(popup.get_by_role("heading", name=title)).to_be_visible()

            broken.close()
            popup.get_by_role("button", name="Try again").click()
            expect(popup.get_by_role("link", name="Open iFood")).to_be_visible()


def test_a_host_that_cannot_start_points_to_the_doctor(extension, page, tmp_path):
    program = tmp_path / "host"
    program.write_text("#!/bin/sh\nexit 1\n")
    program.chmod(0o700)
    with registered_instead(extension, program), extension.popup(page) as popup:
        expect(popup.locator(".command")).to_have_text("upay3food doctor")


def test_a_tab_that_the_extension_is_not_in_is_offered_a_reload(extension, page):
    page.route("**/inicio", lambda route: route.abort())
    with pytest.raises(Error):
        page.goto(f"{ifood.ORIGIN}/inicio")

    with extension.popup(page) as popup:
        expect(popup.get_by_role("button", name="Reload the tab")).to_be_visible()
