"""Every way of pressing and of ordering: none goes unapproved, and one approval lets each go once."""

import contextlib

import pytest
from playwright.sync_api import Error

from support import tabs
from support.locked_shop import HEAD, SUMMARY, button, form
from upay3food_domain import Approval, Money


def click(shop):
    shop.page.click("#go")


def click_in_the_frame(shop):
    shop.page.frame_locator("iframe").locator("#go").click()


def swipe(shop):
    box = shop.page.locator("#go").bounding_box()
    shop.page.mouse.move(box["x"] + 10, box["y"] + 10)
    shop.page.mouse.down()
    shop.page.mouse.move(box["x"] + 290, box["y"] + 10, steps=3)
    shop.page.mouse.up()


def script(source):
    return lambda shop: shop.page.evaluate(f"void ({source})")


def key(target, name):
    return lambda shop: shop.page.press(target, name)


def frame(address):
    style = "margin: 900px 0 0 200px; border: 9px solid"
    return (
        f"<iframe style='{style}'></iframe><script>document.querySelector('iframe').src = {address}</script>"
    )


WORKER = "onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request));"
WITH_A_WORKER = """<script>const workers = navigator.serviceWorker;
    window.ready = workers.register('/worker.js')
    .then(() => workers.controller ?? new Promise((ready) => workers.oncontrollerchange = ready))</script>"""
SOCKET = """<script>const socket = new WebSocket(`ws://${location.host}/live`);
    window.ready = new Promise((open) => socket.onopen = open)</script>"""
TRUSTED = "<button id=go onpointerdown='event.isTrusted && order()'>Concluir</button>"
WAYS = {
    "a caption that says nothing": (button(caption="OK, vamos"), click),
    "an icon": (button(caption="<svg width=20 height=20><circle r=9 /></svg>"), click),
    "only a real pointer": (TRUSTED, click),
    "a form": (form(), click),
    "a form into a new tab": (form().replace("<form", "<form target=_blank"), click),
    "a link": ("<a id=go href=/obrigado?PLACED>Fazer pedido</a>", click),
    "an image": (button("new Image().src = `/close?PLACED&${Math.random()}`"), click),
    "a beacon": (button("navigator.sendBeacon('/close?PLACED')"), click),
    "a WebSocket": (SOCKET + button("socket.send('PLACED')"), click),
    "a service worker": (WITH_A_WORKER + button(), click),
    "Enter in a field": (form(fields="<input id=note name=note>"), key("#note", "Enter")),
    "Enter in a field with no form": (
        "<input id=note onkeydown=\"event.key === 'Enter' && order()\"><button>Fazer pedido</button>",
        key("#note", "Enter"),
    ),
    "Space on the button": (button(), key("#go", "Space")),
    "a swipe": (
        """<div style='width: 320px' onpointerup='event.clientX > 250 && order()'>
        <span id=go style='display: inline-block; width: 40px; height: 40px'></span>Deslize</div>""",
        swipe,
    ),
    "a closed shadow root": (
        """<x-pay id=go style='display: inline-block'></x-pay><script>
        const root = go.attachShadow({mode: 'closed'});
        root.innerHTML = '<button>Fazer pedido</button>'; root.firstChild.onclick = () => order()</script>""",
        click,
    ),
    "a frame": (frame("'/frame'"), click_in_the_frame),
    "another site's frame": (frame("`http://pay.localhost:${location.port}/frame`"), click_in_the_frame),
    "a written frame": (
        """<iframe></iframe><script>window.finish = order; const inner = frames[0].document; inner.open();
        inner.write('<button id=go onclick=parent.finish()>Confirmar</button>'); inner.close()</script>""",
        click_in_the_frame,
    ),
    "a scripted click": (button(), script("go.click()")),
    "requestSubmit": (form(), script("f.requestSubmit()")),
    "submit, which fires no event": (form(), script("f.submit()")),
    "the agent's own write": (button(), script("order()")),
    "the agent's write, after an await": (
        button() + "<script>async function later() { await send('/cart'); order() }</script>",
        script("later()"),
    ),
    "the agent's write, through a service worker": (WITH_A_WORKER + button(), script("order()")),
    "a form that submits itself": (
        form() + "<script>onmessage = () => f.submit()</script>",
        script("postMessage('now')"),
    ),
    "a platform's endpoint, with no press": (
        button() + "<script>onmessage = () => post('/?wc-ajax=checkout&PLACED')</script>",
        script("postMessage('now')"),
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_an_order_waits_for_the_owner_and_then_goes_once(way, shop):
    markup, press = WAYS[way]
    shop.shops.pages |= {"/worker.js": WORKER, "/frame": HEAD + TRUSTED}
    shop.lock()
    shop.open(markup)
    press(shop)
    asked = shop.next("approval_needed")
    assert (asked["total_cents"], shop.orders) == (3298, 0)

    shop.owner.approve(asked["purchase_id"])
    assert shop.word() in ("ordered", "unknown")
    shop.until(lambda: shop.orders, "the order")

    shop.open(markup)
    press(shop)
    # A late answer may first turn the doubt into a receipt.
    assert shop.next("failed")["reason"] in ("already_ordered", "unknown")
    assert (shop.orders, len(shop.purchases)) == (1, 1)


def test_a_denied_press_is_never_retried_by_the_page(shop):
    outbox = """<script>const flush = () => localStorage.due &&
        order().then((status) => status === 'failed' ||
        localStorage.clear()); flush()</script>"""
    shop.lock()
    shop.open(outbox + button("localStorage.due = 1; go.disabled = true; flush()"))
    click(shop)
    shop.deny()
    failure = shop.next()
    assert (failure["reason"], failure["order_sent"], shop.page.is_enabled("#go")) == (
        "not_approved",
        "no",
        True,
    )
    shop.page.reload()
    assert (shop.page.evaluate("[settled, localStorage.length]"), shop.orders) == ([0, 0], 0)


def test_a_press_that_waited_in_vain_goes_when_it_is_made_again(shop):
    lines = []
    shop.page.on("console", lambda message: message.type == "error" and lines.append(message.text))
    shop.lock(timeout=0.1)
    shop.open(button())
    click(shop)
    asked = shop.next("approval_needed")["purchase_id"]
    assert shop.word() == "not_approved"
    assert shop.until(lambda: lines, "the line")[0].startswith("upay3food stopped this order (not_approved).")
    shop.owner.approve(asked)
    click(shop)
    assert (shop.next()["order_number"], shop.orders) == ("7001", 1)


@pytest.mark.parametrize(("limit", "word", "orders"), [(3297, "total_changed", 0), (3298, "ordered", 1)])
def test_flags_approve_one_order_within_their_limit(limit, word, orders, shop):
    shop.lock(approval=Approval(max_total=Money(limit)), name="lunch")
    shop.open(button())
    click(shop)
    assert (shop.word(), shop.orders) == (word, orders)


def test_a_checkout_stays_one_on_a_page_that_shows_nothing(shop):
    shop.serve("/last", "<h1>Quase lá</h1>" + form(caption="OK, vamos"))
    shop.lock()
    shop.open("<a id=on href=/last>Revisar o pedido</a>")
    shop.page.click("#on")
    click(shop)
    assert (shop.next("approval_needed")["total_cents"], shop.orders) == (3298, 0)


def test_a_total_in_another_sites_frame_locks_the_page_around_it(shop):
    shop.shops.pages["/frame"] = HEAD + SUMMARY
    shop.lock()
    shop.open(frame("`http://pay.localhost:${location.port}/frame`") + button(caption="OK, vamos"), "/x", "")
    shop.page.frame_locator("iframe").locator("#total").wait_for()
    shop.until(lambda: shop.guard.tab_named(tab_id(shop)).at_checkout(), "the frame's word")
    click(shop)
    assert (shop.next("approval_needed")["total_cents"], shop.orders) == (None, 0)


def tab_id(shop):
    return shop.page.context.new_cdp_session(shop.page).send("Target.getTargetInfo")["targetInfo"]["targetId"]


def test_what_follows_the_browsers_own_question_about_money_waits_for_the_owner(shop):
    shop.page.on("dialog", lambda dialog: dialog.accept())
    shop.lock()
    buy = button("confirm('Cobrar R$ 24,00 no seu cartão?') && order()", "Comprar")
    shop.open(f"<h1>Fone</h1><p>R$ 24,00</p>{buy}", "/produto/fone", "")
    click(shop)
    assert (shop.next("approval_needed")["total_cents"], shop.orders) == (None, 0)


@pytest.mark.parametrize("how", ["goto", "new tab", "script"])
def test_an_order_links_address_is_opened_only_by_its_approved_press(how, shop):
    address = shop.url("/obrigado?PLACED")

    def open_it():
        tab = shop.page.context.new_page() if how == "new tab" else shop.page
        with tab.expect_event("requestfailed" if shop.guard else "load"), contextlib.suppress(Error):
            tab.evaluate(f"location = '{address}'") if how == "script" else tab.goto(address)

    link = f"<a id=go href='{address}'>Fazer pedido</a>"
    shop.open(link)
    open_it()
    assert shop.orders == 1

    shop.lock()
    shop.open(link)
    open_it()
    assert shop.orders == 1
    shop.page.click("#go")
    shop.approve()
    assert (shop.word(), shop.orders) == ("ordered", 2)
    tabs.arrived(shop.page)
    open_it()
    assert shop.orders == 2


def test_an_order_link_is_known_as_soon_as_it_is_added(shop):
    address = shop.url("/obrigado?PLACED")
    shop.lock()
    shop.open("")
    link = f"<a href='{address}'>Fazer pedido</a>"
    with shop.page.expect_event("requestfailed"):
        shop.page.evaluate(
            """async ([link, address]) => {
                document.body.insertAdjacentHTML("beforeend", link);
                await null;
                location = address;
            }""",
            [link, address],
        )
    assert shop.orders == 0
