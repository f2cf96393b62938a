"""One schedule: the clock, the owner, the agent, and what the guards share. The seed decides everything."""

import heapq
import itertools
import random
from contextlib import suppress
from datetime import timedelta
from functools import partial

from support.purchases import PurchaseRig
from support.schedules.agent import HABITS, AgentsTab
from support.schedules.process import Crash, Process
from support.schedules.promises import Promises
from support.schedules.shop import LIMIT, Checkout
from upay3food_domain.checkout.machine import effects, inputs
from upay3food_domain.errors import InvalidInput
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.purchases.purchase import Kind, PurchaseState
from upay3food_domain.testing import InMemoryLedger

_ACTS = 14
_QUIET_SECONDS = 1500
_CRUCIAL = (effects.BookOrder, effects.Release, effects.CallRelay, effects.Record)


class World:
    """With an owner, the relay's own rules approve. Without one, flags approve a single purchase.

    `habit` is what the agent does most, besides pressing. The seed picks a trait that is not given.
    """

    new_tab = AgentsTab

    def __init__(self, seed, seen, *, has_an_owner=None, habit=None, guards=None, interruptions=None):
        self.random, self.seen, self.ids = random.Random(seed), seen, map(str, itertools.count())
        self.now, self.acted_at = 1.0, 0.0
        self._ahead, self._order = [], itertools.count()
        self.has_an_owner = self.chance(0.6) if has_an_owner is None else has_an_owner
        self.habit = habit or self.pick(HABITS)
        self.fault_rate = self.pick([0, 0.01, 0.04, 0.15])
        self._interruptions = interruptions or self.pick([0, 0.03, 0.15])
        self.relay, self.ledger, self.checkout = PurchaseRig(), InMemoryLedger(), Checkout.picked(self)
        self._began, self.promises = self.relay.now, Promises(self)
        self.processes = [Process(self) for _ in range(guards or self.pick([1, 1, 2, 3]))]

    def chance(self, of):
        return self.random.random() < of

    def pick(self, choices):
        return self.random.choice(choices)

    def fault(self):
        return self.chance(self.fault_rate)

    def latency(self):
        return self.pick([0.5, 3, 3, 20, 100]) if self.fault() else self.random.random() / 20

    def later(self, seconds, act):
        heapq.heappush(self._ahead, (self.now + seconds, next(self._order), act))

    def run(self):
        acts = [self._browse] * 12 + [self._resolve_in_the_ledger]
        acts += [self._rule_on_any] * 2 * self.has_an_owner
        for _ in range(_ACTS):
            self.pick(acts)()
            self.acted_at = self.now
            self.wait(self.pick([0, 0.02, 0.1, 0.5, 0.5, 2, 2, 5, 15, 70, 700]))
        self.wait(_QUIET_SECONDS)
        self._interruptions = 0
        for tab in (tab for process in self.processes for tab in process.tabs):
            tab.forget_its_requests()
        self.wait(_QUIET_SECONDS)
        for process in self.processes:
            self.promises.at_the_end(process)

    def tell_the_owner(self, purchase):
        if purchase.state is PurchaseState.ASKED and self.chance(0.9):
            answer = self.pick([self._approve] * 4 + [self.relay.owner.deny])
            self.later(self.pick([0.5, 0.5, 3, 10, 80]), lambda: self._rule(answer, purchase.id))

    def interrupt(self, process, event, asked):
        """Few moments are of interest, and most of them follow a step that had effects."""
        if any(isinstance(effect, effects.Publish) for effect in asked) and self.chance(0.1):
            self.later(self.pick([0.2, 2]), self._rule_on_any)
        is_crucial = any(isinstance(effect, _CRUCIAL) for effect in asked)
        is_crucial |= isinstance(event, inputs.ConfirmationShown)
        if self.chance(self._interruptions * (1 if is_crucial else 0.1)):
            acts = [process.close, partial(self._crash, process), *[self.pick(process.tabs).act] * 2]
            process.later(self.pick([0, 0, 0.05]), self.pick(acts))

    def restart(self, process):
        process.is_dead = True
        self.processes[self.processes.index(process)] = Process(self)

    def wait(self, seconds):
        until = self.now + seconds
        while self._ahead and self._ahead[0][0] <= until:
            moment, _, act = heapq.heappop(self._ahead)
            self._set_the_clock(moment)
            try:
                act()
            except Crash as crash:
                self.restart(crash.process)
        self._set_the_clock(until)

    def _set_the_clock(self, moment):
        self.now, self.relay.now = moment, self._began + timedelta(seconds=moment)

    def _browse(self):
        process = self.pick(self.processes)
        if process.state.ended and self.chance(0.6):
            self.restart(process)
        else:
            self.pick(process.tabs).act()

    def _crash(self, process):
        self.seen["crash while ordering"] += process.state.is_ordering
        self.restart(process)

    def _rule_on_any(self):
        owner = self.relay.owner
        if purchases := self.relay.sees.newest(3):
            self._rule(
                self.pick([self._approve, owner.deny, self._resolve, self._resolve]), self.pick(purchases).id
            )

    def _approve(self, purchase_id):
        return self.relay.owner.approve(
            purchase_id, total=None if self.relay.agent.find(purchase_id).total else LIMIT
        )

    def _resolve(self, purchase_id):
        """She may be mistaken."""
        purchase = self.relay.owner.resolve(purchase_id, paid=self.chance(0.5))
        self.promises.was_resolved |= purchase.kind is Kind.UNAPPROVED_ORDER
        return purchase

    def _rule(self, answer, purchase_id):
        with suppress(InvalidInput):
            self.promises.ruled(answer(purchase_id))

    def _resolve_in_the_ledger(self):
        """Under flags this word is final, so it is true. Under an owner it always says `not paid`."""
        if not (self.has_an_owner or all(process.is_idle for process in self.processes)):
            return
        for purchase in {entry.injection_ref.removeprefix(order_ref("")) for entry in self.ledger.entries()}:
            for ref, went in ((purchase, self.promises.cards), (order_ref(purchase), self.promises.orders)):
                paid = bool(went.get(purchase)) and not self.has_an_owner
                with suppress(InvalidInput):
                    self.ledger.change(
                        ref, lambda e, p=paid: card_rules.resolved(e, paid=p, now=self.relay.now)
                    )
                    self.promises.resolved_in_the_ledger(ref)
