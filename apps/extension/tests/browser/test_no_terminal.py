"""The zip on a fresh profile with no host, from the first run to a host that comes and goes."""

import contextlib
import json
import zipfile

from playwright.sync_api import expect

from support import ifood
from support.extension import install_host, running_extension
from support.waiting import wait_until
from upay3food_demo.ifood.shops import PONTO, PRACA, TROPICAL


def next_version(packed, folder):
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(newer := folder / "newer.zip", "w") as new:
        manifest = json.dumps(json.loads(old.read("manifest.json")) | {"version": "99.0"})
        for name in old.namelist():
            new.writestr(name, manifest if name == "manifest.json" else old.read(name))
    return newer


def engine_has_a_database(extension):
    return bool(extension.backstage.evaluate("indexedDB.databases()"))


def first_evening(extension):
    welcome = extension.welcome()
    welcome.bring_to_front()
    expect(welcome.locator("#verdict")).to_contain_text("✓ ValidatedR$ 38,97")
    welcome.get_by_role("switch").check()
    expect(welcome.locator("#verdict")).to_contain_text("add up to R$ 38,97, but the total shown is R$ 41,97")
    assert extension.totals() == [], "the sample is not recorded"

    page = extension.context.new_page()
    ifood.open_shop(page, PONTO)
    extension.snapshot(page)
    ifood.check_out(page, PONTO, "Copo de Açaí 700ml")
    extension.wait_for_badge(page, "Validated · R$ 28,99")
    assert extension.hosts() == []


def after_a_crash_and_an_upgrade(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "Validated · R$ 32,98 R$ 3,99 above the cheapest")
    expect(extension.settings().locator("#host")).to_contain_text("inside the extension: 2 carts")


def with_a_host_that_refuses_the_data(extension):
    (database := extension.home / "upay3food.sqlite3").mkdir()
    assert extension.ask_worker("HISTORY")["error"]["code"] == "storage_error"
    assert engine_has_a_database(extension)
    database.rmdir()


def with_a_host(extension, page):
    expect(extension.settings().locator("#host")).to_contain_text("program on this computer: 2 carts")
    extension.snapshot(page)
    assert [seen["total_cents"] for seen in extension.history()] == [3298, 2899], "the open cart counts once"
    assert PONTO.name in extension.command("best", "açaí 700ml").stdout, "menus move too"
    assert not engine_has_a_database(extension)
    assert not extension.engine_is_running()


@contextlib.contextmanager
def host_missing(extension):
    registration = extension.host_manifest.read_text()
    extension.host_manifest.unlink()
    for host in extension.hosts():
        host.kill()
    wait_until(lambda: not extension.hosts(), "the host to end")
    yield
    extension.host_manifest.write_text(registration)


def with_the_host_gone(extension, page):
    page.bring_to_front()
    ifood.check_out(page, TROPICAL, "Açaí Tropical 700ml")
    extension.wait_for_badge(page, "Not checked The program has gone missing")
    wait_until(lambda: extension.toolbar(page)[0] == "!", "the toolbar's mark")
    assert not engine_has_a_database(extension)

    with extension.popup(page) as popup:
        popup.get_by_role("button", name="Go on without the program").click()
        expect(popup.locator(".total")).to_have_text("R$ 36,79")
    assert extension.totals() == [3679]


def test_a_buyer_s_history_is_one_and_whole_whoever_keeps_it(packed, tmp_path):
    with ifood.serving_ifood() as site:

        def browser(zip_file):
            """Leaving it kills the browser."""
            return running_extension(
                tmp_path, *site.flags, mappings=site.mappings, language="en", packed=zip_file
            )

        with browser(packed) as extension:
            first_evening(extension)
        with browser(next_version(packed, tmp_path)) as extension:
            page = extension.context.new_page()
            after_a_crash_and_an_upgrade(extension, page)
            install_host(tmp_path)
            with_a_host_that_refuses_the_data(extension)
            with_a_host(extension, page)
            with host_missing(extension):
                with_the_host_gone(extension, page)
            assert extension.totals() == [3679, 3298, 2899]
            assert len(extension.history()) == 3
