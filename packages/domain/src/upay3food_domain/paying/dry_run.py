"""A rehearsal on a new shop. It has no relay and no ledger, so it cannot pay."""

from functools import partial

from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.profiles import BUILTIN_PROFILES, ProcessorProfile, profile_for
from upay3food_domain.cards.request_shape import shape_of
from upay3food_domain.cards.wire import RelayRequest, forwarded_headers
from upay3food_domain.checkout.events import Rehearsal
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.errors import InvalidInput
from upay3food_domain.paying.core.state import Terms
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.guard import DEFAULT_TIMEOUT, Guard
from upay3food_domain.vault.rehearsal import would_refuse
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest


class DryRun(Guard):
    """Fails each request that a payment would stop, and reports what a payment would have made of it.

    `profile_id` is the profile that the payment would name; without it, any built-in one may fit.
    """

    def __init__(
        self,
        placeholder: HeldPlaceholder,
        *,
        approval: Approval | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        profile_id: str | None = None,
        platforms: tuple[Platform, ...] | None = None,
    ) -> None:
        approval = approval or Approval()
        super().__init__(
            Terms(injection_ref=placeholder.injection_ref, approval=approval, dry_run=True),
            Examiner(
                placeholder,
                approval,
                platforms=platforms,
                rehearse=partial(_rehearse, placeholder, approval, profile_id),
            ),
            timeout=timeout,
        )


def _rehearse(
    placeholder: HeldPlaceholder, approval: Approval, named: str | None, request: BrowserRequest, origin: str
) -> Rehearsal:
    exact = profile_for(request.url)
    fitting = exact or profile_for(request.url, _also_at(request.url))
    # A profile of the owner's own is in the relay, where a dry run cannot see it.
    untried = None if named in BUILTIN_PROFILES else named
    used = fitting if not named or (fitting and fitting.id == named) else BUILTIN_PROFILES.get(named)
    sent = RelayRequest(
        transaction_id="",
        injection_ref=placeholder.injection_ref,
        profile_id=used.id if used else "",
        page_origin=origin,
        method=request.method,
        url=request.url,
        headers=forwarded_headers(request.headers, used.forward_headers if used else ()),
        body=(request.body or b"").decode("utf-8", "replace"),
    )
    refusal = None if untried else would_refuse(used, sent, max_total=approval.max_total)
    return Rehearsal(
        profile_id=fitting.id if fitting else None,
        needs_destination=fitting is not exact,
        would_fail=None,
        would_refuse=refusal.reason.value if refusal else None,
        refusal_cause=refusal.cause if refusal else None,
        untried_profile=untried,
        request=shape_of(request, placeholder),
    )


def _also_at(url: str) -> list[ProcessorProfile]:
    """The profiles as they would be if the relay were told to allow this URL's origin."""
    try:
        return [profile.also_at(origin_of(url) or "") for profile in BUILTIN_PROFILES.values()]
    except InvalidInput:
        return []
