"""The zip with no host: its engine's life, the contract of the messages, and shops other than iFood."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from support import ifood
from support.extension import BADGE
from support.host_contract import HostContract
from support.requirements import FIXTURES
from support.waiting import wait_until
from upay3food_demo.ifood.shops import PRACA

PACKED = True


class TestTheEngine(HostContract):
    @pytest.fixture
    def send(self, extension):
        script = """(request) => new Promise((resolve) => {
            const port = chrome.runtime.connect({ name: "engine" });
            port.onMessage.addListener((reply) => resolve(reply) ?? port.disconnect());
            port.onDisconnect.addListener(() => resolve(null));
            port.postMessage(JSON.parse(request));
        })"""
        return lambda request: extension.backstage.evaluate(script, request.decode())


def test_the_zip_is_small_names_no_remote_code_and_passes_on_every_licence(packed):
    assert packed.stat().st_size < 20_000_000
    with (
        zipfile.ZipFile(packed) as archive,
        zipfile.ZipFile(archive.open("engine/runtime/packages.zip")) as inner,
    ):
        notices = archive.read("THIRD-PARTY-NOTICES.txt").decode()
        manifest = json.loads(archive.read("manifest.json"))
        packages = {
            re.split(r"[/.]", name)[0] for name in inner.namelist() if not name.startswith("upay3food")
        }
        scripts = b" ".join(
            archive.read(name) for name in archive.namelist() if name.endswith(("js", "json"))
        )
    addresses = set(re.findall(rb"https?://([\w-]+\.[\w.-]+)", scripts))
    assert addresses == {b"www.ifood.com.br", b"www.w3.org", b"127.0.0.1"}, "stores refuse remote code"
    assert {"dateutil", "six", "sqlalchemy"} <= packages
    credited = re.findall(r"pypi\.org/project/(?:python-)?([\w-]+)/", notices)
    assert packages - {name.replace("-", "_") for name in credited} == set()
    assert "script-src 'self' 'wasm-unsafe-eval';" in manifest["content_security_policy"]["extension_pages"]


def test_the_engine_is_let_go_when_idle_and_says_so_as_it_starts_again(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    extension.snapshot(page)
    page.goto("about:blank")
    extension.let_engine_idle()
    extension.backstage.evaluate("""() => {
        window.titles = [];
        chrome.runtime.onMessage.addListener(({ verdict }) => { verdict && titles.push(verdict.title) });
    }""")

    page.goto(f"{ifood.ORIGIN}/inicio")

    wait_until(lambda: extension.backstage.evaluate("titles") == ["Starting…"], "word that it is starting")
    assert extension.totals() == [3298]
    assert extension.engine_is_running()


def test_the_engine_and_the_service_worker_each_outlive_the_other(extension, page):
    ifood.open_shop(page, PRACA)
    ifood.add_to_bag(page, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    devtools = extension.context.new_cdp_session(extension.backstage)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    ifood.change_quantity(page, +1)
    extension.wait_for_badge(page, "Validated · R$ 64,97")

    extension.backstage.evaluate("chrome.offscreen.closeDocument()")
    ifood.change_quantity(page, +1)
    extension.wait_for_badge(page, "Validated · R$ 96,96")
    assert extension.totals() == [9696]


def test_an_interpreter_that_runs_out_of_stack_is_replaced(extension):
    assert extension.ask_worker("READ_SAMPLE", capture="[" * 100_000)["error"]["code"] == "host_stopped"
    assert extension.totals() == []


def test_what_settings_export_they_import_again(extension, page, tmp_path):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    settings = extension.settings()
    with settings.expect_download() as download:
        settings.get_by_role("button", name="Export my data").click()
    download.value.save_as(copy := tmp_path / download.value.suggested_filename)
    assert extension.ask_worker("FORGET_ALL")["ok"]
    assert extension.totals() == []

    settings.set_input_files("#import-file", copy)
    expect(settings.locator("#imported")).to_contain_text("Imported: 1 cart")
    still_open = extension.snapshot(page)["report"]
    assert (still_open["effect"], still_open["comparison"]["count"]) == ("updated", 0)
    assert extension.totals() == [3298]

    rows = "restaurante;data_pedido;valor;status\nAçaí;2026-01-15 19:00;32,98;CONCLUDED\n"
    rows += "Açaí;ontem;1,00;CONCLUDED\n"
    (table := tmp_path / "pedidos.csv").write_text(rows, encoding="cp1252")
    settings.set_input_files("#import-file", table)
    expect(settings.locator("#imported")).to_contain_text("Imported: 1 order")
    expect(settings.locator("#imported li")).to_contain_text("Line 3: “ontem” is not a date")
    settings.set_input_files("#import-file", FIXTURES / "pages" / "bag.html")
    expect(settings.locator("#imported")).to_contain_text("could not be read")


def test_damaged_data_is_reported_with_no_command_and_can_be_deleted(extension):
    extension.totals()
    extension.let_engine_idle()
    extension.backstage.evaluate("""() => new Promise((done) => {
        indexedDB.open("/upay3food").onsuccess = ({ target: { result: database } }) => {
            const change = database.transaction("FILE_DATA", "readwrite");
            const [files, name] = [change.objectStore("FILE_DATA"), "/upay3food/upay3food.sqlite3"];
            files.get(name).onsuccess = ({ target: { result: file } }) =>
                files.put({ ...file, contents: file.contents.fill(7) }, name);
            change.oncomplete = () => done(database.close());
        };
    })""")
    settings = extension.settings()
    expect(settings.locator("#host")).to_contain_text("starts afresh")
    expect(settings.locator("#host .command")).to_have_count(0)

    settings.get_by_role("button", name="Delete my data").click()
    settings.get_by_role("button", name="Delete everything").click()
    expect(settings.locator("#host")).to_contain_text("inside the extension: nothing yet")


def nothing_is_stored_of_a_page_that_is_no_cart_checkout_or_menu(extension, page, shop):
    statement = """<h1>Your account, Test Buyer</h1><table><tr><td>Rent<td>£900.00<tr><td>Pharmacy<td>£35.00
        <tr><td>Total<td>£935.00</table>"""
    html = {"body": statement, "content_type": "text/html; charset=utf-8"}
    page.route("**/statement", lambda route: route.fulfill(**html), times=1)
    for path in ("/statement", "/accounts/login/", "/catalogue/"):
        page.goto(shop.url + path)
        with extension.popup(page, open_it=lambda: extension.click_toolbar_button(page)) as popup:
            expect(popup.locator("[data-card=site]")).to_be_visible()
    assert extension.ask_worker("EXPORT", offset=0)["result"]["text"] == ""
    assert "127.0.0.1" not in json.dumps(extension.backstage.evaluate("chrome.storage.local.get()"))


def test_the_toolbar_button_reads_another_shop_keeps_only_its_cart_and_asks_for_its_origin_alone(
    extension, page, oscar_en
):
    def origins():
        return set(extension.backstage.evaluate("chrome.permissions.getAll()")["origins"])

    at_install = origins()
    nothing_is_stored_of_a_page_that_is_no_cart_checkout_or_menu(extension, page, oscar_en)
    # Leaving the site takes back what the clicks have granted.
    page.goto("about:blank")
    oscar_en.to_basket(page)
    oscar_en.to_preview(page)
    due = oscar_en.basket_total(page)
    with extension.popup(page) as popup:
        expect(
            popup.get_by_role("link", name="Open iFood"), "without the click, nothing is read"
        ).to_be_visible()

    with extension.popup(page, open_it=lambda: extension.click_toolbar_button(page)) as popup:
        expect(popup.locator("[data-card=total] .pill")).to_have_text("✓ Validated")
        expect(popup.locator(".total")).to_have_text(f"£{due.cents / 100:.2f}")
        expect(popup.locator(".key.food")).to_contain_text("Items")
    assert extension.totals() == [due.cents]
    assert "127.0.0.1" in extension.ask_worker("EXPORT", offset=0)["result"]["text"]
    assert origins() == at_install == {f"{ifood.ORIGIN}/*"}
    page.reload()
    assert page.locator(BADGE).count() == 0

    extension.allow_beforehand(f"{oscar_en.url}/*")
    with extension.popup(page, open_it=lambda: extension.click_toolbar_button(page)) as popup:
        popup.get_by_role("switch", name="Always on this site").check()
        expect(popup.locator("[data-card=site]")).to_contain_text("as you open them")

    def registered():
        return extension.backstage.evaluate("chrome.scripting.getRegisteredContentScripts()")

    assert wait_until(registered, "the site's scripts")[0]["matches"] == [f"{oscar_en.url}/*"]
    assert origins() - at_install == {f"{oscar_en.url}/*"}
    page.reload()
    extension.wait_for_badge(page, "Validated")

    extension.settings().get_by_role("button", name="Remove 127.0.0.1").click()
    wait_until(lambda: not registered() and origins() == at_install, "the site to be given back")
