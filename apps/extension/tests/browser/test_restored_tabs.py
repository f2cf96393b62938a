"""Deleted data, and a browser that really closes and restores its tabs."""

from playwright.sync_api import expect

from support import ifood
from support.extension import running_extension
from support.waiting import wait_until
from upay3food_demo.ifood.shops import PONTO, PRACA


def restored(extension, url):
    def is_back():
        extension.backstage.evaluate(
            "async (url) => chrome.tabs.update((await chrome.tabs.query({ url }))[0].id, { active: true })",
            url,
        )
        return [page for page in extension.context.pages if page.url == url]

    return wait_until(is_back, "the tab to be restored")[0]


def test_what_was_deleted_does_not_come_back_with_its_tabs_until_she_opens_it_anew(tmp_path):
    with ifood.serving_ifood() as site:
        flags = (*site.flags, "--restore-last-session")
        with running_extension(tmp_path, *flags, mappings=site.mappings) as extension:
            extension.welcome().close()
            ifood.open_shop(menu := extension.context.new_page(), PONTO)
            assert extension.snapshot(menu)["report"]["menu_remembered"]
            ifood.check_out(checkout := extension.context.new_page(), PRACA, "Açaí 700ml")
            assert extension.snapshot(checkout)["report"]["recorded"]
            assert extension.ask_worker("FORGET_ALL")["ok"]
            addresses = menu.url, checkout.url
            extension.quit()

        with running_extension(tmp_path, *flags, mappings=site.mappings) as extension:
            menu, checkout = (restored(extension, url) for url in addresses)
            extension.wait_for_badge(checkout, "Validado · R$ 32,98")
            assert extension.snapshot(checkout)["report"]["effect"] == "forgotten"
            with extension.popup(menu) as popup:
                expect(popup.locator("#page")).to_contain_text("Você apagou este cardápio")
            assert extension.ask_worker("EXPORT", offset=0)["result"]["text"] == ""

            ifood.search(menu, "açaí")
            ifood.open_shop(menu, PONTO)
            assert extension.snapshot(menu)["report"]["menu_remembered"]
