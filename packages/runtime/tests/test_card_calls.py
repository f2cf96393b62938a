"""A card's way from the page to the relay and back, through the running guard."""

import logging
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from support.pauses import (
    PLACEHOLDER,
    SHOP,
    TOKEN,
    VAULT,
    ScriptedPause,
    ScriptedRelay,
    aboard,
    brief,
    card_request,
    guard_through,
    outcome_of,
    outcomes,
    settled,
)
from support.waiting import wait_until
from upay3food_domain import Approval, NoAnswer, NotSent, Refused, Relayed, Unknown
from upay3food_domain.checkout.machine import card_call
from upay3food_domain.errors import StorageError
from upay3food_domain.testing import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest
from upay3food_runtime.record_effects import RecordEffects

RELAYED = ("relayed", 200, "yes")


class FaultyLedger(InMemoryLedger):
    """Calls `before_change` ahead of each write."""

    def before_change(self):
        pass

    def change(self, injection_ref, decide):
        self.before_change()
        return super().change(injection_ref, decide)

    def break_down(self):
        def refuse():
            raise StorageError("the disk is full")

        self.before_change = refuse


def waiting_for_the_call(guard, count):
    wait_until(lambda: aboard(guard) == count, "the waiters")


def test_the_request_goes_to_the_relay_and_the_page_gets_the_answer():
    relay, pause = ScriptedRelay(), ScriptedPause()
    assert outcome_of(guard_through(relay), pause) == RELAYED
    [call] = relay.calls
    assert (call.page_origin, call.url, call.body.encode()) == (SHOP, pause.request.url, pause.request.body)
    assert (pause.settlements, pause.response.body, pause.reads) == (["fulfilled"], TOKEN.body.encode(), 0)


@pytest.mark.parametrize(
    ("profile", "named", "forwarded"),
    [
        ("shopify-card-vault", ["origin"], []),
        ("a-profile-we-do-not-know", [], []),
        ("stripe", [], ["origin"]),
        ("the-owners-own", ["authorization", "cookie"], ["authorization"]),
    ],
)
def test_only_a_profile_that_needs_more_headers_gets_them(profile, named, forwarded):
    relay = ScriptedRelay()
    pause = ScriptedPause(card_request(headers={"Origin": SHOP, "Authorization": "pk", "Cookie": "a=1"}))
    outcome_of(guard_through(relay, profile_id=profile, forward_headers=named), pause)
    assert list(relay.calls[0].headers) == forwarded
    assert ("access-control-allow-origin" in dict(pause.response.headers)) == ("origin" not in forwarded)


@pytest.mark.parametrize(
    ("pause", "reason"),
    [
        (ScriptedPause(BrowserRequest("GET", VAULT, {"x": PLACEHOLDER})), "placeholder_in_header"),
        (
            ScriptedPause(BrowserRequest("POST", VAULT, {}, b"\xe9" + PLACEHOLDER.encode())),
            "unsupported_encoding",
        ),
        (ScriptedPause(BrowserRequest("POST", VAULT, body_complete=False)), "unreadable_body"),
        (ScriptedPause(BrowserRequest("POST", VAULT, {}, b"encryptedCard=abc")), "encrypted_checkout"),
        (ScriptedPause(origin=None), "page_origin"),
        (ScriptedPause(origin="chrome-extension://abc"), "page_origin"),
        (ScriptedPause(origin=f"{SHOP}.example"), "merchant_mismatch"),
    ],
)
def test_what_cannot_be_relayed_is_failed_without_a_call(pause, reason):
    relay = ScriptedRelay()
    assert outcome_of(guard_through(relay, approval=Approval(merchant=SHOP)), pause) == (
        "failed",
        reason,
        "no",
    )
    assert (pause.settlements, relay.calls) == (["failed"], [])


def test_a_captcha_is_spared_unless_it_carries_the_number():
    guard, url = guard_through(ScriptedRelay()), "https://api.hcaptcha.com/x"
    unreadable = ScriptedPause(BrowserRequest("POST", url, body_complete=False))
    assert (settled(guard, unreadable), guard.events.so_far()) == (["proceeded"], ())
    carrying = ScriptedPause(BrowserRequest("POST", url, {}, PLACEHOLDER.encode(), body_complete=False))
    assert outcome_of(guard, carrying) == ("failed", "unreadable_body", "no")


def test_five_identical_retries_share_one_call_and_another_request_waits_its_turn():
    relay = ScriptedRelay(TOKEN, Refused("already_relayed"), held=True)
    guard, pauses = guard_through(relay), [ScriptedPause() for _ in range(5)]
    for pause in pauses:
        guard.settle(pause)
    waiting_for_the_call(guard, 5)
    guard.settle(ScriptedPause(card_request("Maria")))
    wait_until(lambda: len(guard.events.so_far()) == 6, "the other request to pause")
    assert len(relay.calls) == 1
    relay.release()
    assert set(map(brief, outcomes(guard, 2))) == {RELAYED, ("refused", "already_relayed", "yes")}
    assert ([pause.settlements for pause in pauses], len(relay.calls)) == ([["fulfilled"]] * 5, 2)


def test_a_refusal_is_kept_as_sent_and_told_once_for_each_key(caplog):
    relay = ScriptedRelay(Refused("a new reason"))
    guard = guard_through(relay, logger=logging.getLogger("mine"))
    for name in ("João", "João", "Maria", "João"):
        assert settled(guard, ScriptedPause(card_request(name))) == ["failed"]
    guard.finish()
    assert list(map(brief, outcomes(guard))) == [("refused", "a new reason", "no")] * 2
    assert ([record.name for record in caplog.records], len(relay.calls)) == (["mine"] * 2, 4)


@pytest.mark.parametrize(
    ("first", "told", "same_goes", "other_goes"),
    [
        (NotSent(), ("failed", "relay_unreachable", "no"), True, True),
        (NoAnswer(), ("failed", "transport", "maybe"), True, False),
        (RuntimeError(PLACEHOLDER), ("failed", "transport", "maybe"), True, False),
        (Refused("relay_in_progress"), ("refused", "relay_in_progress", "maybe"), True, False),
        (Unknown(), ("failed", "unknown", "maybe"), False, False),
    ],
)
def test_what_may_follow_an_outcome_holds_across_a_restart(first, told, same_goes, other_goes):
    for name, goes in (("João", same_goes), ("Maria", other_goes)):
        relay, ledger = ScriptedRelay(first, TOKEN), InMemoryLedger()
        assert outcome_of(guard_through(relay, ledger=ledger)) == told
        retry = outcome_of(guard_through(relay, ledger=ledger), ScriptedPause(card_request(name)))
        assert (retry, len(relay.calls)) == ((RELAYED, 2) if goes else (("failed", "unknown", "maybe"), 1))


def test_the_same_request_in_another_process_waits_for_the_flight():
    relay, ledger = ScriptedRelay(held=True), InMemoryLedger()
    (first := guard_through(relay, ledger=ledger)).settle(ScriptedPause())
    relay.wait_for_a_call()
    assert outcome_of(guard_through(relay, ledger=ledger, timeout=1)) == ("failed", "timeout", "maybe")
    assert len(relay.calls) == 1
    relay.release()
    assert brief(outcomes(first, 1)[0]) == RELAYED


def test_a_waiter_that_gives_up_leaves_the_call_running_and_its_answer_is_still_told():
    relay = ScriptedRelay(held=True)
    guard, early, late = guard_through(relay), ScriptedPause(), ScriptedPause()
    guard.settle(late)
    relay.wait_for_a_call()
    guard.loop.state.settings = replace(guard.loop.state.settings, timeout=1)
    assert outcome_of(guard, early) == ("failed", "timeout", "maybe")
    relay.release()
    assert brief(outcomes(guard, 2)[1]) == RELAYED
    assert (early.settlements, late.settlements, len(relay.calls)) == (["failed"], ["fulfilled"], 1)


def test_a_long_call_keeps_its_lease(monkeypatch):
    monkeypatch.setattr(card_call, "RENEW_SECONDS", 0.01)
    relay, ledger, now = ScriptedRelay(held=True), InMemoryLedger(), [datetime.now(UTC)]
    guard_through(relay, ledger=ledger, clock=lambda: now[0]).settle(ScriptedPause())
    relay.wait_for_a_call()
    now[0] += timedelta(minutes=1)
    wait_until(lambda: ledger.entry("inj_1").attempts[0].lease_until > now[0], "the lease to be renewed")
    relay.release()


@pytest.mark.parametrize(
    ("answer", "takes_answer", "reason"),
    [
        (TOKEN, False, "fulfil_failed"),
        (Relayed(200, {}, f"bad card {PLACEHOLDER}"), True, "placeholder_in_response"),
        (Relayed(200, {}, "", (f"n={PLACEHOLDER}",)), True, "placeholder_in_response"),
    ],
)
def test_the_card_has_gone_even_if_the_page_gets_no_answer(answer, takes_answer, reason):
    guard, pause = guard_through(ScriptedRelay(answer)), ScriptedPause(takes_answer=takes_answer)
    guard.settle(pause)
    assert list(map(brief, outcomes(guard, 2))) == [RELAYED, ("failed", reason, "yes")]
    assert pause.settlements == ["failed"]


def test_nothing_is_sent_if_the_ledger_cannot_be_written():
    relay, ledger = ScriptedRelay(), FaultyLedger()
    ledger.break_down()
    assert outcome_of(guard_through(relay, ledger=ledger)) == ("failed", "ledger_unavailable", "no")
    assert relay.calls == []


def test_a_card_that_went_is_reported_even_if_the_ledger_then_fails():
    relay, ledger, pause = ScriptedRelay(held=True), FaultyLedger(), ScriptedPause()
    (guard := guard_through(relay, ledger=ledger)).settle(pause)
    relay.wait_for_a_call()
    ledger.break_down()
    relay.release()
    assert brief(outcomes(guard, 1)[0]) == RELAYED
    assert (pause.settlements, guard.card_sent) == (["fulfilled"], "yes")


@pytest.mark.parametrize(("first", "calls"), [(Unknown(), 1), (NoAnswer(), 2)])
def test_nothing_goes_after_unknown_even_if_the_ledger_missed_it(first, calls):
    relay, ledger, now = ScriptedRelay(first, held=True), FaultyLedger(), [datetime.now(UTC)]
    (guard := guard_through(relay, ledger=ledger, clock=lambda: now[0])).settle(ScriptedPause())
    relay.wait_for_a_call()
    ledger.break_down()
    relay.release()
    outcomes(guard, 1)
    del ledger.before_change
    now[0] += timedelta(minutes=1)
    assert (outcome_of(guard)[2], len(relay.calls)) == ("maybe", calls)


def test_a_request_reported_as_not_sent_is_not_sent_when_a_slow_ledger_wakes():
    relay, ledger, asleep, awake = ScriptedRelay(), FaultyLedger(), threading.Event(), threading.Event()
    ledger.before_change = lambda: (asleep.set(), awake.wait(60))
    (guard := guard_through(relay, ledger=ledger)).settle(ScriptedPause())
    asleep.wait(60)
    guard.close()
    assert brief(outcomes(guard, 1)[0]) == ("failed", "detached", "no")
    awake.set()
    wait_until(lambda: [a.standing for a in ledger.entry("inj_1").attempts] == ["not_sent"], "the withdrawal")
    assert relay.calls == []


def test_closing_fails_what_is_held_and_what_comes_later_and_the_answer_is_still_recorded():
    relay, held = ScriptedRelay(held=True), ScriptedPause()
    (guard := guard_through(relay)).settle(held)
    relay.wait_for_a_call()
    guard.close()
    assert held.settlements == ["failed"]
    assert outcome_of(guard) == ("failed", "detached", "maybe")
    relay.release()
    guard.finish(grace=60)
    assert (brief(outcomes(guard)[-1]), held.settlements, len(relay.calls)) == (RELAYED, ["failed"], 1)


def test_a_call_that_outlasts_the_payment_is_left_in_doubt_not_in_flight():
    relay, ledger = ScriptedRelay(held=True), InMemoryLedger()
    (guard := guard_through(relay, ledger=ledger)).settle(ScriptedPause())
    relay.wait_for_a_call()
    guard.finish(grace=0)
    assert [attempt.standing for attempt in ledger.entry("inj_1").attempts] == ["unanswered"]
    relay.release()


def test_a_fault_of_ours_fails_the_request_and_quotes_nothing():
    guard, pause = guard_through(ScriptedRelay()), ScriptedPause()
    pause.page_origin = lambda: {}[PLACEHOLDER]
    assert outcome_of(guard, pause) == ("failed", "internal_error", "no")
    assert pause.settlements == ["failed"]
    assert PLACEHOLDER not in repr(guard.events.so_far())


def test_a_placeholder_in_a_host_or_a_refusal_is_neither_shown_nor_stored(caplog):
    ledger = InMemoryLedger()
    guard = guard_through(ScriptedRelay(Refused(f"bad {PLACEHOLDER}")), ledger=ledger)
    pause = ScriptedPause(card_request(url=f"https://{PLACEHOLDER}.example/"))
    assert outcome_of(guard, pause) == ("refused", "bad [placeholder]", "no")
    assert PLACEHOLDER not in repr([guard.events.so_far(), ledger.entries(), caplog.text, pause.request])


def test_a_late_subscriber_gets_every_event_and_one_that_raises_harms_nothing():
    guard, seen = guard_through(ScriptedRelay()), []
    guard.events.subscribe(lambda event: 1 / 0)
    assert outcome_of(guard) == RELAYED
    guard.finish()
    guard.events.subscribe(seen.append)
    assert seen == list(guard.events)
    assert [event.to_dict()["event"] for event in seen] == ["paused", "relayed"]


@pytest.mark.parametrize("first", [TOKEN, Refused("provider_unavailable")])
def test_a_payment_that_closes_at_its_first_outcome_sends_no_request_that_was_waiting(first):
    relay = ScriptedRelay(first, TOKEN, held=True)
    guard = guard_through(relay, once=True)
    guard.settle(ScriptedPause())
    relay.wait_for_a_call()
    guard.settle(waiting := ScriptedPause(card_request("Maria")))
    wait_until(lambda: len(guard.events.so_far()) == 2, "the other request to pause")
    assert not guard.loop.state.is_finished
    relay.release()
    wait_until(lambda: guard.loop.state.is_finished, "the payment to be spent")
    assert (waiting.settlements, len(relay.calls)) == (["failed"], 1)


def test_a_step_that_raises_fails_its_request_quotes_nothing_and_leaves_the_guard_working(
    monkeypatch, caplog
):
    def raising(*_):
        raise KeyError(PLACEHOLDER)

    guard = guard_through(ScriptedRelay())
    with monkeypatch.context() as patch:
        patch.setattr(card_call, "claim", raising)
        assert settled(guard, ScriptedPause()) == ["failed"]
    assert ("KeyError" in caplog.text, PLACEHOLDER in caplog.text) == (True, False)
    assert outcome_of(guard) == RELAYED


def test_an_effect_that_cannot_be_started_is_a_failure_with_an_event(monkeypatch):
    guard = guard_through(relay := ScriptedRelay())
    monkeypatch.delattr(RecordEffects, "ask")
    assert (outcome_of(guard), relay.calls) == (("failed", "internal_error", "no"), [])
