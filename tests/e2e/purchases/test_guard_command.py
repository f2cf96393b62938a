"""`upay3food guard`, `pay --once` and the Python entry, as a user runs them."""

import re
import subprocess

import upay3food as entry
from support.chromium import chromium_path
from support.command import COMMAND, json_lines, upay3food
from support.pauses import PLACEHOLDER
from support.pay_command import click_pay, running_pay, through
from support.practice_shop import open_checkout, payment_state, was_pressed
from support.quiet_times import IMPATIENT
from support.wire_relay import forwarded, wire_relay


def press(page, url):
    open_checkout(page, url)
    page.click("#pay")


def order(page, url):
    press(page, url)
    return payment_state(page)


def test_the_flags_approve_one_order_across_restarts_and_it_joins_the_history(shared_chromium, page, site):
    flags = ["--cdp", shared_chromium.cdp_url, "--max-total=35", "--merchant", site.shop_origin, "--json"]
    # This tab was open before the guard came, so each of its requests is paused twice.
    open_checkout(page, site.checkout_url(pay_with="saved"))
    with running_pay(*flags, verb="guard") as guard:
        page.click("#pay")
        assert (payment_state(page), guard.outcomes(1)) == ("paid", [("ordered", None, "no")])
        assert (guard.stop(), guard.stderr) == (0, "")
    assert [event["event"] for event in guard.events] == ["ready", "paused", "ordered"]
    assert (guard.events[-1]["order_number"], guard.events[-1]["receipt"]["confirmed_total_cents"]) == (
        "1001",
        3298,
    )

    with running_pay(*flags, verb="guard") as guard:
        press(page, site.checkout_url(pay_with="pix"))
        assert (guard.outcomes(1)[0][1], was_pressed(page), guard.stop()) == ("already_ordered", False, 0)
    assert "--purchase NAME" in guard.stderr
    assert [each.number for each in site.orders] == ["1001"]

    [line] = json_lines(upay3food("payments", "--json"))
    assert (line["kind"], line["state"], line["order_number"], line["total_cents"]) == (
        "order",
        "ordered",
        "1001",
        3298,
    )
    assert [attempt["standing"] for attempt in line["attempts"]] == ["ordered", "blocked"]
    [cart] = json_lines(upay3food("history", "--json"))
    assert (cart["total_cents"], bool(cart["ordered_at"])) == (3298, True)


def test_an_order_left_at_its_challenge_is_resolved_by_a_person_while_the_guard_runs(
    shared_chromium, page, site
):
    with running_pay(
        "--cdp",
        shared_chromium.cdp_url,
        "--max-total=35",
        "--purchase=lunch",
        verb="guard",
        command=IMPATIENT,
    ) as guard:
        open_checkout(page, site.checkout_url(pay_with="saved", challenge=True))
        page.click("#pay")
        page.wait_for_selector("#challenge-frame")
        guard.wait_for("it may have ordered")
        press(page, site.checkout_url(pay_with="pix"))
        guard.wait_for("(already_ordered)")
        assert "payments resolve order:lunch" in upay3food("payments").stdout
        assert upay3food("payments", "resolve", "order:lunch", "--not-paid").returncode == 0
        assert order(page, site.checkout_url(pay_with="pix")) == "paid"
        guard.wait_for("Ordered for R$ 32,98")
        assert guard.stop() == 0
    assert (guard.lines[-1], len(site.orders)) == ("The order was sent.\n", 1)


def test_pay_once_waits_for_an_order_that_comes_four_seconds_after_its_token(playwright, site):
    launch, env = ["--launch", "--headless", "--loopback-only"], {"CHROME_PATH": chromium_path()}
    with (
        wire_relay(forwarded(PLACEHOLDER, "4242424242424242")) as relay,
        running_pay(*launch, *through(relay.url), "--max-total=35", "--once", "--json", env=env) as pay,
    ):
        page = playwright.chromium.connect_over_cdp(pay.events[0]["cdp_url"]).contexts[0].new_page()
        click_pay(page, site.checkout_url(order_after=4))
        assert (pay.status(), [outcome[0] for outcome in pay.outcomes()]) == (0, ["relayed", "ordered"])
    assert [(each.number, each.paid_with) for each in site.orders] == [
        (pay.events[-1]["order_number"], "card")
    ]


def test_a_launched_browser_outlives_each_refusal_and_each_approval(playwright, site):
    with entry.launch(headless=True, loopback_only=True, executable=chromium_path()) as browser:
        page = playwright.chromium.connect_over_cdp(browser.cdp_url).contexts[0].new_page()
        open_checkout(page, site.checkout_url(pay_with="saved"))
        with browser.guard(max_total="30") as low:
            page.click("#pay")
            assert (low.wait(60).reason, was_pressed(page)) == ("total_changed", False)
        with page.expect_console_message(lambda message: "(not_approved)" in message.text):
            page.click("#pay")
        with browser.guard(max_total="35") as enough:
            page.click("#pay")
            assert isinstance(outcome := enough.wait(60), entry.Ordered)
        assert (low.order_sent, enough.order_sent) == ("no", "yes")
    assert [each.number for each in site.orders] == [outcome.order_number]


def test_the_demo_can_just_serve_its_shop(page):
    with subprocess.Popen([*COMMAND, "demo", "--serve"], stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            address, hosted = (
                next(re.search(r"http\S+", line)[0] for line in demo.stdout if words in line)
                for words in ("Pix", "A payment page")
            )
            assert "hosted" in hosted
            assert order(page, address) == "paid"
            assert next(line for line in demo.stdout if "took" in line).startswith("The shop took order 1001")
        finally:
            demo.terminate()
    assert demo.returncode == 0
