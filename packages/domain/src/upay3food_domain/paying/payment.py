"""Paying one injection: ask the ledger, check the total, call the relay once, and answer the page."""

import logging
from collections.abc import Iterable

from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.wire import Relay
from upay3food_domain.checkout.events import PaymentEvent, RelayRefused
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.ledger.entries import Ledger
from upay3food_domain.paying.core.state import Terms
from upay3food_domain.paying.errands import Books, Explain
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.guard import DEFAULT_TIMEOUT, Guard
from upay3food_domain.paying.relaying import Relaying


class Payment(Guard):
    """Sends the request that holds the placeholder to the relay, when the ledger and the approval allow.

    `key_secret` keys the hashes in the ledger. `forward_headers` are those that the relay's profile names.
    With `retry`, a passing failure keeps the request paused, and the same call is made until its deadline.
    With `platforms`, even none, it also lets one order through, under the same approval.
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
        retry: bool = False,
        platforms: Iterable[Platform] | None = None,
        explain: Explain | None = None,
    ) -> None:
        if not key_secret:
            raise InvalidInput("the ledger's secret is empty")
        approval, self._log = approval or Approval(), logger or logging.getLogger("upay3food.paying")
        super().__init__(
            Terms(injection_ref=placeholder.injection_ref, approval=approval, retry=retry),
            Examiner(placeholder, approval, key_secret, None if platforms is None else tuple(platforms)),
            explain=explain,
            timeout=timeout,
            new_id=new_id,
            books=Books(ledger, clock, self._log),
            relaying=Relaying(
                placeholder,
                relay,
                transaction_id=transaction_id,
                profile_id=profile_id,
                forward_headers=forward_headers,
            ),
        )
        self.events.subscribe(self._log_a_refusal)

    def _log_a_refusal(self, event: PaymentEvent) -> None:
        if isinstance(event, RelayRefused):
            ref, destination = event.injection_ref, event.destination
            self._log.warning("The relay refused %s for %s: %r", ref, destination, event.reason)
