"""Runs the state machine's effects on the ledger, the approver and the relay."""

import logging
from collections.abc import Callable
from functools import partial

from upay3food_domain.cards.wire import Relayed
from upay3food_domain.checkout.browser import TabView
from upay3food_domain.checkout.machine import effects, inputs
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse, read_response
from upay3food_domain.errors import StorageError, Upay3foodError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.changes import Ending
from upay3food_domain.ledger.order_rules import order_ref, still_stands
from upay3food_domain.message import Message
from upay3food_domain.purchases.approver import RelayUnreachable
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.web.requests import BrowserRequest, ShopAnswer
from upay3food_runtime.placeholders import Placeholders
from upay3food_runtime.questions import Questions, within_size_limit


class RecordEffects:
    """Makes each call, and returns its result or its error as an input of the machine."""

    def __init__(
        self, payment: Payment, placeholders: Placeholders, questions: Questions, log: logging.Logger
    ) -> None:
        self._payment, self._placeholders, self._questions, self._log = payment, placeholders, questions, log
        self._approver, self._outbox = questions.approver, questions.outbox

    def ask(self, effect: effects.AskApprover, picture: Callable[[], bytes | None]) -> inputs.Input:
        ask = partial(self._questions.ask, effect.question, effect.reading, picture, anew=effect.anew)
        return self._call_approver(effect.subject, ask)

    def find(self, effect: effects.FindPurchase) -> inputs.Input:
        find = partial(self._approver.find, effect.purchase, unless=PurchaseState.ASKED, wait=effect.seconds)
        return self._call_approver(effect.subject, find)

    def report_unapproved(self, effect: effects.ReportUnapproved, tab: TabView) -> inputs.Input:
        picture = within_size_limit(tab.picture()) if self._payment.approver else None
        report = partial(self._approver.report_unapproved, effect.question, picture, effect.receipt)
        return self._call_approver(effect.subject, report)

    def book(self, effect: effects.BookOrder) -> inputs.Input:
        """Claim an order.

        The ledger is written before the approver is called, so that a crash leaves a record.
        """
        change = None if effect.again else effect.claim
        result = self.record(effects.Record(effect.subject, order_ref(effect.purchase), change))
        if not isinstance(result, inputs.LedgerAnswered):
            return result
        is_written = any(attempt.id == effect.claim.id for attempt in result.entry.attempts)
        if not (is_written and still_stands(result.entry, effect.claim.id)):
            return result
        self._outbox.flush()
        claimed = self._call_approver(
            effect.subject, partial(self._approver.claim, effect.purchase, effect.claim.id)
        )
        return claimed if isinstance(claimed, inputs.Failed) else result

    def queue_report(self, report: effects.OrderReport) -> None:
        self._outbox.add(
            partial(self._approver.report, report.purchase, report.claim, report.sent, report.receipt)
        )

    def queue_pix(self, effect: effects.OfferPix) -> None:
        self._outbox.add(partial(self._approver.offer_pix, effect.purchase, effect.code))

    def record(self, effect: effects.Record) -> inputs.Input:
        ledger, clock, change = self._payment.ledger, self._payment.clock, effect.change
        try:
            if change is None:
                entry = ledger.entry(effect.ref)
            else:
                entry = ledger.change(effect.ref, lambda before: change.applied(before, clock()))
        except StorageError as error:
            cause = self._placeholders.examiner.masked_message(error.message)
            if isinstance(change, Ending):
                self._log.error(Message("guard.ledger_failed", error=cause))
            return inputs.Failed(effect.subject, FailureReason.LEDGER_UNAVAILABLE, cause)
        finally:
            if effect.report:
                self._outbox.flush()
        return inputs.LedgerAnswered(effect.subject, entry, clock())

    def call_relay(self, effect: effects.CallRelay, request: BrowserRequest) -> inputs.Input:
        forwarder = self._placeholders.forwarder(effect.purchase)
        if not isinstance(outcome := forwarder.post(request, effect.page_origin), Relayed):
            return inputs.RelayAnswered(effect.subject, outcome)
        order = self._placeholders.examiner.order_in(request)
        answer = ShopAnswer(outcome.status, body=outcome.body.encode("utf-8", "replace"))
        response = read_response(answer, order.platform if order else None)
        if order is None and response.kind is ResponseKind.ACCEPTED:
            # An id in a processor's response does not prove that the shop took the order.
            response = ShopResponse(ResponseKind.UNCLEAR, outcome.status)
        return inputs.RelayAnswered(effect.subject, outcome, forwarder.echoes(request, outcome), response)

    def _call_approver(self, subject: str, call: Callable[[], Purchase]) -> inputs.Input:
        try:
            purchase = call()
        except RelayUnreachable as error:
            return inputs.Failed(subject, FailureReason.RELAY_UNREACHABLE, error.message)
        except StorageError as error:
            return inputs.Failed(subject, FailureReason.LEDGER_UNAVAILABLE, error.message)
        except Upay3foodError as error:
            named = error.reason if isinstance(error, PurchaseRefused) else None
            reason = FailureReason(named) if named in tuple(FailureReason) else FailureReason.NOT_APPROVED
            adds_nothing = error.message.code == f"failure.{reason}"
            return inputs.Failed(subject, reason, None if adds_nothing else error.message)
        return inputs.ApproverAnswered(subject, purchase, self._questions.info.approval_url(purchase.id))
