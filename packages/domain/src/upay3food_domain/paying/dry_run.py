"""A rehearsal on a new shop. It has no relay and no ledger, so it cannot pay."""

from upay3food_domain.errors import InvalidInput
from upay3food_domain.paying.events import Rehearsal
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.paying.guard import DEFAULT_TIMEOUT, PlaceholderGuard
from upay3food_domain.paying.held_request import HeldRequest
from upay3food_domain.paying.matching import HeldPlaceholder
from upay3food_domain.paying.origins import origin_of
from upay3food_domain.paying.profiles import BUILTIN_PROFILES, ProcessorProfile, profile_for
from upay3food_domain.paying.retries import CardSent
from upay3food_domain.paying.total_check import Approval, check_total


class DryRun(PlaceholderGuard):
    """Fails each request that a payment would stop, and reports what a payment would have made of it."""

    def __init__(
        self,
        placeholder: HeldPlaceholder,
        *,
        approval: Approval | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        super().__init__(placeholder, approval or Approval(), timeout)

    @property
    def card_sent(self) -> CardSent:
        return CardSent.NO

    @property
    def reads_pages(self) -> bool:
        return True

    def _decide(self, held: HeldRequest, objection: FailureReason | None) -> None:
        held.check = check_total(self.approval, held.pause.views())
        if objection is None and self.approval.checks_total:
            objection = held.check.objection
        url = held.pause.request.url
        exact = profile_for(url)
        profile = exact or _profile_by_path(url)
        held.rehearsal = Rehearsal(
            profile_id=profile.id if profile else None,
            needs_destination=profile is not exact,
            would_fail=objection,
        )
        self._fail(held, FailureReason.DRY_RUN)


def _profile_by_path(url: str) -> ProcessorProfile | None:
    """The profile that would allow this URL if the relay were told to allow its origin."""
    try:
        return profile_for(url, [p.also_at(origin_of(url) or "") for p in BUILTIN_PROFILES.values()])
    except InvalidInput:
        return None
