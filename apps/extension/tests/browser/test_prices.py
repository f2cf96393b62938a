"""A buyer's questions, in the real popup."""

import re

from playwright.sync_api import expect

from support import ifood, prices, saved_pages
from upay3food_demo.ifood.shops import PONTO, PRACA, TROPICAL


def show(page, file):
    """A saved page, at the address that it was saved from."""
    html = file.read_text(encoding="utf-8")
    url = html.partition('href="')[2].partition('"')[0]
    page.route(url, lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
    page.goto(url)


def test_two_tabs_at_one_shop_each_have_their_own_pix_and_order(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    other = extension.context.new_page()
    ifood.check_out(other, PRACA, "Açaí 300ml", quantity=3)
    extension.wait_for_badge(other, "Validated")
    page.bring_to_front()
    ifood.ask_to_confirm(page)
    extension.snapshot(page)
    assert extension.snapshot(other)["report"]["recorded"]

    page.bring_to_front()
    ifood.place_order(page)
    extension.wait_for_badge(page, "The Pix amount matches")
    ifood.pay_pix(page)
    assert extension.snapshot(page)["report"]["ordered"]["total_cents"] == 3298

    other.goto(f"{ifood.ORIGIN}/pedido/1002/acompanhar")
    extension.snapshot(other)
    assert sorted(cart["total_cents"] for cart in extension.history() if cart["ordered_at"]) == [3298, 5196]


def test_a_pix_that_authorizes_recurring_charges_is_warned_of_first(extension, page):
    code = prices.pix_code("32.98", recurring=True)
    html = {"body": f"<h1>Pix</h1><p>{code}</p>", "content_type": "text/html"}
    page.route("**/aguardando-pagamento/1", lambda route: route.fulfill(**html), times=1)
    page.goto(f"{ifood.ORIGIN}/pedidos/aguardando-pagamento/1")
    extension.wait_for_badge(page, "! This Pix authorizes recurring charges")


def test_a_past_order_counts_on_its_date_and_stays_forgotten(extension, page, tmp_path):
    show(page, saved_pages.past_order(tmp_path))
    with extension.popup(page) as popup:
        expect(popup.locator("#page")).to_contain_text("R$ 57,99 at Forno, on November 3, 2025")
        popup.click("#tab-history")
        expect(popup.locator("[data-card=spending]")).to_contain_text("DeliveryR$ 7,00ServiceR$ 0,99")
        popup.get_by_label("Forget Forno").click()
        popup.locator(".sure").press("Enter")
        expect(popup.locator("#history")).to_contain_text("Nothing recorded yet")
    with extension.popup(page) as popup:
        expect(popup.locator("#page")).to_contain_text("You forgot this order")
    assert extension.history() == []


def test_a_menu_answers_a_former_price_and_keeps_its_fee_when_scrolled(extension, page, tmp_path):
    extension.command("read", saved_pages.menu(tmp_path, "Forno", {"Pizza grande": 4990}))
    dishes = {"Pizza grande": saved_pages.reduced(5190, 6490), "Coca 2L": 1200}
    show(page, saved_pages.menu(tmp_path, "Forno", dishes, above=f"<div id=t>{saved_pages.terms()}</div>"))
    extension.snapshot(page)
    page.evaluate("document.getElementById('t').style.visibility = 'hidden'")

    with extension.popup(page) as popup:
        expect(popup.locator(".lead")).to_contain_text("Delivery R$ 4,99")
        expect(popup.locator("[data-card=item-price]")).to_contain_text("You saw it at R$ 49,90")
        expect(popup.locator("[data-card=item-price] circle")).to_have_count(2)
        popup.click("#tab-best")
        popup.fill("#wanted", "pizza grande com coca 2L")
        popup.press("#wanted", "Enter")
        expect(popup.locator("[data-card=winner] .total")).to_have_text("≈ R$ 68,89")
        expect(popup.locator("[data-card=winner]")).to_contain_text("35–45 min")


def test_the_badge_follows_other_tabs_and_names_no_false_best_buy(extension, page):
    ifood.check_out(page, PRACA, "Açaí 500ml")
    ifood.use_coupon(page)
    extension.wait_for_badge(page, "R$ 18,98")
    ifood.place_order(page)
    ifood.pay_pix(page)
    extension.snapshot(page)
    ifood.check_out(page, PRACA, "Açaí 500ml")
    extension.wait_for_badge(page, "Validated · R$ 23,98 Last time here: R$ 18,98 with a coupon")

    ifood.open_shop(other := extension.context.new_page(), TROPICAL)
    ifood.add_to_bag(other, "Açaí Tropical 500ml")
    extension.wait_for_badge(other, "It cannot be ordered · R$ 26,79 The items are R$ 2,10 under")
    assert extension.snapshot(page)["report"]["comparison"]["count"] == 0

    other.bring_to_front()
    ifood.check_out(other, PONTO, "Copo de Açaí 500ml", toppings=["Leite condensado", "Morango"])
    extension.wait_for_badge(page, "of the 2 you have seen · other toppings")
    other.evaluate("sessionStorage.clear()")
    ifood.check_out(other, PONTO, "Copo de Açaí 500ml")
    ifood.use_coupon(other)
    extension.wait_for_badge(page, "R$ 23,98 R$ 4,49 above the cheapest")


def test_a_target_is_named_in_the_popup_and_the_badge_tells_of_a_menu_that_meets_it(
    extension, page, tmp_path
):
    def shows(rate):
        goods = {"Frango aprox. 2,5kg": f"{rate}/kg", "Frango em pedaços 1kg": 1400}
        show(page, saved_pages.menu(tmp_path, "Feira", goods))

    shows("R$ 12,90")
    with extension.popup(page) as popup:
        expect(popup.locator("[data-card=ranking] li").first).to_contain_text("about R$ 32,25R$ 12,90")
        popup.click("#tab-best")
        popup.keyboard.type("frango por quilo até R$ 12\n")
        popup.get_by_role("button", name="Tell me").click()
        expect(popup.locator("[data-card=targets]")).to_contain_text("frango por quiloAt any shopR$ 12,00")
    assert extension.snapshot(page)["verdict"] is None
    shows("R$ 11,90")
    extension.wait_for_badge(page, "Target price met · R$ 11,90 per kilogram Frango aprox. 2,5kg")

    ifood.open_shop(page, PRACA)
    ifood.open_dish(page, "Açaí 500ml")
    with extension.popup(page) as popup:
        popup.get_by_label("Target price").fill("23")
        popup.get_by_role("button", name="Tell me").click()
        expect(popup.locator("[data-card=targets-met]")).to_contain_text("R$ 22,99target R$ 23,00")
        popup.click("#tab-best")
        popup.keyboard.type("frango em belem\n")
        expect(popup.locator("#offers")).to_contain_text(re.compile("Belém, PA.*São Paulo, SP"))
    extension.wait_for_badge(page, "Target price met · R$ 22,99 Açaí 500ml")
