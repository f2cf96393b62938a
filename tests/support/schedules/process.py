"""A guard's process. Its work on the ledger and the approver is the runtime's own; its browser is a model.

Every effect is done, and later answered, at a moment that the seed picks. Any may fail, before or after.
"""

import logging
from dataclasses import replace
from functools import partial

from support.schedules.shop import LIMIT
from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, Relayed, Unknown
from upay3food_domain.checkout.limits_approver import LimitsApprover
from upay3food_domain.checkout.machine import effects, inputs, table
from upay3food_domain.checkout.machine.one_pass import needs_examining
from upay3food_domain.checkout.machine.state import Settings, State
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.errors import StorageError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.approver import RelayInfo, RelayUnreachable
from upay3food_domain.testing import InMemoryLedger
from upay3food_runtime import earlier_runs
from upay3food_runtime.placeholders import Placeholders
from upay3food_runtime.questions import Questions
from upay3food_runtime.record_effects import RecordEffects

FLAGS = "lunch"
TOKEN, DECLINED, ECHO = Relayed(200), Relayed(402), Relayed(200, body="the placeholder")
UNSENT = (NotSent(), NotSent(lasting=True), Refused("provider_unavailable"))
_UNANSWERED = (NoAnswer(), NoAnswer(), NoAnswer(lasting=True), Refused("relay_in_progress"))
_POLLS = (effects.CheckTab, effects.FindPurchase, effects.ReportUnapproved)
_SILENT = logging.Logger("silent", logging.CRITICAL)


class Crash(BaseException):
    def __init__(self, process):
        self.process = process


class Faulty:
    """A port whose calls may raise `error`, before they take effect or after, or end the process."""

    def __init__(self, port, error, process):
        self._port, self._error, self._process = port, error, process

    def relay_info(self):
        return RelayInfo(page_url="", page_hosts=())

    def find(self, purchase_id, **_):
        return self._call("find", purchase_id)

    def __getattr__(self, name):
        return partial(self._call, name)

    def _call(self, name, *arguments, **options):
        world = self._process.world
        if world.fault() and world.chance(0.5):
            raise self._error("it is down")
        result = getattr(self._port, name)(*arguments, **options)
        if world.fault() and world.chance(0.5):
            raise Crash(self._process) if world.chance(0.1) else self._error("it did not answer")
        return result


class Process:
    def __init__(self, world):
        self.world, self.promises, self.held, self.events = world, world.promises, {}, []
        self.is_dead, self.running, self._alarm = False, 0, None
        owner = Faulty(world.relay.agent, RelayUnreachable, self) if world.has_an_owner else None
        payment = Payment(
            None,
            name="" if owner else FLAGS,
            approver=owner,
            approval=Approval() if owner else Approval(max_total=LIMIT),
            platforms=(),
            ledger=InMemoryLedger() if owner and world.chance(0.2) else world.ledger,
            key_secret=b"secret",
            clock=lambda: world.relay.now,
            new_id=world.ids.__next__,
        )
        entries = earlier_runs.entries_to_load(payment)
        payment = replace(payment, ledger=Faulty(payment.ledger, StorageError, self))
        flags = LimitsApprover(payment)
        self._questions = Questions(owner or flags, lambda _: None)
        self._questions.closed.set()
        self._records = RecordEffects(
            payment, Placeholders(payment, self._questions), self._questions, _SILENT
        )
        for report in earlier_runs.reports_to_resend(entries, payment):
            self._records.queue_report(report)
        settings = Settings(
            timeout=55,
            limits=None if owner else payment.approval,
            purchase=payment.purchase,
            retry=world.chance(0.5),
            once=world.chance(0.1),
            dry_run=not owner and world.chance(0.05),
        )
        self.state = State(settings, purchases={} if owner else {FLAGS: flags.purchase})
        for entry in entries:
            self.state.ledger = self.state.ledger.having_seen(entry)
        self.tabs = [world.new_tab(self) for _ in range(world.pick([1, 1, 1, 2]))]

    @property
    def is_idle(self):
        is_ordering = self.state.is_ordering or any(tab.is_busy for tab in self.tabs)
        return not (is_ordering or self.state.unsettled or (self.running and not self.state.is_paused))

    def later(self, seconds, act):
        self.world.later(seconds, lambda: self.is_dead or act())

    def meet(self, item):
        """The browser has locked a press, or is about to send a request."""
        item.arrived_at = self.world.now
        if item.is_always_held or needs_examining(
            self.state, item.as_a_request(), lambda _: item.facts.key_hash
        ):
            self.held[name := next(self.world.ids)] = item
            self.feed(inputs.Arrived(name))
        else:
            self.promises.letting_go(self, item, None)
            item.tab.send(item, lambda _: None)

    def close(self):
        self.feed(inputs.Closing(inputs.EVERYONE))
        self.later(self.world.pick([0, 0.1, 3, 100]), lambda: self.feed(inputs.GivingUp(inputs.EVERYONE)))

    def feed(self, event):
        self.promises.hearing(self, event)
        if isinstance(event, inputs.Examined) and event.subject in self.state.subjects:
            self.held[event.subject].is_examined = True
        self.state, asked = table.step(self.state, event, self.world.now)
        for effect in asked:
            self.promises.check(self, effect)
        for effect in asked:
            if isinstance(effect, effects.Publish):
                self.events.append(effect.event)
            else:
                self._start(effect)
        self.world.interrupt(self, event, asked)
        wake_at = min((each.wake_at for each in self.state.subjects.values() if each.wake_at), default=None)
        if wake_at is not None and (self._alarm is None or wake_at < self._alarm):
            self._alarm = wake_at
            self.later(max(wake_at - self.world.now, 0) + 1e-6, partial(self._wake, wake_at))

    def _wake(self, alarm):
        if alarm == self._alarm:
            self._alarm = None
            due = [s.id for s in self.state.subjects.values() if s.wake_at and s.wake_at <= self.world.now]
            self.feed(inputs.TimerDue(due[0]) if due else inputs.RequestsSettled(inputs.NOBODY))

    def _start(self, effect):
        world, delay = self.world, self.world.latency()
        if isinstance(effect, effects.Record) and effect.report:
            self._records.queue_report(effect.report)
        if isinstance(effect, effects.Release) and self.held[effect.held].facts.press:
            self.held[effect.held].tab.forget_its_requests()
        if isinstance(effect, _POLLS):
            # While nothing happens, polls are slow, so that a long wait takes few steps.
            delay += min((world.now - world.acted_at) / 3, 200)
        self.running += 1
        self.later(delay, partial(self._finish, effect))

    def _finish(self, effect):
        may_break = not isinstance(effect, effects.FulfilOrFail | effects.Release | effects.Record)
        if may_break and self.world.fault() and self.world.chance(0.3):
            result = inputs.Failed(effect.subject, FailureReason.INTERNAL_ERROR, "KeyError")
        else:
            result = self._do(effect)
        self.later(self.world.latency(), partial(self._answer, result))

    def _answer(self, result):
        self.running -= 1
        if result:
            self.feed(result)

    def _do(self, effect):
        subject, records = effect.subject, self._records
        match effect:
            case effects.Examine():
                item = self.held[subject]
                return inputs.Examined(subject, None if item.kind == "stranger" else item.facts)
            case effects.ReadPage():
                return inputs.PageRead(subject, self.held[subject].read_its_page(effect.in_full))
            case effects.CheckTab():
                tab = self.held[effect.press].tab
                return inputs.TabChecked(subject, effect.press, tab.page_after(), tab.checkout.is_known)
            case effects.FulfilOrFail():
                return self._answer_the_page(effect)
            case effects.Release():
                return self._let_go(subject, effect.held)
            case effects.CallRelay():
                return self._call_the_relay(effect)
            case effects.AskApprover():
                said = records.ask(effect, self.held[subject].tab)
                if isinstance(said, inputs.ApproverAnswered):
                    self.world.tell_the_owner(said.purchase)
                return said
            case effects.FindPurchase():
                return records.find(effect)
            case effects.BookOrder():
                self.promises.booking(self.held[subject], effect.purchase)
                return records.book(effect)
            case effects.Record():
                return records.record(effect)
            case effects.ReportUnapproved():
                return records.report_unapproved(effect, self.tabs[0])
        return None

    def _answer_the_page(self, effect):
        is_taken = effect.answer is not None and not self.world.fault()
        for item in map(self.held.get, effect.held):
            said = ResponseKind.REJECTED if effect.answer is DECLINED else ResponseKind.UNCLEAR
            item.tab.hear(item, said if is_taken else ResponseKind.NEVER_LEFT)
        return inputs.RequestsSettled(effect.subject, () if is_taken else effect.held)

    def _let_go(self, subject, name):
        item = self.held[name]
        if item.facts.press:
            return None if item.tab.take(item) else inputs.NotDelivered(subject, name)
        item.tab.send(
            item, lambda response: subject and self.feed(inputs.ShopAnswered(subject, name, response))
        )
        return None

    def _call_the_relay(self, effect):
        item, world = self.held[effect.request], self.world
        outcome = world.pick([TOKEN] * 8 + [DECLINED, ECHO, Unknown(), *UNSENT, *_UNANSWERED])
        if isinstance(outcome, Relayed) or (outcome not in UNSENT and world.chance(0.6)):
            ask = self._owners_relay if world.has_an_owner else self._any_relay
            answer = ask(effect.purchase, item, outcome if isinstance(outcome, Relayed) else TOKEN)
            outcome = answer if isinstance(outcome, Relayed) else outcome
        self.promises.call_ended(self, effect.purchase, outcome)
        said = ResponseKind.REJECTED if outcome is DECLINED else ResponseKind.UNCLEAR
        response = ShopResponse(said, outcome.status) if isinstance(outcome, Relayed) else None
        return inputs.RelayAnswered(effect.subject, outcome, outcome is ECHO, response)

    def _owners_relay(self, purchase, item, answer):
        relay, before = self.world.relay, len(self.world.relay.received)
        relay.answer = lambda: answer
        outcome = relay.pay(purchase, name=item.facts.key_hash)
        if len(relay.received) > before:
            self.promises.card_went(purchase, item, answer, is_paid=answer is not DECLINED)
        return self.promises.cards[purchase][item.facts.key_hash] if isinstance(outcome, Relayed) else outcome

    def _any_relay(self, purchase, item, answer):
        """It knows a repeat by its key. Until it has been heard, only the guards keep a second card back."""
        gone = self.promises.cards.get(purchase, {})
        if item.facts.key_hash in gone:
            return gone[item.facts.key_hash]
        if gone and purchase in self.promises.known_gone:
            return Refused("already_relayed")
        self.promises.card_went(purchase, item, answer, is_paid=answer is not DECLINED)
        return answer
