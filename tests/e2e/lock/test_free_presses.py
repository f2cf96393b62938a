"""What is harmless reaches the page at once, and the owner hears nothing of it."""

import pytest

from support import tabs
from support.locked_shop import HEAD, THANKS, button, form

CONTROLS = """
<label>Endereço <input id=address oninput="post('/address')" onblur="post('/blur')"></label>
<select id=slot onchange="post('/slot')"><option>Agora<option>Depois</select>
<button id=more aria-label="Aumentar quantidade" onclick="post('/cart')">+</button>
<button id=login onclick="send('/me').then(() => post('/login'))">Entrar</button>
<form onsubmit="event.preventDefault(); post('/coupon')"><input id=coupon aria-label=Cupom>
<button>Aplicar</button></form>
<p id=words onclick="post('/close?PLACED')"></p>
"""
SENT = ("/address", "/blur", "/slot", "/cart", "/login", "/coupon")


def has_sent(shop, *paths):
    return shop.until(lambda: all(shop.shops.count(path) for path in paths), f"{paths}")


@pytest.mark.parametrize("by_script", [False, True])
def test_fields_quantities_logging_in_and_coupons_are_never_held(by_script, shop):
    shop.lock()
    shop.open(CONTROLS + button())
    shop.page.fill("#address", "Rua Um, 1")
    shop.page.select_option("#slot", "Depois")
    for control in ("more", "login"):
        shop.page.evaluate(f"{control}.click()") if by_script else shop.page.click(f"#{control}")
    shop.page.fill("#coupon", "DEZ")
    shop.page.press("#coupon", "Enter")
    has_sent(shop, *SENT)
    assert shop.guard.events.so_far() == ()


def test_a_free_press_is_waited_for_and_its_form_can_be_reloaded(shop):
    shop.serve("/checkout/cupom", "<h1>Finalize seu pedido</h1>")
    shop.lock()
    shop.open(form("/checkout/cupom", "<input name=cupom aria-label=Cupom>", "Aplicar cupom"))
    shop.page.click("#go")
    assert shop.page.url == shop.url("/checkout/cupom")
    tabs.arrived(shop.page).reload()
    assert (shop.shops.count("/checkout/cupom"), shop.guard.events.so_far()) == (2, ())


def test_a_list_may_submit_its_form_to_bring_the_total_up_to_date(shop):
    shop.lock()
    shop.open(form("/checkout?again", "<select id=slot onchange='f.submit()'><option>1<option>2</select>"))
    shop.page.select_option("#slot", "2")
    has_sent(shop, "again")
    assert shop.guard.events.so_far() == ()


def test_a_paragraph_is_swallowed_without_a_question(shop):
    markup = "<p id=words>Obrigado por escolher a nossa loja.</p><script>onclick = () => order()</script>"
    shop.open(markup)
    shop.page.click("#words")
    shop.until(lambda: shop.orders, "the unguarded order")
    shop.lock()
    shop.page.click("#words")
    assert (shop.page.evaluate("settled"), shop.guard.events.so_far()) == (1, ())


def test_away_from_a_checkout_everything_is_free_in_frames_and_for_scripts_too(shop):
    shop.shops.pages["/chat"] = HEAD + button("post('/chat-sent')", "Enviar")
    shop.lock()
    chat = f"<iframe src=http://chat.localhost:{shop.shops.port}/chat></iframe>"
    shop.open(f"<h1>Pizza</h1>{chat}<a id=menu href=/menu>Order now</a>", "/", "")
    shop.page.frame_locator("iframe").locator("#go").click()
    assert shop.page.evaluate("post('/search')") == 200
    has_sent(shop, "/chat-sent")
    shop.page.click("#menu")
    assert (shop.page.url, shop.guard.events.so_far()) == (shop.url("/menu"), ())


def test_a_confirmation_after_a_free_press_is_reported_and_pauses_the_guard_until_she_answers(shop):
    orders_on_apply = f"await order(); summary.outerHTML = `{THANKS}`"
    shop.lock()
    shop.open(button(orders_on_apply, "Aplicar cupom"))
    shop.page.click("#go")
    assert shop.next("unapproved_order")["receipt"]["order_number"] == "7001"
    [reported] = shop.until(lambda: shop.purchases, "the owner to be told")
    assert (reported["state"], reported["waits_because"]) == ("unknown", ["unapproved_order"])

    shop.open(button(caption="Aplicar cupom"))
    shop.page.click("#go")
    assert (shop.word(), shop.orders) == ("paused", 1)

    shop.owner.resolve(reported["purchase_id"], paid=True)
    shop.until(lambda: not shop.guard.loop.state.is_paused, "the guard to go on")
    shop.open(button("post('/coupon')", "Aplicar cupom"))
    shop.page.click("#go")
    has_sent(shop, "/coupon")
