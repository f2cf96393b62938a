"""What a dry run found, in words."""

from upay3food_domain.cards.request_shape import RequestShape
from upay3food_domain.checkout.events import Rehearsal, RequestFailed
from upay3food_domain.failure_reason import FailureReason


def rehearsed(event: RequestFailed, rehearsal: Rehearsal, *, why: str, figures: str) -> str:
    """`why` words what would have stopped it, and `figures` the total check."""
    if event.order_sent:
        stop = rehearsal.would_fail
        fate = f"It would fail ({stop}). {why}" if stop else "It would be let through."
        return f"Dry run: {event.page_origin or 'no page'} sends an order to {event.destination}. {fate}"
    if rehearsal.profile_id is None:
        profile = "No built-in profile fits it."
    elif rehearsal.needs_destination:
        allow = f"--allow-destination {rehearsal.profile_id}={event.destination}"
        profile = f"The profile {rehearsal.profile_id} fits it, if the relay runs with {allow}."
    else:
        profile = f"The profile {rehearsal.profile_id} fits it."
    stop = rehearsal.would_fail
    parts = [f"Dry run: {event.page_origin or 'no page'} sends its card to {event.destination}.", profile]
    if event.check and stop not in (FailureReason.QUOTE_INVALID, FailureReason.TOTAL_CHANGED):
        parts.append(figures)
    if stop:
        parts.append(f"A payment would fail ({stop}). {why}")
    elif rehearsal.would_refuse:
        parts.append(
            f"The relay would refuse a payment ({rehearsal.would_refuse}): {rehearsal.refusal_cause}."
        )
    elif rehearsal.untried_profile:
        parts.append(
            f"A payment would reach the relay, which alone knows the profile {rehearsal.untried_profile}."
        )
    else:
        parts.append("A payment would be relayed.")
    if rehearsal.request:
        parts.append(_described(rehearsal.request))
    return " ".join(parts)


def _described(request: RequestShape) -> str:
    listed = {
        f"Fields, as {request.encoding}": [f"{name} ({holds})" for name, holds in request.fields],
        "Query": [f"{name} ({holds})" for name, holds in request.query],
        "Headers": request.headers,
    }
    lists = (f" {title}: {', '.join(names)}." for title, names in listed.items() if names)
    return f"The request is {request.method} {request.path}.{''.join(lists)}"
