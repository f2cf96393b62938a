"""The popup is current, explains itself, works by keyboard and keeps a page's text as text."""

import json
import re

from playwright.sync_api import expect

from support import ifood
from support.command import json_lines
from support.extension import misstate_total
from support.waiting import wait_until
from upay3food_demo.ifood.shops import PONTO, PRACA
from upay3food_domain.currencies import CODES
from upay3food_domain.money import Money

MARKUP = "<img src=x onerror=alert(1)> &amp;"


def test_a_total_that_does_not_add_up_is_not_validated_and_says_why(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    misstate_total(page, "R$ 35,98")

    with extension.popup(page) as popup:
        expect(popup.locator("[data-card=total] .pill")).to_have_text("Not validated")
        expect(popup.locator(".notice")).to_have_text(
            "The rows add up to R$ 32,98, but the total shown is R$ 35,98."
        )
        expect(popup.locator("[data-card]")).to_have_count(1)
    assert [seen["total_cents"] for seen in extension.history()] == [3298]


def test_a_later_charge_is_said_beside_the_total(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    said = "A assinatura renova por R$ 9,90 ao mês."
    page.evaluate(
        "said => document.body.append(Object.assign(document.createElement('p'), {textContent: said}))", said
    )

    with extension.popup(page) as popup:
        expect(popup.locator("[data-card=total] .notice")).to_have_text(f"Later charges: “{said}”")


def test_every_currency_is_written_with_the_hosts_decimals(extension):
    script = """async (codes) => {
        const { money } = await import("/shared/words.js");
        return codes.map((code) => money(1234567, code).match(/\\d[\\d.,]+/)[0]);
    }"""
    codes = sorted(CODES)
    assert extension.backstage.evaluate(script, codes) == [
        re.search(r"\d[\d.,]+", str(Money(1234567, code)))[0] for code in codes
    ]


def test_opening_the_popup_reads_the_page_anew(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.snapshot(page)
    # An edit to a stylesheet fires no event, so only a fresh reading can know of it.
    page.evaluate("document.styleSheets[0].insertRule('.checkout__order { display: none !important }')")

    with extension.popup(page) as popup:
        expect(popup.locator("#page")).to_contain_text("No order summary is on screen")
        expect(popup.locator("body")).not_to_contain_text("32,98")


def test_the_badge_opens_the_popup_which_follows_a_total_that_changes(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")

    with extension.popup(page, open_it=lambda: extension.click_badge(page, ".open")) as popup:
        expect(popup.locator(".total")).to_have_text("R$ 32,98")
        misstate_total(page, "R$ 35,98")
        expect(popup.locator("[data-card=total] .pill")).to_have_text("Not validated")


def test_the_signals_show_on_hover_and_on_focus_and_the_keyboard_reaches_every_tab(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    with extension.popup(page) as popup:
        context, signals = popup.locator("[data-context]"), popup.locator("#signals")
        expect(context).to_have_text("Checkout")
        expect(signals).to_be_hidden()
        context.hover()
        expect(signals).to_be_visible()
        expect(signals).to_contain_text("url:/pedido/finalizar")
        popup.mouse.move(5, 300)
        expect(signals).to_be_hidden()

        popup.get_by_role("button", name="Read the page again").focus()
        popup.keyboard.press("Shift+Tab")
        expect(signals).to_be_visible()
        for key in ("Tab", "Tab", "Tab", "ArrowRight", "Tab"):
            popup.keyboard.press(key)
        popup.keyboard.type("açaí\n")
        expect(popup.get_by_role("searchbox")).to_have_value("açaí")
        for key in ("Shift+Tab", "ArrowRight"):
            popup.keyboard.press(key)
        expect(popup.get_by_role("tabpanel", name="History")).to_contain_text(PRACA.name)


def test_a_page_s_text_stays_text(extension, page):
    page.goto(f"{ifood.ORIGIN}/inicio")
    shops = page.evaluate("fetch('/api/shops').then((answer) => answer.text())")
    title = f"Açaí 700ml {MARKUP}"
    shops = (
        json.dumps(json.loads(shops), ensure_ascii=False)
        .replace(PRACA.name, MARKUP)
        .replace("Açaí 700ml", title)
    )
    page.route("**/api/shops", lambda route: route.fulfill(body=shops, content_type="application/json"))
    page.goto(ifood.ORIGIN + PRACA.path)
    page.wait_for_selector(".merchant-info__title")

    with extension.popup(page) as popup:
        expect(popup.get_by_role("link", name=title)).to_be_visible()
        popup.get_by_role("tab", name="Best buy").click()
        popup.keyboard.type("açaí 700ml\n")
        expect(popup.locator("[data-card=winner]")).to_contain_text(title)
        assert popup.locator("main img").count() == 0

    ifood.add_to_bag(page, title)
    with extension.popup(page) as popup:
        expect(popup.locator("[data-card=total] h2")).to_have_text(MARKUP)
        popup.get_by_role("tab", name="History").click()
        expect(popup.get_by_role("button", name=f"Forget {MARKUP}")).to_be_visible()
        assert popup.locator("main img").count() == 0

    row = "<div class='row'><span></span><span>A calcular</span></div>"
    page.locator(".drawer .restaurant-cart-footer__info").evaluate(
        """(rows, [row, label]) => {
            rows.insertAdjacentHTML("beforeend", row);
            rows.lastChild.firstChild.textContent = label;
        }""",
        [row, "Taxa de embalagem <b>x</b>"],
    )
    extension.wait_for_badge(page, "“Taxa de embalagem <b>x</b>” has no amount yet")


def test_debug_mode_explains_a_reading_and_its_capture_reads_to_the_same_quote(extension, page, tmp_path):
    ifood.check_out(page, PRACA, "Açaí 700ml", note="Entregar para Fulano, 11 91234-5678")
    page.fill("[name=cpf]", "123.456.789-09")
    ifood.use_coupon(page)
    with extension.popup(page) as popup:
        expect(popup.locator("[data-card=debug]")).to_have_count(0)
    extension.settings().get_by_role("switch", name="Debug mode").check()
    wait_until(lambda: extension.snapshot(page)["explanation"], "debug mode")

    with extension.popup(page) as popup:
        debug = popup.locator("[data-card=debug]")
        expect(debug.locator("h3")).to_have_text(["Which snapshot", "Why this reading", "Where from"])
        for words in (
            "Observed at",
            "Read at",
            "Summary kept: R$ 27,98",
            "Summary dropped",
            "restaurant-cart-footer__total",
        ):
            expect(debug).to_contain_text(words)
        popup.get_by_role("button", name="Capture order DOM").click()
        expect(debug.get_by_role("status")).to_contain_text("before sharing")
        expect(debug.locator("pre")).to_contain_text("27,98")
        popup.get_by_label("Keep the items' names too").check()
        popup.get_by_role("button", name="Capture order DOM").click()
        expect(debug.locator("pre")).to_contain_text("Açaí 700ml")
        popup.get_by_label("Keep the items' names too").uncheck()
        popup.get_by_role("button", name="Capture order DOM").click()
        with popup.expect_download() as download:
            popup.get_by_role("button", name="Save the file").click()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
        scrolling = """() => [...document.querySelectorAll("html, body, main")]
            .filter((box) => box.matches("html") || getComputedStyle(box).overflowY !== "visible")
            .filter((box) => box.scrollHeight > box.clientHeight).length"""
        assert popup.evaluate(scrolling) == 1

    for personal in ("Fulano", "91234", "Rua do Exemplo", "01001-000"):
        assert personal in page.content()
        assert personal not in saved.read_text()
    assert "456.789" not in saved.read_text()
    (line,) = json_lines(extension.command("read", saved, "--no-record", "--json"))
    quote = extension.snapshot(page)["report"]["quote"]
    assert line["quote"] == quote | {"items": [quote["items"][0] | {"title": "Lorem A"}]}
    assert line["quote"]["total_cents"] == 2798

    ifood.place_order(page)
    with extension.popup(page) as popup:
        popup.get_by_role("button", name="Capture order DOM").click()
        expect(popup.locator("[data-card=debug]")).to_contain_text("nothing to save")
        expect(popup.get_by_role("button", name="Save the file")).to_have_count(0)


def test_the_bin_takes_two_separate_clicks_and_the_badge_forgets_too(extension, page):
    ifood.check_out(page, PONTO, "Copo de Açaí 700ml")
    extension.wait_for_badge(page, "R$ 28,99")
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "above the cheapest")

    with extension.popup(page) as popup:
        popup.get_by_role("tab", name="History").click()
        popup.get_by_role("button", name=f"Forget {PONTO.name}").dblclick()
        assert extension.totals() == [3298, 2899]
        popup.get_by_role("button", name="Forget", exact=True).click()
        expect(popup.locator("[data-card=observations] li")).to_have_count(1)
    extension.wait_for_badge(page, "May cost ≈ R$ 28,99 at Ponto")

    assert extension.ask_worker("FORGET_ALL")["ok"]
    assert extension.totals() == []
