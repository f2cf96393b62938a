"""The ledger's table, row by row, and then under thousands of schedules."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from upay3food_domain.errors import InvalidInput
from upay3food_domain.paying import retries
from upay3food_domain.paying.injection_record import LEASE, InjectionRecord
from upay3food_domain.paying.ledger import Attempt, LedgerEntry
from upay3food_domain.paying.retries import InjectionState, Move
from upay3food_domain.paying.wire import NoAnswer, NotSent, Refused, Relayed, Unknown
from upay3food_domain.testing.ledger import InMemoryLedger

NOW = datetime(2026, 3, 1, tzinfo=UTC)
SEND, SHARE, WAIT, FAIL = Move.SEND, Move.SHARE, Move.WAIT, Move.FAIL
RELAYED, EXPIRED, USED = Relayed(200), Refused("injection_expired"), Refused("already_relayed")
BUSY = Refused("relay_in_progress")


def after(*outcomes):
    """The entry after calls with one key. None leaves a call in flight."""
    entry = LedgerEntry("inj_1")
    for n, outcome in enumerate(outcomes):
        call = Attempt(
            id=str(n), key_hash="same", started_at=NOW, lease_until=NOW + LEASE, merchant="m", destination="d"
        )
        entry = retries.claimed(entry, call, NOW)
        assert call in entry.attempts
        entry = retries.answered(entry, call.id, outcome) if outcome else entry
    return entry


def row(entry, now=NOW):
    return *(retries.next_move(entry, key, now) for key in ("same", "other")), retries.card_sent(entry)


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ([], (SEND, SEND, "no")),
        ([EXPIRED], (SEND, SEND, "no")),
        ([Refused("a_new_reason")], (SEND, SEND, "no")),
        ([NotSent()], (SEND, SEND, "no")),
        ([None], (SHARE, WAIT, "maybe")),
        ([RELAYED], (SEND, SEND, "yes")),
        ([USED], (SEND, SEND, "yes")),
        ([NoAnswer()], (SEND, FAIL, "maybe")),
        ([BUSY], (SEND, FAIL, "maybe")),
        ([Unknown()], (FAIL, FAIL, "maybe")),
        # Doubt outlives a refusal and a failed connection, and ends only when the card is known to have gone.
        ([NoAnswer(), EXPIRED], (SEND, FAIL, "maybe")),
        ([NoAnswer(), NotSent()], (SEND, FAIL, "maybe")),
        ([NoAnswer(), RELAYED], (SEND, SEND, "yes")),
        ([NoAnswer(), USED], (SEND, SEND, "yes")),
        # A card that has gone stays gone, and a later doubt still blocks.
        ([RELAYED, EXPIRED], (SEND, SEND, "yes")),
        ([RELAYED, NoAnswer()], (SEND, FAIL, "yes")),
        ([RELAYED, Unknown()], (FAIL, FAIL, "yes")),
    ],
)
def test_the_table(outcomes, expected):
    assert row(after(*outcomes)) == expected


def test_a_flight_whose_lease_ran_out_was_sent_with_no_answer_unless_it_was_renewed():
    assert row(after(None), NOW + LEASE) == (SEND, FAIL, "maybe")
    assert row(retries.renewed(after(None), "0", NOW + 2 * LEASE), NOW + LEASE) == (SHARE, WAIT, "maybe")


@pytest.mark.parametrize("doubt", [Unknown(), NoAnswer(), None])
def test_a_person_settles_a_doubt_either_way(doubt):
    assert row(retries.resolved(after(doubt), paid=True, now=NOW + LEASE)) == (SEND, SEND, "yes")
    assert row(retries.resolved(after(doubt), paid=False, now=NOW + LEASE)) == (SEND, SEND, "no")


def test_not_paid_cannot_unsend_a_card_and_a_late_answer_corrects_it():
    assert row(retries.resolved(after(RELAYED, Unknown()), paid=False, now=NOW)) == (SEND, SEND, "yes")
    mistaken = retries.resolved(after(None), paid=False, now=NOW + LEASE)
    assert retries.card_sent(retries.answered(mistaken, "0", RELAYED)) == "yes"


@pytest.mark.parametrize("answer", [Unknown(), EXPIRED, RELAYED])
def test_giving_up_on_a_call_does_not_erase_the_answer_that_has_just_come(answer):
    assert retries.answered(after(answer), "0", NoAnswer()) == after(answer)


@pytest.mark.parametrize("outcomes", [[], [None], [RELAYED], [EXPIRED]])
def test_only_a_doubt_can_be_resolved(outcomes):
    with pytest.raises(InvalidInput):
        retries.resolved(after(*outcomes), paid=False, now=NOW)


class World:
    """Processes that share a ledger, and the truth that they cannot see.

    The relay deduplicates by key and by nothing else, so only the table keeps a second card from going.
    """

    def __init__(self, seed, seen):
        self.random, self.seen, self.now = random.Random(seed), seen, NOW
        self.ledger, self.ids = InMemoryLedger(), iter(range(10**6))
        self.processes = [self.start() for _ in range(3)]
        self.flights = {}
        self.cards = set()
        self.in_doubt = {}
        self.told_gone = self.told_unknown = False

    def start(self):
        return InjectionRecord(self.ledger, "inj_1", b"secret", lambda: self.now, lambda: str(next(self.ids)))

    def request(self):
        process, key = self.random.choice(self.processes), self.random.choice("AAB")
        call = process.claim(process.hash_of(key), merchant="m", destination="d", total=None)
        if call is None:
            self.seen["held back"] += 1
            return
        assert not self.told_unknown, "sent after the relay answered unknown"
        assert not any(f["lease"] > self.now for f in self.flights.values()), "two calls in flight"
        assert set(self.in_doubt.values()) <= {key}, "another key was sent while one was in doubt"
        outcome = self.random.choice([RELAYED, NoAnswer(), NoAnswer(), EXPIRED, NotSent(), BUSY, Unknown()])
        if outcome == RELAYED or (outcome in (NoAnswer(), BUSY, Unknown()) and self.random.random() < 0.6):
            self.cards.add(key)
        assert len(self.cards) < 2 or self.told_gone, "a second card went with no word of the first"
        self.flights[call] = {"by": process, "key": key, "outcome": outcome, "lease": self.now + LEASE}
        self.in_doubt[call] = key

    def answer(self):
        call = self.random.choice(list(self.flights))
        flight = self.flights.pop(call)
        flight["by"].record(call, outcome := flight["outcome"])
        self.seen["late answer"] += flight["lease"] <= self.now
        if outcome == RELAYED:
            live = {c for c, f in self.flights.items() if f["lease"] > self.now}
            self.in_doubt = {c: k for c, k in self.in_doubt.items() if k != flight["key"] or c in live}
            self.told_gone, self.told_unknown = True, self.told_unknown not in (False, flight["key"])
        elif outcome in (EXPIRED, NotSent()):
            self.in_doubt.pop(call, None)
        elif outcome == Unknown() and call in self.in_doubt:
            self.told_unknown = flight["key"]

    def crash(self):
        dead = self.processes.pop(self.random.randrange(3))
        for flight in self.flights.values():
            flight["dead"] = flight.get("dead") or flight["by"] is dead
        self.seen["crash in flight"] += any(flight["dead"] for flight in self.flights.values())
        self.flights = {call: flight for call, flight in self.flights.items() if not flight["dead"]}
        self.processes.append(self.start())

    def wait(self):
        self.now += timedelta(seconds=self.random.choice([1, 5, 20]))

    def run(self):
        for _ in range(25):
            self.random.choice(
                [self.request] * 3 + [self.answer] * 2 * bool(self.flights) + [self.crash, self.wait]
            )()
            said = self.random.choice(self.processes).card_sent()
            assert (said == "yes") == self.told_gone
            assert said != "no" or not self.cards, "a card that went was reported as not sent"
            assert said != "maybe" or self.in_doubt, "doubt was reported with no cause"
            self.seen[retries.state_of(self.ledger.entry("inj_1"), self.now)] += 1


def simulate(schedules):
    seen = Counter()
    for seed in range(schedules):
        World(seed, seen).run()
    return seen


def test_no_schedule_of_retries_timeouts_crashes_and_answers_breaks_the_table():
    seen = simulate(3000)
    assert min(seen[what] for what in [*InjectionState, "held back", "late answer", "crash in flight"]) > 100


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (InjectionState.IN_FLIGHT, (SEND, WAIT)),
        (InjectionState.IN_FLIGHT, (SHARE, SEND)),
        (InjectionState.UNANSWERED, (SEND, SEND)),
        (InjectionState.UNKNOWN, (SEND, FAIL)),
    ],
)
def test_the_simulation_notices_a_table_that_is_wrong(monkeypatch, state, moves):
    monkeypatch.setitem(retries._MOVES, state, moves)
    with pytest.raises(AssertionError):
        simulate(300)
