"""An approval covers what the owner saw, and no more."""

import contextlib

import pytest
from playwright.sync_api import Error

from support import tabs
from support.locked_shop import RAISE_THE_TOTAL, button, form
from upay3food_cdp.lock.host import LockHost

ADDRESSES = """<h2>Entregar em</h2><label><input type=radio name=a checked> Rua Um, 10, Centro</label>
<label><input id=other type=radio name=a> Avenida Dois, 990, Lapa</label>"""
CARDS = """<h2>Pagamento</h2><label><input type=radio name=c checked> Visa final 1881</label>
<label><input id=other type=radio name=c> Amex final 0005</label>"""
TRIAL = "<label><input id=other type=checkbox> Clube: 30 dias grátis, depois R$ 9,90 por mês</label>"
SALE = "<label><input id=other type=checkbox> Li e aceito os termos de uso</label>"


def approve_and_change(shop, markup):
    shop.lock(timeout=0.1)
    shop.open(markup)
    shop.page.click("#go")
    asked = shop.next("approval_needed")["purchase_id"]
    assert shop.word() == "not_approved"
    shop.owner.approve(asked)
    shop.page.check("#other")


@pytest.mark.parametrize(
    ("markup", "term", "shown"),
    [(ADDRESSES, "deliver_to", "Avenida Dois"), (CARDS, "pay_with", "Amex"), (TRIAL, "recurring", "9,90")],
    ids=["address", "card", "trial"],
)
def test_a_term_that_changes_is_a_new_question(markup, term, shown, shop):
    approve_and_change(shop, markup + button())
    shop.page.click("#go")
    assert (shop.word(), shop.orders) == ("not_approved", 0)
    assert shown in shop.purchases[0]["terms"][term]


def test_a_form_that_a_script_submits_is_held_to_the_terms_too(shop):
    approve_and_change(shop, form(fields=ADDRESSES))
    shop.page.evaluate("f.submit()")
    assert (shop.word(), shop.orders, len(shop.purchases)) == ("not_approved", 0, 2)


def test_accepting_the_terms_of_sale_is_no_change(shop):
    approve_and_change(shop, SALE + button())
    shop.page.click("#go")
    assert (shop.word(), shop.orders) == ("ordered", 1)


def test_a_page_that_changes_while_the_owner_thinks_gets_no_press(shop):
    shop.lock()
    shop.open(button())
    shop.page.click("#go")
    asked = shop.next("approval_needed")["purchase_id"]
    shop.page.evaluate(RAISE_THE_TOTAL)
    shop.owner.approve(asked)
    assert (shop.word(), shop.orders) == ("total_changed", 0)


def test_a_page_is_stale_once_another_tab_of_its_shop_has_been_used(shop):
    shop.serve(
        "/produto/1", "<h1>Whey</h1><p>R$ 199,00</p>" + button("post('/cart')", "Adicionar ao carrinho")
    )
    shop.lock()
    shop.open(button())
    other = shop.page.context.new_page()
    other.goto(shop.url("/produto/1"))
    other.click("#go")
    tabs.close(other)
    shop.page.click("#go")
    assert (shop.word(), shop.purchases) == ("page_stale", [])
    shop.page.reload()
    shop.page.click("#go")
    shop.approve()
    assert (shop.word(), shop.orders) == ("ordered", 1)


def test_a_total_that_cannot_be_read_is_the_owners_to_read_from_the_whole_page(shop):
    shop.lock()
    shop.open("<p>Jumla ya malipo: 290,00 TL</p><div style='height: 3000px'></div>" + button(), summary="")
    shop.page.click("#go")
    shop.approve("300 TRY")
    ordered = shop.next()
    assert (ordered["event"], ordered["receipt"]["total_differs"], shop.orders) == ("ordered", None, 1)
    assert (shop.purchases[0]["amounts"], shop.purchases[0]["total_cents"]) == (["290,00 TL"], 30000)


def test_a_page_that_comes_back_from_before_the_cart_changed_is_stale(shop):
    shop.serve(
        "/produto/1", "<h1>Whey</h1><p>R$ 199,00</p>" + button("post('/cart')", "Adicionar ao carrinho")
    )
    shop.lock()
    shop.open(button())
    shop.page.goto(shop.url("/produto/1"))
    shop.page.click("#go")
    shop.page.go_back()
    shop.page.click("#go")
    assert (shop.word(), shop.purchases) == ("page_stale", [])


def test_a_press_waits_for_a_change_of_the_cart_that_is_under_way(shop):
    more = f"""<button id=more aria-label="Aumentar quantidade"
        onclick="post('/cart?held').then(() => {RAISE_THE_TOTAL})">+</button>"""
    shop.lock()
    shop.open(more + button())
    shop.page.click("#more")
    shop.page.click("#go")
    shop.next("paused")
    shop.shops.answering.set()
    assert shop.next("approval_needed")["total_cents"] == 9298


def test_an_address_that_is_typed_after_the_approval_counts_though_its_fields_have_gone(shop):
    editor = """<button id=edit onclick="box.hidden = false">Alterar endereço</button><div id=box hidden>
        <label>Rua <input id=street name=street></label><label>CEP <input id=zip name=zip></label>
        <button id=save onclick="box.hidden = true">Salvar endereço</button></div>"""
    shop.lock(timeout=0.1)
    shop.open(editor + button())
    shop.page.click("#go")
    asked = shop.next("approval_needed")["purchase_id"]
    assert shop.word() == "not_approved"
    shop.owner.approve(asked)
    shop.page.click("#edit")
    shop.page.fill("#street", "Avenida Dois, 990")
    shop.page.fill("#zip", "01001-000")
    shop.page.click("#save")
    shop.page.click("#go")
    assert (shop.word(), shop.orders, len(shop.purchases)) == ("not_approved", 0, 2)


@pytest.mark.parametrize("answers", [True, False])
def test_a_page_whose_terms_cannot_be_seen_gets_no_press(answers, shop, monkeypatch):
    approve_and_change(shop, SALE + button())
    if not answers:
        call = LockHost.call
        monkeypatch.setattr(
            LockHost,
            "call",
            lambda lock, frame, text, **how: call(lock, frame, text.replace("survey", "gone"), **how),
        )
    shop.page.click("#go")
    assert (shop.word(), shop.orders) == (("ordered", 1) if answers else ("page_unreadable", 0))


@pytest.mark.parametrize(("count", "word", "orders"), [("1", "ordered", 1), ("5", "approval_needed", 0)])
def test_a_later_step_cannot_raise_the_quantity(count, word, orders, shop):
    dialog = """<dialog id=ask><label>Quantidade <input id=count type=number value=1></label>
        <button id=yes onclick=order()>Confirmar</button></dialog>"""
    shop.lock()
    shop.open(dialog + button("ask.showModal()"))
    shop.page.click("#go")
    shop.approve()
    shop.page.fill("#count", count)
    shop.page.click("#yes")
    assert (shop.next("ordered", "approval_needed")["event"], shop.orders) == (word, orders)


ORDER_ADDRESS = "/index.php?route=extension/payment/cod/confirm&PLACED"
FREE_LINK = f"""<button id=free onclick="location = '{ORDER_ADDRESS}'">Aplicar cupom</button>"""


@pytest.mark.parametrize("how", ["the agent goes there", "a free press goes there"])
@pytest.mark.parametrize(("change", "outcome"), [(ADDRESSES, ("not_approved", 0)), (SALE, ("ordered", 1))])
def test_a_navigation_to_a_platforms_order_address_is_held_to_the_terms(how, change, outcome, shop):
    approve_and_change(shop, change + FREE_LINK + button())
    with contextlib.suppress(Error):
        if how == "the agent goes there":
            shop.page.goto(shop.url(ORDER_ADDRESS))
        else:
            shop.page.click("#free")
    assert (shop.word(), shop.orders) == outcome
