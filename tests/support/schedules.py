"""Seeded schedules for the paying core: processes that share a ledger, and the truth that they cannot see.

Every errand is done, and later answered, at a moment that the seed picks, or never. The relay deduplicates by
key and by nothing else, so only the core keeps a second card from going.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from upay3food_domain.paying.core import effects, inputs, table
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import State, Terms

from upay3food_domain import Approval, FailureReason, LedgerEntry, Money
from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, Relayed, Unknown
from upay3food_domain.checkout.events import CardRelayed, RequestPaused
from upay3food_domain.checkout.total_check import TotalCheck

APPROVAL = Approval(max_total=Money(5000))
SHOP = "https://shop.example"
TIMEOUT = 55
TOKEN, ECHO = Relayed(200), Relayed(400)
_UNSENT = (NotSent(), NotSent(lasting=True), Refused("provider_unavailable"))
_UNCLEAR = (
    NoAnswer(),
    NoAnswer(),
    NoAnswer(lasting=True),
    Refused("relay_in_progress"),
    Refused("relaying_under_other_key"),
    Unknown(),
)


@dataclass
class Request:
    """`kind` is `card`, `stranger` (none of our business) or `header` (the number, where it cannot go)."""

    kind: str
    key: str
    over_the_limit: bool
    settled: int = 0


@dataclass(eq=False)
class Process:
    state: State
    requests: dict = field(default_factory=dict)
    errands: list = field(default_factory=list)
    replies: list = field(default_factory=list)
    alarms: list = field(default_factory=list)
    open_calls: int = 0
    may_have_sent: bool = False
    heard_unknown: bool = False
    must_stop: bool = False


class World:
    def __init__(self, seed, seen):
        self.random, self.seen = random.Random(seed), seen
        self.now, self.ids = datetime(2026, 3, 1, tzinfo=UTC), iter(range(10**6))
        self.ledger, self.cards, self.approved_keys, self.known_gone = {}, set(), set(), set()
        self.processes = [self.start() for _ in range(self.random.choice([1, 2, 2, 3]))]

    def chance(self, of):
        return self.random.random() < of

    def start(self):
        terms = Terms(injection_ref="inj_1", approval=APPROVAL, retry=self.chance(0.5), once=self.chance(0.3))
        return Process(State(terms))

    def run(self):
        moves = [self.arrive] * 3 + [self.work] * 8 + [self.wait, self.rare]
        for _ in range(60):
            self.random.choice(moves)(self.random.choice(self.processes))
        for process in self.processes:
            self.drain(process)

    def drain(self, process):
        """Nothing hangs for good here, so all that was held must come to an end."""
        for _ in range(5000):
            if process.errands or process.replies:
                self.work(process)
            elif any(each.stage is not Stage.PLACED for each in process.state.subjects.values()):
                assert process.alarms, "a subject waits for nothing"
                self.wait(process)
            else:
                break
        assert all(request.settled == 1 for request in process.requests.values()), "a request stayed paused"

    def arrive(self, process):
        name = str(next(self.ids))
        process.requests[name] = self.new_request(process)
        process.alarms.append((self.now + timedelta(seconds=TIMEOUT), inputs.Deadline(name)))
        self.feed(process, inputs.Arrived(name))

    def new_request(self, process):
        kind = self.random.choice(["card"] * 8 + ["stranger", "header"])
        return Request(kind, self.random.choice("AAB"), self.chance(0.2))

    def work(self, process):
        for _ in range(self.random.choice([1, 3, 8])):
            if process.errands and (not process.replies or self.chance(0.5)):
                errand = process.errands.pop(self.random.randrange(len(process.errands)))
                process.replies.append((self.do(process, errand), self.what_has_gone()))
            elif process.replies:
                self.feed(process, *process.replies.pop(self.random.randrange(len(process.replies))))

    def wait(self, process):
        self.now += timedelta(seconds=self.random.choice([0.3, 0.3, 3, 20]))
        due = [event for moment, event in process.alarms if moment <= self.now]
        process.alarms = [alarm for alarm in process.alarms if alarm[0] > self.now]
        for event in due:
            self.feed(process, event)

    def rare(self, process):
        if self.chance(0.3):
            self.seen["crash in flight"] += bool(process.state.flights)
            self.processes[self.processes.index(process)] = self.start()
        elif self.chance(0.3):
            process.must_stop = True
            self.feed(process, inputs.Closing(inputs.EVERYONE))
            if self.chance(0.5):
                self.feed(process, inputs.GivingUp(inputs.EVERYONE))

    def what_has_gone(self):
        return {"card": bool(self.cards)}

    def do(self, process, errand):
        subject, request = errand.subject, process.requests.get(errand.subject)
        if isinstance(errand, effects.Tell):
            refuses = isinstance(errand.word, Relayed) and self.chance(0.1)
            return inputs.Told(subject, errand.requests, errand.requests if refuses else ())
        if isinstance(errand, effects.Post):
            outcome = self.relay(process.requests[errand.request].key)
            return inputs.RelaySaid(subject, outcome, echoes=outcome is ECHO)
        if self.chance(0.01):
            return inputs.Broke(subject, "KeyError")
        if isinstance(errand, effects.Consult):
            return self.consult(errand)
        if isinstance(errand, effects.ReadPage):
            objection = FailureReason.TOTAL_CHANGED if request.over_the_limit else None
            if not objection:
                self.approved_keys.add(request.key)
            return inputs.PageRead(subject, TotalCheck(APPROVAL, None, objection))
        if request.kind == "stranger":
            return inputs.Spared(subject)
        return self.examined(subject, request)

    def examined(self, subject, request):
        objection = FailureReason.PLACEHOLDER_IN_HEADER if request.kind == "header" else None
        where = {"destination": "https://vault.example", "page_origin": SHOP}
        return inputs.Examined(subject, **where, key_hash=request.key, objection=objection)

    def consult(self, errand):
        entry, fails = self.ledger.get(errand.ref, LedgerEntry(errand.ref)), self.chance(0.06)
        if errand.change and not (fails and self.chance(0.5)):
            entry = self.ledger[errand.ref] = errand.change.applied(entry, self.now)
        if fails:
            return inputs.LedgerFailed(errand.subject, "the disk is full")
        return inputs.LedgerSaid(errand.subject, entry, self.now)

    def relay(self, key):
        outcome = self.random.choice([TOKEN, TOKEN, ECHO, *_UNSENT, *_UNCLEAR])
        if isinstance(outcome, Relayed) or (outcome in _UNCLEAR and self.chance(0.6)):
            if self.cards - {key} and self.known_gone:
                return Refused("already_relayed")
            self.cards.add(key)
            assert len(self.cards) == 1, "a card was sent twice"
        return outcome

    def feed(self, process, event, had_gone=None):
        if isinstance(event, inputs.RelaySaid):
            process.open_calls -= 1
            process.may_have_sent |= event.outcome not in _UNSENT
            process.heard_unknown |= event.outcome == Unknown()
            if isinstance(event.outcome, Relayed):
                self.known_gone |= self.cards
        subject = process.state.subjects.get(event.subject)
        self.seen[subject and subject.stage, type(event)] += 1
        if event.subject == inputs.EVERYONE:
            self.seen.update((each.stage, type(event)) for each in process.state.subjects.values())
        process.state, asked = table.step(process.state, event)
        process.open_calls += sum(isinstance(effect, effects.Post) for effect in asked)
        for effect in asked:
            if isinstance(effect, effects.Report):
                just_read = isinstance(event, inputs.LedgerSaid) and had_gone
                self.check_report(process, effect.event, just_read or {})
            elif isinstance(effect, effects.Alarm):
                process.alarms.append((self.now + timedelta(seconds=effect.seconds), effect.input))
            else:
                self.check_errand(process, effect)
                process.errands.append(effect)

    def check_errand(self, process, errand):
        if isinstance(errand, effects.Tell):
            assert errand.word is not ECHO, "the page was given the placeholder"
            for request in map(process.requests.get, errand.requests):
                request.settled += 1
                assert request.settled == 1, "a request was settled twice"
                self.check_settlement(process, request, errand.word)
        elif isinstance(errand, effects.Post):
            request = process.requests[errand.request]
            assert (request.kind, request.settled) == ("card", 0), "a request that was failed was sent"
            assert request.key in self.approved_keys, "a card went for a total that was not approved"
            assert not process.must_stop, "a card went after the payment had ended"
            assert self.known_gone or not process.heard_unknown, "a card went after `unknown`"

    def check_settlement(self, process, request, word):
        goes = word in (effects.Word.PROCEED, effects.Word.WATCH)
        assert not goes or request.kind == "stranger", "a placeholder was delivered"

    def check_report(self, process, event, had_gone):
        if isinstance(event, RequestPaused):
            return
        self.seen[getattr(event, "reason", type(event).__name__)] += 1
        process.must_stop |= process.state.terms.once
        if event.card_sent == "no":
            assert not process.may_have_sent, "a doubt was called not sent"
            assert not process.open_calls, "a call in flight was called not sent"
            assert not had_gone.get("card"), "a card that had gone was called not sent"
        assert event.card_sent != "yes" or self.cards, "a card that never went was called sent"
        assert event.card_sent == "yes" or not isinstance(event, CardRelayed)


def simulate(seeds, world=World):
    """How often each stage met each input, and each outcome was reported."""
    seen = Counter()
    for seed in seeds:
        try:
            world(seed, seen).run()
        except AssertionError as error:
            raise AssertionError(f"seed {seed}: {error}") from error
    return seen
