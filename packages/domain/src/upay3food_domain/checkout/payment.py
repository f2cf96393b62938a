"""The configuration of a guard."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field

from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.cards.wire import Relay
from upay3food_domain.checkout.events import RelayRefused, RequestFailed
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.ledger.entries import Ledger
from upay3food_domain.message import Message
from upay3food_domain.purchases.approver import Approver

DEFAULT_TIMEOUT = 55.0
_LONGEST_TIMEOUT = 3600.0


def _reason_only(event: RequestFailed | RelayRefused) -> str:
    return str(Message("agent.payment_stopped", reason=event.reason, why=Message("agent.tell_the_buyer")))


@dataclass(frozen=True)
class Payment:
    """Who approves, which placeholder is held, and which relay and ledger are used.

    With an `approver`, the owner approves each purchase. Otherwise `approval` approves a single one, which
    the ledger knows by the placeholder's reference, or else by `name`.
    """

    placeholder: HeldPlaceholder | None
    _: KW_ONLY
    ledger: Ledger
    key_secret: bytes = field(repr=False)
    """The key of the request hashes in the ledger."""
    clock: Clock
    new_id: NewId
    relay: Relay | None = None
    transaction_id: str = ""
    profile_id: str = ""
    forward_headers: Iterable[str] = ()
    """The extra headers that the relay's profile needs."""
    profiles: Mapping[str, ProcessorProfile] = field(default_factory=dict)
    """The built-in processor profiles. They name headers to forward, and a dry run tries them."""
    approver: Approver | None = None
    approval: Approval = field(default_factory=Approval)
    name: str = ""
    platforms: Iterable[Platform] | None
    """The known shop platforms, which may be empty.

    With None, only the card is guarded and no press is locked.
    """
    retry: bool = False
    """After a transient failure of the relay, keep the request paused and try again until `timeout`."""
    dry_run: bool = False
    """Report what would be paid, and write, send and order nothing."""
    timeout: float = DEFAULT_TIMEOUT
    logger: logging.Logger | None = None
    explain: Callable[[RequestFailed | RelayRefused], str] = _reason_only
    """Words a failure for the page's console, which the shop can read."""

    def __post_init__(self) -> None:
        checked_timeout(self.timeout)
        if not self.key_secret:
            raise InvalidInput("option.empty_secret")
        if not (self.approver or (0 < len(self.purchase.strip()) <= 255 and self.purchase.isprintable())):
            raise InvalidInput("option.bad_purchase")
        if self.placeholder and not self.dry_run:
            for code, value in (
                ("option.bad_transaction", self.transaction_id),
                ("option.bad_profile", self.profile_id),
            ):
                if not value.strip(". ") or not value.isprintable():
                    raise InvalidInput(code)

    @property
    def purchase(self) -> str:
        """The name of the single approved purchase. Empty if the owner approves each one."""
        return self.placeholder.injection_ref if self.placeholder else self.name


def checked_timeout(timeout: float) -> float:
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise InvalidInput("option.bad_timeout", seconds=_LONGEST_TIMEOUT)
    return timeout
