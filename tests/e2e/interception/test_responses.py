"""The page gets the processor's answer as if it had come over the network."""

import json

import pytest

from support.guarding import PLACEHOLDER, post
from support.practice_shop import open_checkout, type_card
from support.waiting import wait_until
from support.wire_relay import refused, relayed
from upay3food_domain.sent import CardSent

BODY = f"number={PLACEHOLDER}"
READ = """async ([url, body]) => {
    const response = await fetch(url, {method: "POST", body, credentials: "include"});
    return [response.status, await response.text()];
}"""


@pytest.mark.parametrize("status", [200, 402, 499, 599])
def test_any_status_reaches_the_page_with_its_body(status, page, stage, guard, relay):
    stale = {"content-length": "3", "content-encoding": "gzip", "x-note": "two\nlines"}
    relay.answer(relayed("cartão é ✓", status=status, headers=stale))
    with guard():
        assert page.evaluate(READ, [stage.url(path="/pay"), BODY]) == [status, "cartão é ✓"]


def test_two_cookies_are_both_set(page, stage, guard, relay):
    relay.answer(relayed(cookies=["first=1; Expires=Fri, 01 Jan 2100 00:00:00 GMT", "second=2; HttpOnly"]))
    with guard():
        post(page, stage.url(path="/pay"), BODY)
        page.goto(stage.url(path="/receipt"))

    assert sorted(stage.cookies["/receipt"].split("; ")) == ["first=1", "second=2"]


@pytest.mark.parametrize("status", [302, 303])
def test_a_redirect_leads_the_tab_to_the_3d_secure_page(status, page, stage, site, guard, relay):
    challenge = stage.url("bank", "/3ds")
    relay.answer(relayed("", status=status, headers={"location": challenge}))
    with guard():
        open_checkout(page, site.checkout_url(card="form"))
        type_card(page, PLACEHOLDER)
        page.click("#pay")
        page.wait_for_url(challenge)

    assert len(relay.calls) == 1
    assert site.received == []


def test_a_cross_origin_fetch_can_read_the_answer(page, site, guard, relay):
    relay.answer(relayed("token"))
    with guard():
        assert page.evaluate(READ, [f"{site.processor_origin}/sessions", BODY]) == [200, "token"]


def test_a_character_split_across_body_entries_reaches_the_relay_whole(page, site, guard, relay):
    relay.answer(relayed())
    with guard():
        page.evaluate(
            """async ([url, text]) => {
                const bytes = new TextEncoder().encode(text), middle = bytes.indexOf(0xc3) + 1;
                const body = new Blob([new Blob([bytes.slice(0, middle)]), new Blob([bytes.slice(middle)])]);
                await fetch(url, {method: "POST", body});
            }""",
            [f"{site.processor_origin}/sessions", f"{BODY}&name=João"],
        )

    assert [call.body["request"]["body"] for call in relay.calls] == [f"{BODY}&name=João"]


def test_an_answer_that_holds_the_placeholder_is_kept_from_the_page(page, stage, guard, relay):
    relay.answer(relayed(json.dumps({"echo": PLACEHOLDER})))
    with guard() as guarded:
        assert post(page, stage.url(path="/pay"), BODY) == "failed"
        assert guarded.words(2) == ["relayed", "placeholder_in_response"]


@pytest.mark.parametrize("giving_up", ["aborts", "navigates", "closes"])
def test_a_page_that_gave_up_still_gets_its_outcome_recorded(giving_up, page, stage, site, guard, relay):
    relay.hold()
    with guard() as guarded:
        page.evaluate(
            """([url, body]) => {
                window.payment = new AbortController();
                window.over = fetch(url, {method: "POST", body, signal: payment.signal}).catch(() => {});
            }""",
            [f"{site.processor_origin}/sessions", BODY],
        )
        relay.wait_for_calls()
        {
            "aborts": lambda: page.evaluate("payment.abort(), over"),
            "navigates": lambda: page.goto(stage.url("elsewhere")),
            "closes": page.close,
        }[giving_up]()
        relay.release()

        wait_until(lambda: "relayed" in guarded.words(), "the outcome")
    with guard() as restarted:
        assert restarted.guard.card_sent is CardSent.YES
    assert [PLACEHOLDER.encode() in entry.body for entry in site.received] == [False]


def test_a_failed_navigation_leaves_the_checkout_as_it_was(page, site, guard, relay):
    relay.answer(refused("card_removed"))
    with guard() as guarded:
        open_checkout(page, site.checkout_url(card="form"))
        type_card(page, PLACEHOLDER)
        page.click("#pay")

        assert guarded.words(1) == ["card_removed"]
        assert page.input_value("#card-number") == PLACEHOLDER
        assert page.url == site.checkout_url(card="form")
