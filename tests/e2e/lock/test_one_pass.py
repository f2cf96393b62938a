"""One approval is one pass forward through one checkout."""

import pytest

from support import tabs
from support.locked_shop import RAISE_THE_TOTAL, SUMMARY, THANKS, button, form

CONFIRM = f"summary.outerHTML = `{THANKS}`"


def approved_press(shop, markup):
    shop.lock()
    shop.open(markup)
    shop.page.click("#go")
    return shop.approve()


def test_a_double_click_orders_twice_unguarded_and_once_guarded(shop):
    shop.open(button())
    shop.page.dblclick("#go")
    shop.until(lambda: shop.orders == 2, "both unguarded orders")
    shop.lock(timeout=0.1)
    shop.page.click("#go")
    shop.approve()
    assert shop.word() in ("not_approved", "ordered")
    shop.page.dblclick("#go")
    shop.until(lambda: shop.purchases[0]["receipt"], "the receipt")
    shop.guard.finish()
    assert shop.orders == 3


def test_it_carries_through_a_dialog_that_repeats_the_caption(shop):
    dialog = f"""<dialog id=ask>
        <button id=yes onclick='order(); ask.close(); {CONFIRM}'>Fazer pedido</button></dialog>"""
    approved_press(shop, dialog + button("ask.showModal()"))
    shop.page.click("#yes")
    assert (shop.next("ordered")["order_number"], shop.orders, len(shop.purchases)) == ("7001", 1, 1)


def test_it_carries_through_a_review_step_and_a_payment_page_on_another_origin(shop):
    shop.serve("/review", SUMMARY + form("/close?PLACED&then=//pay.localhost/pay", caption="Confirmar"))
    back = f"/paid?CHARGED&then=//{shop.name}.localhost/obrigado"
    shop.serve("/pay", "<h1>Pagamento</h1><p>Loja: R$ 32,98</p>" + form(back, caption="Pagar agora"))
    approved_press(shop, form("/review", caption="Pagar"))
    for page in ("review", "pay"):
        shop.page.wait_for_url(f"**/{page}")
        shop.page.click("#go")
    shop.until(lambda: (shop.purchases[0]["receipt"] or {}).get("order_number") == "7001", "the receipt")
    assert (shop.orders, shop.shops.count("CHARGED"), len(shop.purchases)) == (1, 1, 1)


@pytest.mark.parametrize("thanks", [THANKS, "<h1>Tudo certo</h1>"], ids=["confirmation", "unknown words"])
def test_an_upsell_is_a_new_question(thanks, shop):
    shop.serve("/fim", f"{thanks}<p>Leve também: Whey por R$ 199,00</p>{button(caption='Sim, eu quero')}")
    approved_press(shop, form("/fim?PLACED"))
    shop.page.wait_for_url("**/fim?*")
    shop.page.click("#go")
    assert (shop.next("approval_needed")["total_cents"], shop.orders) == (None, 1)


@pytest.mark.parametrize(
    ("markup", "again"),
    [
        (form("/checkout?PLACED"), "#go"),
        (
            button("order('&answer=' + JSON.stringify({success: true, order_id: 7, error: 'no e-mail'}))"),
            "#go",
        ),
        (button("await order(''); go.textContent = 'Enviado!'"), "#go"),
        (button("order('')") + "<button id=other onclick=order()>Pagar com Pix</button>", "#other"),
        (
            button("await order('&status=504'); other.hidden = false")
            + "<button id=other hidden onclick=order()>Tentar novamente</button>",
            "#other",
        ),
        (
            button(
                'post(\'/rest/V1/carts/mine/payment-information?PLACED&status=400&answer={"message":"x"}\')'
            ),
            "#go",
        ),
    ],
    ids=["form comes back", "success with an error", "renamed", "second button", "try again", "Magento"],
)
def test_a_press_that_may_have_ordered_is_the_last(markup, again, shop):
    approved_press(shop, markup)
    assert shop.word() in ("ordered", "unknown")
    shop.page.click(again)
    failure = shop.next()
    assert (failure["event"], failure["order_sent"] != "no", shop.orders) == ("failed", True, 1)


def test_a_write_that_ended_in_a_server_fault_is_not_sent_again_by_the_page(shop):
    retry = (
        "<script>onmessage = () => order('&status=504').then((status) => document.title = status)</script>"
    )
    approved_press(shop, retry + button("order('&status=504')") + "<input id=note>")
    assert shop.word() == "unknown"
    shop.page.fill("#note", "sem cebola")
    shop.page.evaluate("postMessage('again')")
    shop.page.wait_for_function("document.title")
    assert (shop.page.title(), shop.orders) == ("failed", 1)


@pytest.mark.parametrize(
    ("markup", "word"),
    [
        (
            """<form onsubmit="event.preventDefault(); order()"><label><input id=fix type=checkbox required>
            Aceito os termos</label><button id=go onclick="post('/events')">Fazer pedido</button></form>""",
            "order_rejected",
        ),
        (button("fix.checked ? order() : post('/close?status=422')"), "order_rejected"),
        (
            "<p id=said role=alert></p>"
            + button(
                "fix.checked ? order() : (await post('/check'), said.textContent = 'Pagamento recusado')"
            ),
            "order_rejected",
        ),
        (
            button("fix.checked ? order() : post('/wp-json/wc/store/v1/cart/update-customer')"),
            "order_not_sent",
        ),
        (button("fix.checked ? order() : alert('Aceite os termos')"), "order_rejected"),
    ],
    ids=["invalid field", "rejection", "error shown", "platform's endpoint not called", "alert"],
)
def test_a_press_that_placed_nothing_may_be_made_again(markup, word, shop):
    box = "" if "id=fix" in markup else "<label><input id=fix type=checkbox> Aceito os termos</label>"
    approved_press(shop, box + markup)
    failure = shop.next()
    assert (failure["reason"], failure["order_sent"], shop.orders) == (word, "no", 0)
    shop.page.check("#fix")
    shop.page.click("#go")
    assert (shop.word(), shop.orders, len(shop.purchases)) == ("ordered", 1, 1)


def test_a_button_that_says_please_wait_and_is_pressed_again_by_its_page_still_orders(shop):
    twice = """if (window.token) return order();
        go.textContent = 'Aguarde...'; window.token = await post('/token'); go.click()"""
    approved_press(shop, button(twice))
    assert (shop.word(), shop.orders, len(shop.purchases)) == ("ordered", 1, 1)


def test_a_fee_that_comes_with_the_press_goes_back_to_the_owner(shop):
    approved_press(shop, button(f"{RAISE_THE_TOTAL}; order()"))
    again = shop.next("approval_needed")
    assert (again["total_cents"], shop.orders) == (9298, 0)
    shop.owner.approve(again["purchase_id"])
    assert (shop.next()["receipt"]["approved_total_cents"], shop.orders) == (9298, 1)


def test_a_reload_does_not_send_the_form_again_even_after_a_restart(shop):
    shop.open(form())
    shop.page.click("#go")
    tabs.arrived(shop.page).reload()
    assert shop.orders == 2
    approved_press(shop, form())
    assert shop.word() == "ordered"
    tabs.arrived(shop.page)
    for _ in range(2):
        shop.page.context.new_cdp_session(shop.page).send("Page.reload")
        assert (shop.word(), shop.orders) == ("already_ordered", 3)
        shop.lock()
