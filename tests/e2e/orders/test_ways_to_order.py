"""Every way of ordering in real Chromium, judged by what the shop received."""

import time
from types import SimpleNamespace

import pytest
from upay3food_domain.paying.core import watching
from upay3food_domain.paying.orders.presses import Presses

from support.pauses import outcomes, word_of, words
from support.waiting import wait_until
from support.ways_to_order import (
    BY_THE_BUTTON,
    PLATFORMS,
    RAISE_THE_TOTAL,
    SUMMARY,
    answer,
    button,
    counting_shop,
    dying_shop,
)
from upay3food_cdp.connection import Connection
from upay3food_cdp.interception import gestures
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.web.requests import ShopAnswer

WAYS = {name: (row.markup(), row.number) for name, row in PLATFORMS.items()}
WAYS |= {name: (markup, "7001") for name, markup in BY_THE_BUTTON.items()}
CONTROLS = """
<input id=address value="Rua Um" oninput="post('/address')"><button id=more onclick="post('/cart')">+</button>
<button id=login onclick="post('/login').then(() => send('/me'))">Entrar</button>
<form onsubmit="event.preventDefault(); post('/coupon')"><input id=coupon><button>Aplicar</form>
"""
CHECKOUT_AGAIN = f"<!doctype html><meta charset=utf-8>{SUMMARY}{BY_THE_BUTTON['a form']}{CONTROLS}"


@pytest.fixture(scope="module")
def running_shop():
    with counting_shop() as shop:
        yield shop


@pytest.fixture
def shop(running_shop):
    for seen in (running_shop.orders, running_shop.others, running_shop.answers):
        seen.clear()
    return running_shop


@pytest.fixture
def clock(monkeypatch):
    """A control has only a moment for its requests, so here that moment passes when the test says."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(gestures, "time", clock)
    return clock


def order(page, url):
    page.goto(url)
    page.evaluate("Promise.resolve(window.ready).then(() => 0)")
    if page.locator("iframe").count():
        page.frame_locator("iframe").locator("button").click()
    elif page.locator("#enter").count():
        page.press("#enter", "Enter", no_wait_after=True)
    else:
        page.click("#go", no_wait_after=True)
    if "id%3Dthen" in url:
        page.click("#then")


def until(page, condition, what):
    """Playwright starts a new tab, and hears the console, only while it is being called."""
    return wait_until(lambda: page.wait_for_timeout(1) or condition(), what)


@pytest.mark.parametrize("way", WAYS)
def test_an_order_is_stopped_over_the_limit_and_goes_once_within_it(way, page, shop, approve, monkeypatch):
    markup, number = WAYS[way]
    monkeypatch.setitem(watching._LOOKS, Said.UNCLEAR, 600)
    monkeypatch.setitem(watching._LOOKS, Said.ACCEPTED, 1)
    requests = 2 if way in ("seconds later", "a path shared with every action") else 1

    def outcome_of_ordering(gate, count):
        order(page, shop.url(markup))
        until(page, lambda: len(outcomes(gate)) >= count, "the outcome")
        return outcomes(gate)[-1]

    order(page, shop.url(markup))
    until(page, lambda: shop.orders, "the unguarded order")
    if way in ("a form", "a link", "Enter in a field"):
        page.wait_for_url("**/order")

    assert word_of(outcome_of_ordering(approve("32,97"), requests)) == "total_changed"
    assert len(shop.orders) == 1

    receipt = outcome_of_ordering(gate := approve("32,98"), 1).receipt
    assert (receipt.verdict, receipt.order_number, receipt.approved_total.cents) == ("accepted", number, 3298)
    assert word_of(outcome_of_ordering(gate, 1 + requests)) == "already_ordered"
    assert len(shop.orders) == 2


@pytest.mark.parametrize("way", ["a GET", "seconds later", "vtex"])
def test_a_double_click_orders_twice_unguarded_and_once_guarded(way, page, shop, approve):
    page.goto(shop.url(WAYS[way][0]))
    page.dblclick("#go")
    wait_until(lambda: len(shop.orders) == 2, "both unguarded orders")

    gate = approve("50")
    page.reload()
    page.dblclick("#go")
    page.wait_for_function(f"settled === {4 if way == 'seconds later' else 2}")
    wait_until(lambda: "already_ordered" in words(gate), "the refusal")
    assert len(shop.orders) == 3


@pytest.fixture
def late_gestures(monkeypatch):
    """A gesture comes as late as the browser may bring it: just ahead of its page's next answer."""
    on_their_way, note, resolve = [], Presses.note, Connection._resolve

    def bring_them_first(connection, message):
        while on_their_way and "sessionId" in message:
            note(*on_their_way.pop(0), time.monotonic())
        resolve(connection, message)

    monkeypatch.setattr(Presses, "note", lambda presses, gesture, _: on_their_way.append((presses, gesture)))
    monkeypatch.setattr(Connection, "_resolve", bring_them_first)
    monkeypatch.setattr(gestures, "_ECHO_SECONDS", 60)


@pytest.mark.parametrize(
    "way", ["Enter on the button", "a beacon", "a button in another site's frame", "a service worker"]
)
def test_an_order_that_overtakes_its_gesture_is_stopped(way, page, shop, approve, late_gestures):
    gate = approve("10")
    order(page, shop.url(WAYS[way][0]))
    assert (words(gate, 1), shop.orders) == (["total_changed"], [])


def test_it_would_pass_if_its_page_were_not_asked_first(page, shop, approve, late_gestures, monkeypatch):
    suspect = gestures.Suspect
    monkeypatch.setattr(gestures, "Suspect", lambda *facts: suspect(*facts[:-1], echoes=[]))
    gate = approve("10")
    order(page, shop.url(WAYS["Enter on the button"][0]))
    wait_until(lambda: shop.orders, "the order")
    assert words(gate) == []


def test_a_page_that_cannot_be_asked_is_not_kept_waiting(page, shop, approve):
    approve("10")
    page.goto(shop.url(""))
    asking = "const r = new XMLHttpRequest(); r.open('POST', '/cart', false); r.send(); r.status"
    assert (page.evaluate(asking), shop.others) == (200, ["/cart"])


def test_a_second_click_that_finds_another_caption_orders_nothing_more(page, shop, approve):
    gate = approve("50")
    shop.answers.append(answer(200, {}))
    page.goto(shop.url(button("go.textContent = 'Enviando…'; post('/order')")))
    page.dblclick("#go")
    page.wait_for_function("settled === 2")
    assert len(shop.orders) == 1
    wait_until(lambda: "already_ordered" in words(gate), "the refusal")


def test_the_button_is_known_however_it_is_built(page, shop, approve):
    builds = {
        "a web component": """<x-button id=go><template shadowrootmode=open><button><slot></slot></button>
            </template>Fazer pedido</x-button>""",
        "an icon font": "<button id=go><span class=material-icons>lock</span> Fazer pedido</button>",
        "the amount first": "<button id=go><b>R$ 32,98</b> <span>Fazer pedido</span></button>",
        "a bar": "<div style=cursor:pointer><span>Fazer pedido</span> <span id=go>R$ 32,98</span></div>",
        "no order button": "<button id=go><b>Pagar</b> na entrega</button>",
        "a tab": "<button id=go role=tab>Pagar com Pix</button>",
        "a choice": "<div role=radio><span id=go>Pagar com Pix</span></div>",
        "a button in a choice": "<div role=radio>Pix <button id=go>Pagar com Pix</button></div>",
    }
    approve("10")
    went = []
    for name, markup in builds.items():
        page.goto(shop.url(f"{markup}<script>onclick = () => window.sent = post('/order')</script>"))
        page.click("#go")
        went += [name] if page.evaluate("sent") == 200 else []
    assert went == ["no order button", "a tab", "a choice"]


def test_trying_again_is_the_order_even_after_another_control(page, shop, approve, clock):
    gate = approve("10")
    again = """<button id=again hidden onclick="post('/order')">Tentar novamente</button>"""
    page.goto(shop.url(button("await post('/order'); again.hidden = false") + again + CONTROLS))
    page.click("#go")
    page.wait_for_selector("#again")
    page.fill("#address", "Rua Um, 1")
    page.click("#again")
    page.wait_for_function("settled === 3")
    assert (shop.orders, shop.others, words(gate, 2)) == ([], ["/address"], ["total_changed"] * 2)


@pytest.mark.parametrize(
    ("taken_by", "refused_by"), [("api.shop", "shop"), ("platform", "tracker"), ("platform", "shop")]
)
def test_a_refusal_of_another_request_does_not_free_the_approval(taken_by, refused_by, page, shop, approve):
    gate = approve("50")
    shop.answers += [answer(200, {}), answer(403, {})]
    first, second = (f"post('http://{host}.localhost:{shop.port}/order')" for host in (taken_by, refused_by))
    order(page, shop.url(button(f"await {first}; {second}")))
    assert words(gate, 1) == ["ordered"]


def test_a_shop_that_dies_with_the_order_leaves_a_doubt(page, approve):
    """Chromium sends the request again on a new connection, and reports only that this one was refused."""
    gate = approve("50")
    with dying_shop(button("post('/order')")) as (url, orders):
        order(page, url)
        assert (words(gate, 1), gate.order_sent, orders[0]) == (["unknown"], "maybe", "/order")


@pytest.mark.parametrize("pressed", ["never", "refused", "ordered"])
def test_logging_in_the_address_the_cart_and_coupons_are_never_held(pressed, page, shop, approve, clock):
    gate = approve("50" if pressed == "ordered" else "10")
    page.goto(shop.url(BY_THE_BUTTON["a GET"] + CONTROLS))
    if pressed != "never":
        page.click("#go")
        outcomes(gate, 1)
    before = gate.events.so_far()

    page.fill("#address", "Rua Um, 1")
    page.click("#more")
    page.click("#login")
    page.fill("#coupon", "DEZ")
    page.press("#coupon", "Enter")
    wait_until(lambda: len(shop.others) == 5, "every request")
    page.goto(shop.url("", path="/menu"))

    assert (set(shop.others), gate.events.so_far()) == (
        {"/address", "/cart", "/login", "/me", "/coupon"},
        before,
    )


def test_a_poll_and_the_agents_own_navigation_are_not_the_order(page, shop, approve):
    gate = approve("10")
    page.goto(shop.url(button("")))
    page.evaluate("send('/poll')")
    page.click("#go")
    assert page.evaluate("Promise.all([send('/poll'), send('/new')])") == [200, "failed"]
    page.reload()
    assert words(gate, 1) == ["total_changed"]


def test_a_click_elsewhere_does_not_let_a_late_order_past(page, shop, approve, clock):
    gate = approve("10")
    page.goto(shop.url(button("") + CONTROLS))
    page.click("#go")
    page.click("#more")
    wait_until(lambda: shop.others, "the cart's request")
    clock.now += 0.6
    assert page.evaluate("post('/order')") == "failed"
    assert (words(gate, 1), shop.orders) == (["total_changed"], [])


def test_a_fee_that_comes_between_two_requests_of_one_press_stops_the_second(page, shop, approve):
    gate = approve("50")
    order(page, shop.url(button(f"await post('/check'); {RAISE_THE_TOTAL}; post('/order')")))
    wait_until(lambda: "total_changed" in words(gate), "the refusal")
    assert (shop.others, shop.orders) == (["/check"], [])


@pytest.mark.parametrize(
    ("way", "rejection"),
    [
        ("another host", answer(402, {})),
        ("a GET", answer(200, {"success": False})),
        (
            "a form",
            ShopAnswer(
                200,
                body=CHECKOUT_AGAIN.encode(),
            ),
        ),
        ("woocommerce-classic", PLATFORMS["woocommerce-classic"].rejected),
    ],
)
def test_a_rejected_order_can_be_corrected_and_sent_again(way, rejection, page, shop, approve):
    gate = approve("50")
    shop.answers.append(rejection)
    order(page, shop.url(WAYS[way][0] + CONTROLS))
    assert (words(gate, 1), gate.order_sent) == (["order_rejected"], "no")
    page.fill("#address", "Rua Dois, 2")
    page.click("#go")
    assert (words(gate, 2)[1], len(shop.orders), gate.order_sent) == ("ordered", 2, "yes")


def test_a_form_that_leads_to_a_review_step_does_not_use_up_the_approval(page, shop, approve):
    gate, review = approve("50"), shop.url(BY_THE_BUTTON["a form"], path="/review")
    order(page, shop.url(f"<form method=post action='{review}'><button id=go>Pagar</button></form>"))
    page.wait_for_url("**/review?*")
    page.click("#go")
    assert (words(gate, 1), len(shop.orders)) == (["ordered"], 1)


@pytest.mark.parametrize(
    ("said", "first", "second"), [(500, "unknown", "unknown"), (200, "ordered", "already_ordered")]
)
def test_an_order_with_no_clear_answer_is_not_sent_again(said, first, second, page, shop, approve):
    shop.answers.append(answer(said, {}))
    for expected in (first, second):
        gate = approve("50")
        order(page, shop.url(BY_THE_BUTTON["another host"]))
        assert words(gate, 1) == [expected]
    assert len(shop.orders) == 1


def test_a_reload_does_not_send_the_form_again_even_after_a_restart(page, shop, approve):
    order(page, shop.url(BY_THE_BUTTON["a form"]))
    page.wait_for_url("**/order")
    page.reload()
    assert len(shop.orders) == 2

    gate = approve("50")
    order(page, shop.url(BY_THE_BUTTON["a form"]))
    assert words(gate, 1) == ["ordered"]
    gate = approve("50")
    page.context.new_cdp_session(page).send("Page.reload")
    assert (words(gate, 1), len(shop.orders)) == (["already_ordered"], 3)


def test_an_amount_in_the_request_must_be_the_pages(page, shop, approve):
    gate = approve("100")
    order(page, shop.url(f"{PLATFORMS['vtex'].markup()}<script>{RAISE_THE_TOTAL}</script>"))
    [failure] = outcomes(gate, 1)
    assert (failure.reason, failure.cause, shop.orders) == (
        "total_changed",
        "the request itself carries R$ 32,98",
        [],
    )


@pytest.mark.parametrize(
    ("way", "options", "reason"),
    [
        ("a GET", {"merchant": "other.example"}, "merchant_mismatch"),
        ("a form", {}, "total_changed"),
    ],
)
def test_a_refusal_keeps_the_page_and_leaves_one_line_in_its_console(
    way, options, reason, page, shop, approve
):
    lines = []
    page.on("console", lambda message: "upay3food" in message.text and lines.append(message.text))
    approve("31,50", **options)
    order(page, url := shop.url(BY_THE_BUTTON[way]))
    [line] = until(page, lambda: lines, "the line")
    assert line.startswith(f"upay3food stopped this order ({reason}).")
    assert ("31,50" in line, page.url, page.inner_text("#total")) == (False, url, "R$ 32,98")
