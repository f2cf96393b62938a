"""`upay3food pay` and `payments`, run as a user runs them, in real Chromium."""

import json
import os
import signal
import subprocess
import sys

import pytest

from support.chromium import chromium_path
from support.command import COMMAND, json_lines, upay3food
from support.pauses import PLACEHOLDER
from support.pay_command import API_KEY, SECRETS, click_pay, pay_on, resend_card, running_pay, through
from support.postgres import free_port
from support.practice_shop import open_checkout, payment_state, type_card, was_pressed
from support.wire_relay import forwarded, hang_up, http_answer, refused, relayed, unknown, wire_relay
from upay3food_domain.cards.number_forms import holds_number

CARD = "4242424242424242"
RELAYED = ("relayed", 200, "yes")


@pytest.fixture
def relay():
    with wire_relay(forwarded(PLACEHOLDER, CARD)) as relay:
        yield relay


@pytest.fixture
def attached(shared_chromium, relay):
    return ["--cdp", shared_chromium.cdp_url, *through(relay.url)]


def cards_in_the_ledger():
    return [line for line in json_lines(upay3food("payments", "--json")) if line["kind"] == "card"]


def test_the_approved_total_pays_and_the_ledger_says_what_for(attached, shared_chromium, page, site):
    with running_pay(
        *attached, "--json", "--once", "--linger=1", "--expect-total", "32,98", "--merchant", site.shop_origin
    ) as pay:
        assert pay_on(page, site.checkout_url()) == "paid"
        assert pay.card_outcomes(1) == [RELAYED]
        assert (pay.status(), pay.stderr) == (0, "")
    assert pay.events[0] == {"event": "ready", "cdp_url": shared_chromium.cdp_url}
    assert [(event["kind"], event["destination"]) for event in pay.events if event["event"] == "paused"] == [
        ("order", site.shop_origin),
        ("card", site.processor_origin),
    ]
    assert [each.card.digits for each in site.received if each.card] == [CARD]
    [line] = cards_in_the_ledger()
    assert (line["card_sent"], line["merchant"], line["total_cents"]) == ("yes", site.shop_origin, 3298)
    assert f"relayed  R$ 32,98  {site.shop_origin}" in upay3food("payments").stdout


def test_a_person_is_told_both_totals_and_the_fix(attached, relay, page, site):
    with running_pay(*attached, "--once", "--max-total", "R$ 35") as pay:
        assert pay_on(page, site.checkout_url(fee_on_click=True)) == "failed"
        assert (pay.status(), relay.calls) == (1, [])
    *_, outcome, last = pay.lines
    assert all(
        words in outcome for words in ("total_changed", "R$ 37,88", "at most R$ 35,00", "approve the new")
    )
    assert last == "The card was not sent.\n"
    assert "blocked (total_changed)  R$ 37,88" in upay3food("payments").stdout


def test_once_ends_with_the_status_of_a_refusal_and_says_that_totals_are_not_checked(
    attached, relay, page, site
):
    relay.answer(refused("injection_expired"))
    with running_pay(*attached, "--json", "--once") as pay:
        assert pay_on(page, site.checkout_url()) == "failed"
        assert (pay.status(), pay.outcomes()) == (1, [("refused", "injection_expired", "no")])
    assert (pay.stderr.count("totals are not checked"), pay.stderr.count("injection_expired")) == (1, 1)


def test_once_lets_a_call_in_flight_answer_its_page_when_another_request_fails_first(
    attached, relay, page, site
):
    relay.hold()
    with running_pay(*attached, "--json", "--once", "--linger=0") as pay:
        click_pay(page, site.checkout_url())
        relay.wait_for_calls()
        page.evaluate("n => fetch('/', {headers: {'x-typed': n}}).catch(() => {})", PLACEHOLDER)
        assert pay.outcomes(1) == [("failed", "placeholder_in_header", "maybe")]
        relay.release()
        assert (payment_state(page), pay.status(), pay.card_outcomes()[1:]) == ("paid", 0, [RELAYED])


def test_a_relay_that_is_not_there_sends_nothing_and_the_retry_goes(shared_chromium, page, site):
    with (
        wire_relay(listening=False) as relay,
        running_pay("--cdp", shared_chromium.cdp_url, *through(relay.url), "--json") as pay,
    ):
        assert pay_on(page, site.checkout_url()) == "failed"
        assert pay.outcomes(1) == [("failed", "relay_unreachable", "no")]
        assert relay.url in pay.events[-1]["message"]
        relay.listen()
        assert pay_on(page, site.checkout_url()) == "paid"
        assert pay.stop(signal.SIGINT) == 0


def test_with_retry_one_click_outlasts_a_gateways_error_and_a_busy_relay(attached, relay, page, site):
    relay.answer(http_answer(503, {}), hang_up(), refused("relay_in_progress"), forwarded(PLACEHOLDER, CARD))
    with running_pay(*attached, "--json", "--retry", "--max-total=50") as pay:
        assert pay_on(page, site.checkout_url()) == "paid"
        assert (pay.card_outcomes(1), pay.events[-1]["min_proof"], pay.stop()) == ([RELAYED], "summed", 0)
    assert [call.body for call in relay.calls] == [relay.calls[0].body] * 4


def test_after_unknown_a_restart_sends_nothing_until_a_person_resolves_it(attached, relay, page, site):
    relay.answer(unknown(), relayed())
    with running_pay(*attached, "--json", "--once") as pay:
        assert pay_on(page, site.checkout_url()) == "failed"
        assert pay.status() == 3
    with running_pay(*attached, "--json") as pay:
        click_pay(page, site.checkout_url())
        assert (pay.outcomes(1), was_pressed(page)) == ([("failed", "unknown", "maybe")], False)
        resend_card(page, site)
        assert (pay.card_outcomes(1), len(relay.calls)) == ([("failed", "unknown", "maybe")], 1)
        assert "payments resolve inj_1" in upay3food("payments").stdout
        resolving = upay3food("payments", "resolve", "inj_1", "--not-paid", "--json")
        assert [line["card_sent"] for line in json_lines(resolving)] == ["no"]
        assert "payments resolve order:inj_1" in resolving.stderr
        assert upay3food("payments", "resolve", "order:inj_1", "--not-paid").stderr == ""
        assert pay_on(page, site.checkout_url()) == "paid"
        assert pay.stop() == 0
    assert "may have been sent" in pay.stderr


def test_a_relay_that_never_answers_ends_as_not_known(attached, relay, page, site):
    relay.hold()
    with running_pay(*attached, "--json") as pay:
        click_pay(page, site.checkout_url())
        relay.wait_for_calls()
        assert (pay.stop(), pay.card_outcomes()) == (3, [("failed", "detached", "maybe")])
        assert payment_state(page) == "failed"
    [line] = cards_in_the_ledger()
    assert (line["state"], line["in_doubt"]) == ("unanswered", True)

    # As after `2>&1 | head`: nobody reads, and the status still must not say "not sent".
    nobody, pipe = os.pipe()
    os.close(nobody)
    with subprocess.Popen(
        [*COMMAND, "pay", *attached, "--json"], env=os.environ | SECRETS, stdout=subprocess.PIPE, stderr=pipe
    ) as unheard:
        os.close(pipe)
        unheard.stdout.readline()
        unheard.terminate()
    assert unheard.returncode == 3


def test_a_dry_run_needs_no_relay_and_reports_what_it_found(shared_chromium, page, site, home):
    no_key = {"UPAY3FOOD_RELAY_API_KEY": ""}
    with running_pay("--cdp", shared_chromium.cdp_url, "--dry-run", "--once", "--json", env=no_key) as pay:
        assert pay_on(page, site.checkout_url(profile="stripe", pay_with="card")) == "failed"
        assert (pay.status(), pay.outcomes()) == (1, [("failed", "dry_run", "no")])
    report = pay.events[-1]
    assert (report["page_origin"], report["destination"]) == (site.shop_origin, site.processor_origin)
    assert (report["profile_id"], report["would_fail"], report["would_refuse"]) == ("stripe", None, None)
    assert "POST /v1/tokens. Fields, as form: card[number] (placeholder)," in report["message"]
    assert (report["quote"]["valid"], report["quote"]["total_cents"]) == (True, 3298)
    assert (site.received, site.orders, list(home.glob("*"))) == ([], [], [])


def test_a_dry_run_places_no_order_that_needs_no_card_or_comes_before_it(shared_chromium, page, site):
    """The second checkout orders first, although a card is typed on it."""
    with running_pay("--cdp", shared_chromium.cdp_url, "--dry-run", "--json") as pay:
        open_checkout(page, site.checkout_url(pay_with="saved"))
        page.click("#pay")
        assert (pay.outcomes(1), was_pressed(page)) == ([("failed", "dry_run", "no")], False)
        open_checkout(page, site.checkout_url(pay_with="card"))
        type_card(page, PLACEHOLDER)
        page.check("#with-saved")
        page.click("#pay")
        assert (pay.outcomes(2)[1], site.orders) == (("failed", "dry_run", "no"), [])
    open_checkout(page, page.url)
    page.check("#with-saved")
    page.click("#pay")
    assert (payment_state(page), len(site.orders)) == ("paid", 1)


def test_a_killed_browser_ends_pay_with_one_clear_line(chromium, relay):
    with running_pay("--cdp", chromium.ws_url, *through(relay.url), "--json", "--max-total=50") as pay:
        chromium.kill()
        assert pay.status() == 1
    [line] = pay.stderr.splitlines()
    assert "the browser has closed" in line
    assert pay.events == [{"event": "ready", "cdp_url": chromium.cdp_url}]


def test_a_launched_browser_pays_an_authorization_within_its_total_and_keeps_its_profile(
    playwright, relay, site, tmp_path, home
):
    granted = {
        "relay_url": relay.url,
        "transaction_id": "txn_9",
        "injection_ref": "inj_9",
        "profile_id": "shopify-card-vault",
        "merchant": site.shop_origin,
        "max_total_cents": 3298,
        "currency": "BRL",
        "placeholder": {"number": PLACEHOLDER},
    }
    (file := tmp_path / "authorization.json").write_text(json.dumps(granted), encoding="utf-16")
    port = free_port()
    flags = [
        "--headless",
        "--loopback-only",
        f"--cdp-port={port}",
        "--browser-arg=--disable-gpu",
        "--keep-profile",
    ]
    env = {"UPAY3FOOD_PLACEHOLDER": "", "CHROME_PATH": chromium_path()}
    with running_pay(
        "--launch", *flags, "--authorization", file, "--json", "--once", "--linger=600", env=env
    ) as pay:
        assert pay.events[0]["cdp_url"] == f"http://127.0.0.1:{port}"
        browser = playwright.chromium.connect_over_cdp(pay.events[0]["cdp_url"])
        page = browser.contexts[0].new_page()
        assert pay_on(page, site.checkout_url()) == "paid"
        assert (pay.card_outcomes(1), pay.events[-1]["max_total_cents"]) == ([RELAYED], 3298)
        # While it lingers the page reaches its shop, and a resent card neither goes nor ends the wait.
        open_checkout(page, site.checkout_url())
        type_card(page, PLACEHOLDER)
        for count in (2, 3):
            resend_card(page, site)
            assert pay.card_outcomes(count)[-1] == ("failed", "detached", "yes")
        assert (pay.stop(), pay.stderr) == (0, "")
    assert relay.calls[0].path == "/v1/transactions/txn_9/payment/relay"
    assert list((home / "browser-profile").iterdir())


VERBOSE = "import logging; logging.basicConfig(level=1); from upay3food.main import main; main()"


def test_no_output_or_file_holds_a_secret_however_verbose_the_logging(
    shared_chromium, relay, page, site, home
):
    def echo(call):
        return 500, {"error": [call.body, call.headers]}

    name, token = "Nome Que Fica No Corpo", "a-hosted-browsers-token"
    answers = [
        refused(f"no {PLACEHOLDER}"),
        echo,
        hang_up(),
        http_answer(200, PLACEHOLDER.encode()),
        relayed(name),
    ]
    relay.answer(*answers)
    arguments = [
        "--cdp",
        f"{shared_chromium.cdp_url}?token={token}",
        *through(relay.url),
        "--max-total=50",
        "--json",
    ]
    with running_pay(*arguments, env={"DEBUG": "1"}, command=[sys.executable, "-c", VERBOSE]) as pay:
        click_pay(page, site.checkout_url(), name=name)
        for count in range(1, len(answers)):
            pay.card_outcomes(count)
            resend_card(page, site)
        assert pay.card_outcomes(len(answers))[-1] == RELAYED
        while_open = b"".join(file.read_bytes() for file in home.iterdir())
        assert pay.stop() == 0
    assert "DEBUG:" in pay.stderr or "INFO:" in pay.stderr, "the logging was meant to be verbose"
    written = "".join([*pay.lines, pay.stderr, upay3food("payments", "--json").stdout]).encode() + while_open
    written += b"".join(file.read_bytes() for file in home.iterdir())
    call = relay.calls[0]
    sent = json.dumps([call.body, call.headers])
    for secret in (API_KEY, name, call.body["idempotencyKey"], "credit_card"):
        assert secret in sent
        assert secret.encode() not in written
    assert b"inj_1" in while_open
    assert token.encode() not in written
    assert not holds_number(written, PLACEHOLDER)
