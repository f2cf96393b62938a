"""A slow ledger, a slow subscriber and a relay that comes and goes, against the running guard."""

import threading

import pytest

from support.pauses import (
    PLACEHOLDER,
    TOKEN,
    VAULT,
    ScriptedPause,
    ScriptedRelay,
    brief,
    card_request,
    guard_through,
    outcome_of,
    outcomes,
)
from support.waiting import wait_until
from upay3food_domain import NoAnswer, NotSent, Refused, Unknown
from upay3food_domain.checkout.machine import card_call, notices
from upay3food_domain.testing import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest

RELAYED = ("relayed", 200, "yes")
BUSY = Refused("relay_in_progress")


class StallingLedger(InMemoryLedger):
    """After `stall`, every read and write waits for `wake`."""

    def __init__(self):
        super().__init__()
        self._awake, self.waited_for = threading.Event(), threading.Event()
        self.stall, self.wake = self._awake.clear, self._awake.set
        self.stalls_at_a_write = False
        self.wake()

    def entry(self, injection_ref):
        if not self._awake.is_set():
            self.waited_for.set()
        self._awake.wait()
        return super().entry(injection_ref)

    def change(self, injection_ref, decide):
        if self.stalls_at_a_write:
            self.stalls_at_a_write = False
            self.stall()
        return super().change(injection_ref, decide)


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(card_call, "BACK_OFF_SECONDS", (0.001, 0.01))


@pytest.fixture
def ledger(monkeypatch):
    monkeypatch.setattr(notices, "LEDGER_WAIT_SECONDS", 0.05)
    ledger = StallingLedger()
    yield ledger
    ledger.wake()


def test_a_ledger_that_never_answers_keeps_neither_a_request_paused_nor_the_payment_open(ledger):
    guard, pauses = guard_through(relay := ScriptedRelay(), ledger=ledger), []
    ledger.stalls_at_a_write = True
    for name in ("João", "Maria", "Ana"):
        pauses.append(ScriptedPause(card_request(name)))
        guard.settle(pauses[-1])
        ledger.waited_for.wait(60)
    wait_until(lambda: len(guard.events.so_far()) == 3, "all three to pause")
    guard.finish(grace=0)
    assert ([pause.settlements for pause in pauses], relay.calls) == ([["failed"]] * 3, [])
    assert (list(map(brief, outcomes(guard))), guard.card_sent) == (
        [("failed", "detached", "no")] * 3,
        "no",
    )


def test_the_page_gets_its_answer_although_the_ledger_has_stalled_since_the_call(ledger):
    relay, pause = ScriptedRelay(held=True), ScriptedPause()
    (guard := guard_through(relay, ledger=ledger)).settle(pause)
    relay.wait_for_a_call()
    ledger.stall()
    relay.release()
    assert (brief(outcomes(guard, 1)[0]), pause.settlements) == (RELAYED, ["fulfilled"])


@pytest.mark.parametrize(("once", "calls"), [(True, 0), (False, 1)])
def test_once_sends_no_card_after_it_has_said_that_none_was_sent(ledger, once, calls):
    guard, card = guard_through(relay := ScriptedRelay(), ledger=ledger, once=once), ScriptedPause()
    ledger.stalls_at_a_write = True
    guard.settle(card)
    ledger.waited_for.wait(60)
    in_a_header = ScriptedPause(BrowserRequest("GET", VAULT, {"x": PLACEHOLDER}))
    assert outcome_of(guard, in_a_header) == ("failed", "placeholder_in_header", "no")
    ledger.wake()
    wait_until(lambda: card.settlements, "the card to be settled")
    assert len(relay.calls) == calls


def test_a_subscriber_that_never_returns_holds_up_no_request_and_no_other_subscriber():
    guard, stuck, heard = guard_through(ScriptedRelay()), threading.Event(), []
    guard.events.subscribe(lambda _: stuck.wait())
    guard.events.subscribe(heard.append)
    assert outcome_of(guard) == RELAYED
    wait_until(lambda: len(heard) == 2, "the other subscriber")
    stuck.set()


def test_a_subscriber_may_end_the_payment():
    guard = guard_through(ScriptedRelay(Refused("card_removed")))
    guard.events.subscribe(lambda event: hasattr(event, "reason") and guard.finish())
    guard.settle(ScriptedPause())
    assert [event.to_dict()["event"] for event in guard.events] == ["paused", "refused"]


@pytest.mark.parametrize(
    ("answers", "told", "standing"),
    [
        ([NotSent(), NoAnswer(), BUSY, TOKEN], RELAYED, "relayed"),
        ([NoAnswer(), Unknown()], ("failed", "unknown", "maybe"), "unknown"),
        ([NotSent(), Refused("injection_expired")], ("refused", "injection_expired", "no"), "refused"),
        ([NoAnswer(), Refused("injection_expired")], ("refused", "injection_expired", "maybe"), "unanswered"),
        ([NoAnswer(), NotSent(lasting=True)], ("failed", "transport", "maybe"), "unanswered"),
        ([NoAnswer(lasting=True)], ("failed", "transport", "maybe"), "unanswered"),
        (
            [Refused("relaying_under_other_key")],
            ("refused", "relaying_under_other_key", "maybe"),
            "unanswered",
        ),
        ([Refused("card_unavailable", retryable=True)], ("refused", "card_unavailable", "no"), "refused"),
    ],
)
def test_retry_posts_the_same_key_until_an_answer_that_stands(answers, told, standing):
    relay, ledger, pause = ScriptedRelay(*answers, TOKEN), InMemoryLedger(), ScriptedPause()
    assert outcome_of(guard_through(relay, ledger=ledger, retry=True), pause) == told
    assert (len(relay.calls), len({call.idempotency_key for call in relay.calls})) == (len(answers), 1)
    assert ([attempt.standing for attempt in ledger.entry("inj_1").attempts], len(pause.settlements)) == (
        [standing],
        1,
    )


@pytest.mark.parametrize(("answer", "card_sent"), [(NotSent("no connection"), "no"), (BUSY, "maybe")])
def test_retry_stops_at_the_deadline_and_names_the_trouble(monkeypatch, answer, card_sent):
    monkeypatch.setattr(card_call, "BACK_OFF_SECONDS", (3600,))
    guard = guard_through(relay := ScriptedRelay(answer), retry=True, timeout=1)
    assert outcome_of(guard) == ("failed", "timeout", card_sent)
    guard.finish()
    [failure] = outcomes(guard)
    assert (str(failure.cause).endswith(("no connection", "relay_in_progress")), len(relay.calls)) == (
        True,
        1,
    )


@pytest.mark.parametrize(
    ("named", "shown"),
    [("req_01-a", "req_01-a"), (f"r{PLACEHOLDER[:8]}_{PLACEHOLDER[8:]}", None), ("a\x1b", None)],
)
def test_a_refusals_details_are_passed_on_if_they_are_fit_to_show(named, shown):
    outcome_of(guard := guard_through(ScriptedRelay(Refused("sapiom_error", False, named))))
    line = outcomes(guard)[0].to_dict()
    assert (line["retryable"], line.get("request_id")) == (False, shown)


def test_a_blocked_request_leaves_one_record_however_often_it_is_resent():
    guard = guard_through(ScriptedRelay(), ledger=(ledger := InMemoryLedger()))
    for _ in range(3):
        outcome_of(guard, ScriptedPause(origin=None))
    [blocked] = ledger.entry("inj_1").attempts
    assert (blocked.standing, blocked.refusal, blocked.destination) == ("blocked", "page_origin", VAULT)
    assert outcome_of(guard) == RELAYED
