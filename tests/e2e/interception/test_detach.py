"""Letting go of the browser lets no held request go with it."""

import pytest

from support.guarding import PLACEHOLDER, post, post_results, start_post
from support.wire_relay import relayed
from upay3food_domain.sent import CardSent

BODY = f"number={PLACEHOLDER}"


@pytest.mark.parametrize("loaded", ["before_attach", "after_attach"])
def test_detach_during_a_relay_call_fails_the_request_first_and_once(loaded, page, stage, site, guard, relay):
    relay.answer(relayed())
    relay.hold()
    with guard() as guarded:
        if loaded == "after_attach":
            page.goto(stage.url(path="/checkout"))
        start_post(page, f"{site.processor_origin}/sessions", BODY)
        relay.wait_for_calls()
        guarded.interceptor.detach()

        assert post_results(page) == ["failed"]
        assert [(o["reason"], o["card_sent"]) for o in guarded.outcomes(1)] == [("detached", "maybe")]
        relay.release()
        assert guarded.words(2) == ["detached", "relayed"]
        assert guarded.guard.card_sent is CardSent.YES
    assert guarded.words() == ["detached", "relayed"]
    assert site.received == []


def test_the_retry_that_a_detach_provokes_is_failed_too(page, site, guard, relay, monkeypatch):
    # The wait for a retry is stretched, so that a busy machine cannot be slower than it.
    monkeypatch.setattr("upay3food_cdp.interception.interceptor._QUIET_SECONDS", 2)
    relay.answer(relayed())
    relay.hold()
    with guard() as guarded:
        page.evaluate(
            """([url, body]) => {
                const send = () => fetch(url, {method: "POST", body});
                window.posts = [send().catch(send).then(() => "sent", () => "failed")];
            }""",
            [f"{site.processor_origin}/sessions", BODY],
        )
        relay.wait_for_calls()

    assert post_results(page) == ["failed"]
    assert guarded.words(2)[:2] == ["detached", "detached"]
    assert site.received == []


def test_a_relay_that_never_answers_fails_the_request_at_its_deadline(page, site, guard, relay):
    relay.answer(relayed())
    relay.hold()
    with guard(timeout=0.5) as guarded:
        assert post(page, f"{site.processor_origin}/sessions", BODY) == "failed"
        assert guarded.words(1) == ["timeout"]
    assert site.received == []


def test_after_detach_the_browser_is_as_it_was(page, stage, site, guard):
    with guard():
        page.goto(stage.url(path="/next"))

    post(page, f"{site.processor_origin}/sessions", BODY)
    assert [entry.body for entry in site.received] == [BODY.encode()]
