"""The zip on a fresh profile whose program was removed, from the first run to a host that comes and goes."""

import contextlib
import json
import zipfile
from pathlib import Path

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


def remove_the_program(folder):
    """As a package manager does it: the registration stays, and starts nothing."""
    (registration,) = (folder / "profile" / "NativeMessagingHosts").iterdir()
    launcher = Path(json.loads(registration.read_text())["path"])
    launcher.write_text(launcher.read_text().replace("-m upay3food.", "-m removed."))


def first_evening(extension):
    welcome = extension.welcome()
    welcome.bring_to_front()
    welcome.get_by_role("button", name="Go on without the program").click()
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
    ifood.check_out(forgotten := extension.context.new_page(), TROPICAL, "Açaí Tropical 700ml")
    extension.ask_worker("FORGET", id=extension.snapshot(forgotten)["report"]["observation"]["id"])
    page.bring_to_front()
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "Validated · R$ 32,98 R$ 3,99 above the cheapest")
    expect(extension.settings().locator("#host")).to_contain_text("inside the extension: 2 carts, ")
    return forgotten


def with_a_host_that_refuses_the_data(extension):
    (database := extension.home / "upay3food.sqlite3").mkdir()
    assert extension.ask_worker("HISTORY")["error"]["code"] == "storage_error"
    assert engine_has_a_database(extension)
    database.rmdir()


def with_a_host(extension, page, forgotten):
    expect(extension.settings().locator("#host")).to_contain_text("program on this computer: 2 carts")
    assert extension.snapshot(forgotten)["report"]["effect"] == "forgotten"
    page.bring_to_front()
    page.goto(f"{ifood.ORIGIN}/pedido/1001/acompanhar")
    assert extension.snapshot(page)["report"]["ordered"]["total_cents"] == 3298, "its checkout has moved too"
    assert [seen["total_cents"] for seen in extension.history()] == [3298, 2899], "the open cart counts once"
    assert PONTO.name in extension.command("best", "açaí 700ml").stdout, "menus move too"
    assert not engine_has_a_database(extension)
    assert not extension.engine_is_running()


def deleted_on_the_command_line(extension):
    """A tab that still shows a cart which was deleted without the extension's knowing."""
    ifood.check_out(tab := extension.context.new_page(), PRACA, "Açaí 500ml")
    cart = extension.snapshot(tab)["report"]["observation"]
    assert extension.command("history", "forget", cart["id"]).returncode == 0
    return tab


@contextlib.contextmanager
def program_removed(extension, folder):
    remove_the_program(folder)
    for host in extension.hosts():
        host.kill()
    wait_until(lambda: not extension.hosts(), "the host to end")
    yield
    install_host(folder)


def with_the_host_gone(extension, page, deleted):
    page.bring_to_front()
    ifood.check_out(page, TROPICAL, "Açaí Tropical 700ml")
    extension.wait_for_badge(page, "Not checked The program has gone missing")
    wait_until(lambda: extension.toolbar(page)[0] == "!", "the toolbar's mark")
    assert not engine_has_a_database(extension)

    with extension.popup(page) as popup:
        popup.get_by_role("button", name="Go on without the program").click()
        expect(popup.locator(".total")).to_have_text("R$ 36,79")
    assert extension.snapshot(deleted)["report"]["effect"] == "forgotten"
    assert extension.totals() == [3679]


def test_a_buyer_s_history_is_one_and_whole_whoever_keeps_it(packed, tmp_path):
    with ifood.serving_ifood() as site:

        def browser(zip_file):
            """Leaving it kills the browser."""
            return running_extension(
                tmp_path, *site.flags, mappings=site.mappings, language="en", packed=zip_file
            )

        install_host(tmp_path)
        remove_the_program(tmp_path)
        with browser(packed) as extension:
            first_evening(extension)
        with browser(next_version(packed, tmp_path)) as extension:
            page = extension.context.new_page()
            forgotten = after_a_crash_and_an_upgrade(extension, page)
            install_host(tmp_path)
            with_a_host_that_refuses_the_data(extension)
            with_a_host(extension, page, forgotten)
            deleted = deleted_on_the_command_line(extension)
            with program_removed(extension, tmp_path):
                with_the_host_gone(extension, page, deleted)
            assert extension.totals() == [3679, 3298, 2899]
            assert len(extension.history()) == 3
