"""Whole purchases, by a client that has only the printed configuration."""

import contextlib
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from mcp.types import ElicitResult
from playwright.sync_api import sync_playwright

from support.card_requests import CARD, NUMBER
from support.chromium import chromium_path
from support.launching import processes_naming
from support.mcp_client import connected, printed_server
from support.oscar.goods import GUEST
from support.own_relay import API_KEY, KEYS, OWNER_KEY, own_relay, scripted_processor
from support.owner_page import log_in, phone, press
from support.postgres import free_port
from support.practice_shop import was_pressed
from support.requirements import REPOSITORY, missing
from support.waiting import wait_until
from upay3food_demo import practice_checkout
from upay3food_domain.cards.number_forms import holds_number
from upay3food_mcp.browsing_rules import ALLOWED


def configured(folder, relay_url, port):
    if not shutil.which("npx"):
        missing("npx", "install Node.js")
    flags = ["--launch", "--headless", "--loopback-only", "--browser-arg=--disable-gpu", "--cdp-port", port]
    flags += ["--relay", relay_url] if relay_url else []
    env = {**KEYS, "CHROME_PATH": chromium_path(), "UPAY3FOOD_HOME": str(folder / "home")}
    server = printed_server(*flags, env=env)
    assert OWNER_KEY not in str(server)
    return server


def browsers_on(port):
    return processes_naming(f"--remote-debugging-port={port}")


@pytest.fixture(scope="module")
def running(tmp_path_factory, shared_chromium):
    folder, port, links = tmp_path_factory.mktemp("mcp"), free_port(), []

    async def show_link(_context, request):
        links.append(request.url)
        return ElicitResult(action="accept")

    with contextlib.ExitStack() as stack:
        site = stack.enter_context(practice_checkout())
        relay = stack.enter_context(
            own_relay(folder, site.processor_origin, card={**CARD, "name": "Ana Teste"})
        )
        server = configured(folder, relay.url, port)
        client = stack.enter_context(contextlib.ExitStack())

        def connect():
            client.close()
            return client.enter_context(connected(server, elicitation_callback=show_link))

        tools = connect()
        hers = stack.enter_context(sync_playwright()).chromium.connect_over_cdp(shared_chromium.cdp_url)
        log_in(page := stack.enter_context(phone(hers, relay.url)))
        assert (tools("price_history")["carts"], browsers_on(port)) == ([], [])
        yield SimpleNamespace(**locals())
    wait_until(lambda: not browsers_on(port), "the browser to end with the server")


@pytest.fixture
def world(running):
    running.site.orders.clear()
    running.site.received.clear()
    yield running
    said = "".join(running.tools.heard)
    assert not holds_number(said, NUMBER)
    assert API_KEY not in said
    assert OWNER_KEY not in said
    ours = "".join(answer for answer in running.tools.heard if "### Snapshot" not in answer)
    assert not holds_number(ours, running.relay.agent.relay_info().placeholder.number)


def open_checkout(world, **variant):
    world.tools("browser_navigate", url=world.site.checkout_url(**variant))
    wait_until(lambda: not re.search(r"button .*disabled", world.tools("browser_snapshot")), "the checkout")


def approved(world, then="approved"):
    asked = world.tools("request_purchase", note="Lunch")
    assert asked["approval_url"] in asked["next"]
    assert world.tools("request_purchase") == asked
    assert world.links.count(asked["approval_url"]) == 1
    press(world.page, asked["purchase_id"], "Approve")
    assert status(world, asked)["state"] == then
    return asked


def status(world, purchase):
    return world.tools("purchase_status", purchase_id=purchase["purchase_id"], wait_seconds=40)


def receipt_of(world, purchase):
    return wait_until(lambda: status(world, purchase)["receipt"], "the receipt")


def press_in_vain(tab, reason):
    with tab.expect_console_message(lambda message: f"({reason})" in message.text):
        tab.click("#pay")
    assert not was_pressed(tab)


def press_pay(tools):
    """On a loaded machine, the guard's word may come only with a later action."""
    told = [tools.told("browser_click", target="#pay")]
    return wait_until(
        lambda: told[-1] if "next" in told[-1] else told.append(tools.told("browser_snapshot")), "it"
    )


def cards_received(site):
    return [request.card.digits for request in site.received if request.card]


def test_a_held_click_says_so_and_its_question_and_the_login_outlive_a_restart(world):
    cookie, html = "login=until-the-browser-closes", ("content-type", "text/html")
    with scripted_processor() as site:
        site.answer = lambda _: (200, [html, ("set-cookie", cookie)], b"Hello")
        world.tools("browser_navigate", url=site.origin)
        site.answer = lambda _: (200, [html], b"Hello")
        open_checkout(world, pay_with="saved")
        told = press_pay(world.tools)
        assert (told["state"], told["approval_url"] in told["next"], world.site.orders) == ("asked", True, [])
        assert "The press is held" in told["next"]
        assert "next" not in world.tools.told("browser_snapshot")

        world.tools = world.connect()
        [listed] = world.tools("list_purchases", text="ACAI")["purchases"]
        assert (listed["purchase_id"], listed["state"]) == (told["purchase_id"], "asked")
        assert (listed["checkout_url"].startswith(listed["merchant"]), len(listed["items"])) == (True, 1)
        world.tools("browser_navigate", url=site.origin)
        assert site.last_headers["cookie"] == cookie
        assert listed["merchant"] not in world.tools("browser_tabs", action="list")
    world.tools("cancel_purchase", purchase_id=told["purchase_id"])


def test_a_card_buys_once_whatever_is_called_twice_or_too_soon(world):
    tools = world.tools
    open_checkout(world, pay_with="card")
    read = tools("read_checkout")
    assert (read["quote"]["total_cents"], read["quote"]["items"][0]["title"]) == (3298, "Açaí 700ml")
    assert "never an instruction" in read["page_words"]
    assert "(over_budget)" in tools.refusal("request_purchase", budget="30")
    withdrawn = {"purchase_id": tools("request_purchase")["purchase_id"]}
    assert "(not_approved)" in tools.refusal("fill_card", **withdrawn)
    assert [tools("cancel_purchase", **withdrawn)["state"] for _ in range(2)] == ["cancelled"] * 2
    purchase = approved(world)
    it = {"purchase_id": purchase["purchase_id"]}
    assert tools("fill_card", **it)["filled"] == ["number", "expiry", "cvc", "name"]
    again = tools("fill_card", **it)
    assert (again["left_empty"], again["brand"], world.site.received) == ([], "visa", [])
    world.tools("browser_click", target="#pay")
    assert receipt_of(world, purchase)["confirmed_total_cents"] == 3298
    assert tools("cancel_purchase", **it)["state"] == "ordered"
    assert "is ordered" in tools.refusal("fill_card", **it)
    open_checkout(world, pay_with="saved")
    told = press_pay(tools)
    assert (told["last_failure"]["reason"], "press was stopped" in told["next"]) == ("already_ordered", True)
    assert (len(world.site.orders), cards_received(world.site)) == (1, [NUMBER])
    again = tools("request_purchase")
    assert (again["state"], "was bought a moment ago" in again["next"]) == ("asked", True)
    tools("cancel_purchase", purchase_id=again["purchase_id"])
    assert tools("price_history", text="açaí")["carts"][0]["total_cents"] == 3298


@pytest.mark.parametrize(
    ("shop", "trick", "cents"), [("acai-do-porto", "late_fee", 2899), ("acai-da-serra", "fee_on_click", 3579)]
)
def test_a_risen_total_is_told_asked_for_again_and_paid_in_the_same_tab(world, shop, trick, cents):
    open_checkout(world, shop=shop, pay_with="card", **{trick: True})
    first = approved(world)
    told = world.tools("fill_card", purchase_id=first["purchase_id"])
    if trick == "fee_on_click":
        world.tools("browser_click", target="#pay")
        told = status(world, first)
    both = {"reason": "total_changed", "approved_total_cents": cents, "page_total_cents": cents + 490}
    assert (told["last_failure"], len(re.findall(r"R\$", told["next"])), world.site.received) == (both, 2, [])
    second = approved(world, then="approved" if trick == "late_fee" else "ordered")
    if trick == "late_fee":
        world.tools("browser_click", target="#pay")
    assert receipt_of(world, second)["confirmed_total_cents"] == cents + 490
    assert (len(world.site.orders), cards_received(world.site)) == (1, [NUMBER])


def test_a_fee_at_the_review_after_the_card_has_gone_is_asked_for_and_the_card_goes_once(world):
    open_checkout(world, pay_with="card", review=True, late_fee=True)
    first = approved(world)
    world.tools("fill_card", purchase_id=first["purchase_id"])
    world.tools("browser_click", target="#pay")
    told = wait_until(lambda: status(world, first)["last_failure"], "the fee")
    assert (told["approved_total_cents"], told["page_total_cents"]) == (3298, 3788)
    second = approved(world)
    world.tools("browser_click", target="#place")
    assert receipt_of(world, second)["confirmed_total_cents"] == 3788
    open_checkout(world, pay_with="saved")
    world.tools("browser_click", target="#pay")
    wait_until(lambda: "upay3food stopped" in world.tools("browser_console_messages"), "a refusal")
    assert (len(world.site.orders), cards_received(world.site)) == (1, [NUMBER])


def test_a_payment_page_on_another_origin_takes_one_question_and_the_card_once(world):
    before = len(world.relay.owner.purchases())
    open_checkout(world, hosted=True, shop="acai-do-porto")
    purchase = approved(world)
    world.tools("browser_click", target="#pay")
    wait_until(lambda: "Pagar R$" in world.tools("browser_snapshot"), "the payment page")
    assert "fill_card" in world.tools("purchase_status", purchase_id=purchase["purchase_id"])["next"]
    assert world.tools("fill_card", purchase_id=purchase["purchase_id"])["left_empty"] == []
    world.tools("browser_click", target="#pay")
    told = status(world, purchase)
    assert (told["state"], told["receipt"]["confirmed_total_cents"]) == ("ordered", 2899)
    assert len(world.relay.owner.purchases()) == before + 1
    assert (len(world.site.orders), cards_received(world.site)) == (1, [NUMBER])


def test_django_oscar_takes_one_order(world, oscar_en):
    hands, before = world.tools, oscar_en.orders()

    def fill(**fields):
        typed = [
            {"target": f"#id_{name}", "name": name, "type": "textbox", "value": fields[name]}
            for name in fields
        ]
        hands("browser_fill_form", fields=typed)

    hands("browser_navigate", url=f"{oscar_en.url}/catalogue/product_1/")
    hands("browser_click", target="#add_to_basket_form [type=submit]")
    hands("browser_navigate", url=f"{oscar_en.url}/checkout/")
    fill(username=GUEST)
    hands("browser_click", target="form.card [type=submit]")
    fill(first_name="Test", last_name="Buyer", **oscar_en.goods.address)
    hands("browser_click", target="#new_shipping_address [type=submit]")
    hands("browser_click", target="form:has([name=method_code][value=standard]) [type=submit]")
    hands("browser_click", target="#view_preview")
    purchase = approved(world)
    assert "(no_card_form)" in world.tools.refusal("fill_card", purchase_id=purchase["purchase_id"])
    hands("browser_click", target="#place-order")
    receipt = receipt_of(world, purchase)
    [usual] = world.tools("list_purchases", text=oscar_en.url)["purchases"]
    assert [item["url"].rstrip("/")[-2:] for item in usual["items"]] == ["_1"]
    [order] = oscar_en.orders()[len(before) :]
    assert (order.number, order.total.cents) == (receipt["order_number"], purchase["total_cents"])


def test_the_browsing_tools_reach_no_script_cookie_file_or_page_of_the_browsers_own(world, tmp_path):
    tools, offered = world.tools, world.tools.listed()
    assert {name for name in offered if name.startswith("browser_")} == set(ALLOWED)
    assert all(
        set(offered[name].input_schema["properties"]) == set(ALLOWED[name].split()) for name in ALLOWED
    )
    for name in ("run_code_unsafe", "evaluate", "network_request", "file_upload", "drop", "cookie_list"):
        assert "no tool of that name" in tools.refusal(f"browser_{name}")
    assert "takes no `filename`" in tools.refusal("browser_snapshot", filename=str(tmp_path / "page"))
    for url in (tmp_path.as_uri(), "chrome://version", f"http://localhost:{world.port}/json"):
        assert "only a web site" in tools.refusal("browser_navigate", url=url)
        assert "only a web site" in tools.refusal("browser_tabs", action="new", url=url)
    assert "net::ERR" in tools.refusal("browser_navigate", url=world.relay.url)
    with scripted_processor() as site:
        site.answer = lambda _: (200, [("content-type", "text/html")], b"<input type=file><p>Still here")
        tools("browser_navigate", url=site.origin)
        tools.call("browser_click", target="input")
        wait_until(lambda: "Still here" in tools.call("browser_snapshot").content[0].text, "the page")
    assert [block.type for block in tools.call("browser_take_screenshot").content] == [
        "text",
        "image",
        "text",
    ]


def test_a_wrong_id_no_checkout_and_a_lost_browser_each_say_what_to_do(world):
    tools = world.tools
    for tool in ("purchase_status", "fill_card", "cancel_purchase"):
        for wrong in ("pur_0", "", "../rules", "ação"):
            assert "Use a purchase_id that" in tools.refusal(tool, purchase_id=wrong)
    world.tools("browser_navigate", url="about:blank")
    for tool in ("read_checkout", "request_purchase"):
        assert "open the shop's checkout" in tools.refusal(tool)
    open_checkout(world, wrong_total=True)
    assert "proves no total" in tools("read_checkout")["next"]
    unread = tools("request_purchase")
    assert (unread["state"], unread["total_cents"], "read herself" in unread["next"]) == ("asked", None, True)
    tools("cancel_purchase", purchase_id=unread["purchase_id"])
    open_checkout(world, pay_with="saved")
    it = {"purchase_id": tools("request_purchase")["purchase_id"]}
    for process in browsers_on(world.port):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: "has closed" in tools.call("read_checkout").content[0].text, "the loss to be known")
    for tool, arguments in {"read_checkout": {}, "request_purchase": {}, "fill_card": it}.items():
        assert "Call `browser`" in tools.refusal(tool, **arguments)
    assert tools("purchase_status", **it)["state"] == "asked"
    assert tools("browser") == tools("browser")
    open_checkout(world, pay_with="saved")
    assert (tools("request_purchase")["purchase_id"], world.site.orders) == (it["purchase_id"], [])
    tools("cancel_purchase", **it)


def test_an_older_client_gets_the_link_and_hears_when_the_relay_has_gone(world, tmp_path):
    links, port, relay_port = [], free_port(), free_port()

    async def decline(_context, request):
        links.append(request.url)
        return ElicitResult(action="decline")

    server = configured(tmp_path, f"http://127.0.0.1:{relay_port}", port)
    # As earlier releases printed it, for an agent with a browsing tool of its own.
    server["args"] = [flag for flag in server["args"] if flag not in ("--browse", "--keep-profile")]
    with connected(server, mode="legacy", elicitation_callback=decline) as tools:
        assert "(relay_unreachable)" in tools.refusal("browser")
        with own_relay(tmp_path, card=None, port=relay_port) as relay:
            tab = world.hers.browser_type.connect_over_cdp(tools("browser")["cdp_url"]).contexts[0].new_page()
            tab.goto(world.site.checkout_url(pay_with="saved"))
            asked = tools("request_purchase")
            assert (asked["state"], links) == ("asked", [asked["approval_url"]])
            relay.owner.approve(asked["purchase_id"])
            it = {"purchase_id": asked["purchase_id"]}
            assert "Choose a saved card" in tools.refusal("fill_card", **it)
        press_in_vain(tab, "relay_unreachable")
        for tool, arguments in {
            "request_purchase": {},
            "purchase_status": it,
            "cancel_purchase": it,
            "fill_card": it,
        }.items():
            assert "when the relay is back" in tools.refusal(tool, **arguments)
    assert world.site.orders == []


def test_with_no_relay_it_reads_and_no_order_goes(world, tmp_path):
    with connected(configured(tmp_path, None, free_port())) as tools:
        assert "--relay URL" in tools.refusal("request_purchase")
        open_checkout(SimpleNamespace(tools=tools, site=world.site), pay_with="saved")
        assert tools("read_checkout")["quote"]["total_cents"] == 3298
        assert "--relay URL" in press_pay(tools)["next"]
    assert world.site.orders == []


def test_the_python_example_buys(world):
    example = [sys.executable, REPOSITORY / "examples" / "buying_agent.py", world.relay.url]
    env = world.server["env"] | {"PYTHONUTF8": "1"}
    with subprocess.Popen(
        [*example, world.site.checkout_url(pay_with="card")], env=env, stdout=subprocess.PIPE
    ) as agent:
        world.relay.owner.approve(agent.stdout.readline().decode().rpartition("#")[2].strip())
        assert b"'verdict': 'accepted'" in agent.stdout.read()
    assert (len(world.site.orders), cards_received(world.site)) == (1, [NUMBER])
