"""Predicts what the relay would do with a card request, without calling it."""

from collections.abc import Mapping

from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.profiles import ProcessorProfile, profile_for
from upay3food_domain.cards.request_shape import shape_of
from upay3food_domain.cards.wire import RelayRequest, forwarded_headers
from upay3food_domain.checkout.events import DryRunResult
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.errors import InvalidInput
from upay3food_domain.vault.dry_run import would_refuse
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest


def dry_run(
    profiles: Mapping[str, ProcessorProfile],
    placeholder: HeldPlaceholder,
    approval: Approval,
    named: str | None,
    request: BrowserRequest,
    origin: str,
) -> DryRunResult:
    """Try the request against the profile that the payment `named`, or else against every built-in one."""
    exact = profile_for(request.url, profiles.values())
    fitting = exact or profile_for(request.url, _also_at(request.url, profiles))
    # A profile of the owner's own is in the relay, where a dry run cannot see it.
    untried = None if named in profiles else named
    used = fitting if not named or (fitting and fitting.id == named) else profiles.get(named)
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
    return DryRunResult(
        profile_id=fitting.id if fitting else None,
        needs_destination=fitting is not exact,
        would_fail=None,
        would_refuse=refusal.reason.value if refusal else None,
        refusal_cause=str(refusal) if refusal else None,
        untried_profile=untried,
        request=shape_of(request, placeholder),
    )


def _also_at(url: str, profiles: Mapping[str, ProcessorProfile]) -> list[ProcessorProfile]:
    """The profiles as they would be if the relay were told to allow this URL's origin."""
    try:
        return [profile.also_at(origin_of(url) or "") for profile in profiles.values()]
    except InvalidInput:
        return []
