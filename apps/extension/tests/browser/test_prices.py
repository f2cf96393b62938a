"""A buyer's questions, in the real popup."""

from playwright.sync_api import expect

from support import ifood, saved_pages
from upay3food_demo.ifood.shops import PONTO, PRACA


def show(page, file):
    """A saved page, at the address that it was saved from."""
    html = file.read_text(encoding="utf-8")
    url = html.partition('href="')[2].partition('"')[0]
    page.route(url, lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
    page.goto(url)


def test_the_first_tabs_pix_and_order_are_its_own_though_another_checked_out_since(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    other = extension.context.new_page()
    ifood.check_out(other, PONTO, PONTO.dishes[0].title, quantity=3)
    extension.wait_for_badge(other, "Validated")
    page.bring_to_front()
    ifood.ask_to_confirm(page)
    extension.snapshot(page)
    assert extension.snapshot(other)["report"]["recorded"]

    page.bring_to_front()
    ifood.place_order(page)
    extension.wait_for_badge(page, "The Pix amount matches")
    ifood.pay_pix(page)
    extension.snapshot(page)
    assert [cart["total_cents"] for cart in extension.history() if cart["ordered_at"]] == [3298]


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
    prices = {"Pizza grande": saved_pages.reduced(5190, 6490), "Coca 2L": 1200}
    show(page, saved_pages.menu(tmp_path, "Forno", prices, above=f"<div id=t>{saved_pages.terms()}</div>"))
    extension.snapshot(page)
    page.evaluate("document.getElementById('t').style.visibility = 'hidden'")

    with extension.popup(page) as popup:
        expect(popup.locator(".lead")).to_contain_text("Delivery R$ 4,99")
        expect(popup.locator("[data-card=item-price]")).to_contain_text("You saw it at R$ 49,90")
        expect(popup.locator("[data-card=item-price] circle")).to_have_count(2)
        popup.click("#tab-best")
        popup.fill("#wanted", "pizza grande e coca 2L")
        popup.press("#wanted", "Enter")
        expect(popup.locator("[data-card=winner] .total")).to_have_text("≈ R$ 68,89")
        expect(popup.locator("[data-card=winner]")).to_contain_text("35–45 min")
