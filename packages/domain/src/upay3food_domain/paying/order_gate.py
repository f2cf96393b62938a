"""Guarding orders alone: a saved card, a wallet, Pix or cash needs no relay."""

import hashlib
import logging
from collections.abc import Iterable

from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS, Platform
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.entries import Ledger
from upay3food_domain.paying.core.state import Terms
from upay3food_domain.paying.errands import Books, Explain
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.guard import DEFAULT_TIMEOUT, Guard


class OrderGate(Guard):
    """Lets one order through under `approval`, however often it is started.

    `purchase` names that order in the ledger. Without it, the same approval is the same purchase.
    """

    def __init__(
        self,
        approval: Approval,
        *,
        ledger: Ledger,
        key_secret: bytes,
        clock: Clock,
        new_id: NewId,
        purchase: str | None = None,
        platforms: Iterable[Platform] = tuple(BUILTIN_PLATFORMS.values()),
        timeout: float = DEFAULT_TIMEOUT,
        explain: Explain | None = None,
    ) -> None:
        if not approval.checks_total:
            raise InvalidInput("an order needs a limit; give --max-total (max_total in Python)")
        if not key_secret:
            raise InvalidInput("the ledger's secret is empty")
        name = _name_of(approval) if purchase is None else purchase
        if not 0 < len(name.strip()) <= 200 or not name.isprintable():
            raise InvalidInput("the purchase's name must be 1 to 200 printable characters")
        super().__init__(
            Terms(injection_ref=name, approval=approval, once_ended=FailureReason.NOT_APPROVED),
            Examiner(None, approval, key_secret, tuple(platforms)),
            timeout=timeout,
            new_id=new_id,
            books=Books(ledger, clock, logging.getLogger("upay3food.paying")),
            explain=explain,
        )


def _name_of(approval: Approval) -> str:
    totals = [
        total and (total.cents, total.currency) for total in (approval.expected_total, approval.max_total)
    ]
    terms = f"{totals} {approval.merchant} {approval.min_proof.value}"
    return hashlib.sha256(terms.encode()).hexdigest()[:12]
