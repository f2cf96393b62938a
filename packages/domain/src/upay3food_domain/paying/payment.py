"""Paying one injection: ask the ledger, check the total, call the relay once, and answer the page."""

import logging
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field

from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.paying.events import CardRelayed, RelayRefused
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.paying.guard import DEFAULT_TIMEOUT, PlaceholderGuard, start_thread
from upay3food_domain.paying.held_request import HeldRequest
from upay3food_domain.paying.injection_record import LEASE, InjectionRecord
from upay3food_domain.paying.ledger import Ledger
from upay3food_domain.paying.matching import HeldPlaceholder
from upay3food_domain.paying.page_response import page_response, response_holds
from upay3food_domain.paying.profiles import BUILTIN_PROFILES
from upay3food_domain.paying.retries import CardSent, Move
from upay3food_domain.paying.total_check import Approval, check_total
from upay3food_domain.paying.wire import (
    NoAnswer,
    NotSent,
    Refused,
    Relay,
    Relayed,
    RelayOutcome,
    RelayRequest,
    Unknown,
    forwarded_headers,
)

_POLL_SECONDS = 0.1
_NEVER_WIDENED = "shopify-card-vault"
_FAILURES = {
    NotSent: FailureReason.RELAY_UNREACHABLE,
    NoAnswer: FailureReason.TRANSPORT,
    Unknown: FailureReason.UNKNOWN,
}


@dataclass(eq=False, repr=False)
class _Call:
    """One call in flight, and the identical requests that wait for its answer. The first of them made it."""

    attempt_id: str
    key_hash: str
    request: RelayRequest
    waiters: list[HeldRequest]
    over: threading.Event = field(default_factory=threading.Event)


class Payment(PlaceholderGuard):
    """Sends the request that holds the placeholder to the relay, when the ledger and the approval allow.

    `key_secret` keys the hashes in the ledger. `forward_headers` are those that the relay's profile names.
    """

    def __init__(
        self,
        placeholder: HeldPlaceholder,
        *,
        transaction_id: str,
        profile_id: str,
        relay: Relay,
        ledger: Ledger,
        key_secret: bytes,
        clock: Clock,
        new_id: NewId,
        approval: Approval | None = None,
        forward_headers: Iterable[str] = (),
        timeout: float = DEFAULT_TIMEOUT,
        logger: logging.Logger | None = None,
    ) -> None:
        super().__init__(placeholder, approval or Approval(), timeout)
        for name, value in (("transaction id", transaction_id), ("profile id", profile_id)):
            if not value.strip(". ") or not value.isprintable():
                raise InvalidInput(f"the {name} is empty or not printable; use the one that the relay gave")
        builtin = BUILTIN_PROFILES.get(profile_id)
        named = (*(builtin.forward_headers if builtin else ()), *forward_headers)
        self._also_forward = () if profile_id == _NEVER_WIDENED else named
        self._transaction_id = transaction_id
        self._profile_id = profile_id
        self._relay = relay
        self._record = InjectionRecord(ledger, placeholder.injection_ref, key_secret, clock, new_id)
        self._log = logger or logging.getLogger("upay3food.paying")
        self._claiming = threading.Lock()
        self._calls: dict[str, _Call] = {}
        self._refusals: set[tuple[str, str]] = set()

    @property
    def card_sent(self) -> CardSent:
        return self._record.card_sent()

    def finish(self, grace: float = 3) -> None:
        """A call in flight gets `grace` seconds to answer, unless every request for it has timed out.

        It is then recorded as unanswered, so that a restart need not wait for its lease.
        """
        self.close()
        with self._claiming:
            calls = list(self._calls.values())
        for call in calls:
            if not call.over.wait(0 if all(held.timed_out for held in call.waiters) else grace):
                self._record_outcome(call, NoAnswer())
        super().finish()

    def _decide(self, held: HeldRequest, objection: FailureReason | None) -> None:
        if objection is not None:
            self._fail(held, objection)
            return
        request = self._relay_request(held)
        key_hash = self._record.hash_of(request.idempotency_key)
        while not held.taken:
            move, was_relayed = self._record.ask(key_hash)
            must_check = self.approval.checks_total and not was_relayed and move is not Move.SHARE
            if self._closed:
                self._fail(held, FailureReason.DETACHED)
            elif move is Move.FAIL:
                self._fail(held, FailureReason.UNKNOWN)
            elif must_check and held.check is None:
                # The page is read now even if the request must wait, and the ledger is then asked again.
                held.check = check_total(self.approval, held.pause.views())
            elif move is Move.SEND and must_check and held.check and held.check.objection:
                self._fail(held, held.check.objection)
            elif self._share_or_send(held, move, key_hash, request):
                return
            else:
                held.settled.wait(_POLL_SECONDS)

    def _relay_request(self, held: HeldRequest) -> RelayRequest:
        request = held.pause.request
        return RelayRequest(
            transaction_id=self._transaction_id,
            injection_ref=self.placeholder.injection_ref,
            profile_id=self._profile_id,
            page_origin=held.page_origin or "",
            method=request.method,
            url=request.url,
            headers=forwarded_headers(request.headers, self._also_forward),
            body=(request.body or b"").decode("utf-8"),
        )

    def _share_or_send(self, held: HeldRequest, move: Move, key_hash: str, request: RelayRequest) -> bool:
        """False when the request has to wait and ask again."""
        with self._claiming:
            if call := self._calls.get(key_hash):
                call.waiters.append(held)
                return True
            if move is not Move.SEND or held.taken:
                return False
            proved = held.check.page_total if held.check and not held.check.objection else None
            attempt_id = self._record.claim(
                key_hash, merchant=request.page_origin, destination=held.destination or "", total=proved
            )
            if attempt_id is None:
                return False
            if held.taken:
                # It was failed while the claim was being written, and may have been reported as not sent.
                self._record.record(attempt_id, NotSent())
                return False
            call = self._calls[key_hash] = _Call(attempt_id, key_hash, request, [held])
        self._conclude(call, self._send(call))
        return True

    def _send(self, call: _Call) -> RelayOutcome:
        def keep_the_lease() -> None:
            while not call.over.wait(LEASE.total_seconds() / 4):
                self._record.renew(call.attempt_id)

        try:
            start_thread(keep_the_lease)
            return self._relay.send(call.request)
        except Exception as error:
            return NoAnswer(f"the relay client raised {type(error).__name__}")

    def _conclude(self, call: _Call, outcome: RelayOutcome) -> None:
        if isinstance(outcome, Refused):
            outcome = Refused(self.placeholder.masked(outcome.reason))
        with self._reporting():
            self._note_outcome()
            self._end(call, outcome)
            if isinstance(outcome, Relayed):
                self._answer_the_page(call, outcome)
            elif isinstance(outcome, Refused):
                self._pass_on_refusal(call, outcome.reason)
            else:
                self._pass_on_failure(call, outcome)

    def _end(self, call: _Call, outcome: RelayOutcome) -> None:
        try:
            self._record_outcome(call, outcome)
        finally:
            with self._claiming:
                del self._calls[call.key_hash]
            call.over.set()

    def _record_outcome(self, call: _Call, outcome: RelayOutcome) -> None:
        try:
            self._record.record(call.attempt_id, outcome)
        except StorageError as error:
            self._log.error("The ledger could not record an outcome, and will show it in doubt: %s", error)

    def _answer_the_page(self, call: _Call, answer: Relayed) -> None:
        first = call.waiters[0]
        withheld = None if "origin" in call.request.headers else first.pause.request.header("origin")
        response = page_response(answer, withheld_origin=withheld)
        failures = []
        echoes = response_holds(response, self.placeholder.number)
        for held in filter(HeldRequest.take, call.waiters):
            if echoes:
                held.fail()
                failures.append((held, FailureReason.PLACEHOLDER_IN_RESPONSE))
            elif not held.fulfil(response):
                failures.append((held, FailureReason.FULFIL_FAILED))
        self.events.publish(
            CardRelayed(
                injection_ref=self.placeholder.injection_ref,
                destination=first.destination,
                page_origin=first.page_origin,
                status=answer.status,
                check=first.check,
            )
        )
        for held, reason in failures:
            self._report_failure(held, reason)

    def _pass_on_refusal(self, call: _Call, reason: str) -> None:
        for held in filter(HeldRequest.take, call.waiters):
            held.fail()
        with self._changed:
            if (call.key_hash, reason) in self._refusals:
                return
            self._refusals.add((call.key_hash, reason))
        first, ref = call.waiters[0], self.placeholder.injection_ref
        self._log.warning("The relay refused %s for %s: %r", ref, first.destination, reason)
        self.events.publish(
            RelayRefused(
                injection_ref=ref,
                destination=first.destination,
                page_origin=first.page_origin,
                reason=reason,
                card_sent=self.card_sent,
            )
        )

    def _pass_on_failure(self, call: _Call, outcome: NotSent | NoAnswer | Unknown) -> None:
        waiting = list(filter(HeldRequest.take, call.waiters))
        for held in waiting:
            held.fail()
        cause = None if isinstance(outcome, Unknown) else self._shown(outcome.cause)
        # An outcome that nobody waits for any more is still news.
        for held in waiting or call.waiters[:1]:
            self._report_failure(held, _FAILURES[type(outcome)], cause=cause)
