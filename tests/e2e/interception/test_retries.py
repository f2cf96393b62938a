"""A card form that sends again never sends the card again."""

import logging

import pytest

from support.guarding import CARD, PLACEHOLDER, post, post_results, start_post
from support.waiting import wait_until
from support.wire_relay import forwarded, hang_up, refused, relayed, unknown, wire_relay

BODY = f"number={PLACEHOLDER}"
CHANGED = f"{BODY}&attempt=2"


@pytest.fixture
def vault(site):
    return f"{site.processor_origin}/sessions"


def test_five_identical_retries_in_flight_make_one_relay_call(page, site, vault, guard, relay):
    relay.hold()
    with guard() as guarded:
        for _ in range(5):
            start_post(page, vault, BODY)
        relay.wait_for_calls()
        wait_until(lambda: guarded.waiting_for_the_relay() == 5, "every retry to join the call")
        relay.release()

        assert len(set(post_results(page))) == 1
        assert "failed" not in post_results(page)
    assert len(relay.calls) == 1
    assert [entry.body for entry in site.received] == [f"number={CARD}".encode()]


def test_a_refusal_is_logged_and_reported_once(page, site, vault, guard, relay, caplog):
    relay.answer(refused("card_removed"))
    with caplog.at_level(logging.INFO, "upay3food"), guard() as guarded:
        assert [post(page, vault, BODY) for _ in range(3)] == ["failed"] * 3

    assert len(relay.calls) == 3
    assert guarded.words() == ["card_removed"]
    assert sum("card_removed" in message for message in caplog.messages) == 1
    assert site.received == []


def test_after_unknown_nothing_is_sent_also_after_a_restart(page, site, vault, guard, relay):
    relay.answer(unknown(), relayed())
    with guard() as guarded:
        assert [post(page, vault, body) for body in (BODY, BODY, CHANGED)] == ["failed"] * 3
    with guard() as restarted:
        assert [post(page, vault, body) for body in (BODY, CHANGED)] == ["failed"] * 2

    outcomes = guarded.outcomes() + restarted.outcomes()
    assert [(outcome["reason"], outcome["card_sent"]) for outcome in outcomes] == [("unknown", "maybe")] * 5
    assert len(relay.calls) == 1
    assert site.received == []


def test_after_no_answer_only_the_same_body_may_go_again(page, vault, guard, relay):
    relay.answer(hang_up(), relayed())
    with guard():
        assert [post(page, vault, body) for body in (BODY, CHANGED, BODY)] == ["failed", "failed", 200]

    assert [call.body["request"]["body"] for call in relay.calls] == [BODY, BODY]


def test_after_a_refused_connection_the_retry_goes(page, site, vault, guard):
    with wire_relay(forwarded(PLACEHOLDER, CARD), listening=False) as relay, guard(relay.url) as guarded:
        assert post(page, vault, BODY) == "failed"
        assert [(o["reason"], o["card_sent"]) for o in guarded.outcomes(1)] == [("relay_unreachable", "no")]
        relay.listen()

        assert post(page, vault, CHANGED) != "failed"
    assert [entry.body for entry in site.received] == [f"number={CARD}&attempt=2".encode()]
