"""Each page of the practice shop, captured in Chromium and read by the rules."""

import pytest

from support import ifood
from support.capturing import browser_context
from support.chromium import running_chromium
from upay3food_demo.ifood.shops import PONTO, PRACA, SHOPS
from upay3food_domain.prices.pix_code import decode_pix
from upay3food_domain.reading.page_reading import PageContext
from upay3food_domain.reading.reader import read_page
from upay3food_html import capture_script, parse_capture


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    with (
        ifood.serving_ifood() as site,
        running_chromium(profile, *site.flags, "--window-size=1280,860", mappings=site.mappings) as chromium,
        browser_context(chromium) as context,
    ):
        context.add_init_script(capture_script())
        yield context


@pytest.fixture
def tab(context):
    with context.new_page() as tab:
        yield tab


def capture(tab):
    return tab.evaluate("upay3foodCapture.inSlices()")


def read(tab):
    return read_page(parse_capture(capture(tab)))


def valid_total(tab):
    verdict = read(tab).quote
    assert verdict.valid, verdict.reasons
    return verdict.total.cents


def test_every_step_of_an_order_is_detected_without_a_page_load(tab):
    ifood.search(tab, "açaí")
    tab.evaluate("window.sameDocument = true")
    contexts = [read(tab).context]
    for step, *arguments in [
        (ifood.open_shop, PRACA),
        (ifood.open_dish, "Açaí 700ml"),
        (ifood.add_to_bag,),
        (ifood.go_to_checkout,),
        (ifood.place_order,),
        (ifood.pay_pix,),
    ]:
        step(tab, *arguments)
        contexts.append(read(tab).context)
    assert [context.name for context in contexts] == [
        "SEARCH_RESULTS",
        "RESTAURANT",
        "PRODUCT",
        "CART",
        "CHECKOUT",
        "PIX_PAYMENT",
        "ORDER_CONFIRMATION",
    ]
    assert tab.evaluate("window.sameDocument")


@pytest.mark.parametrize("shop", SHOPS, ids=lambda shop: shop.plain_name)
def test_a_menu_is_read_as_the_shop_lists_it(tab, shop):
    ifood.open_shop(tab, shop)
    reading = read(tab)
    assert (reading.merchant.id, reading.merchant.name) == (shop.id, shop.name)
    assert reading.menu.delivery_fee_cents == shop.delivery_fee_cents
    assert reading.menu.minimum_order_cents == shop.minimum_order_cents

    def facts(item):
        return item.title, item.price_cents, item.original_price_cents, item.from_price, item.sold_out

    assert sorted(map(facts, reading.menu.items)) == sorted(map(facts, shop.dishes))


def test_the_bag_follows_its_quantities_and_leaves_the_note_and_address_behind(tab):
    ifood.open_shop(tab, PONTO)
    ifood.add_to_bag(tab, "Copo de Açaí 500ml", toppings=["Morango"], note="tocar no 45")
    assert valid_total(tab) == 2200 + 599
    ifood.change_quantity(tab, 2)
    assert valid_total(tab) == 6600 + 599
    ifood.go_to_checkout(tab)
    assert (valid_total(tab), read(tab).merchant.id) == (6600 + 599, PONTO.id)
    for personal in ("tocar no 45", "Rua do Exemplo", "Vila Modelo", "01001-000"):
        assert personal in tab.inner_text("main")
        assert personal not in capture(tab)


def test_a_drawer_hidden_only_by_a_stylesheet_is_rejected(tab):
    ifood.open_shop(tab, PRACA)
    ifood.add_to_bag(tab, "Açaí 700ml")
    ifood.close_bag(tab)
    assert "32,98" in tab.text_content(".drawer")
    assert (read(tab).context, read(tab).quote) == (PageContext.RESTAURANT, None)

    ifood.open_bag(tab)
    ifood.go_to_checkout(tab)
    ifood.use_coupon(tab)
    assert valid_total(tab) == 2798
    tab.add_style_tag(content=".drawer__content { transform: none; transition: none }")
    assert [reason.code for reason in read(tab).quote.reasons] == ["ambiguous_summary"]


def test_a_summary_below_the_fold_is_accepted_even_behind_a_dialog(tab):
    tab.set_viewport_size({"width": 480, "height": 520})
    ifood.check_out(tab, PRACA, "Açaí 700ml")
    assert tab.locator(".checkout__order").bounding_box()["y"] > 520
    assert valid_total(tab) == 3298
    ifood.ask_to_confirm(tab)
    assert (read(tab).context, valid_total(tab)) == (PageContext.CHECKOUT, 3298)


@pytest.mark.parametrize(("asked", "stated"), [(None, 3298), (4000, 4000), ("unstated", None)])
def test_the_pix_page_shows_a_well_formed_code(tab, asked, stated):
    ifood.check_out(tab, PRACA, "Açaí 700ml")
    ifood.place_order(tab, pix_cents=asked)
    code = decode_pix(read(tab).pix_code)
    assert (code.crc_ok, code.payee, code.amount_cents) == (True, "ACAI DA PRACA", stated)
