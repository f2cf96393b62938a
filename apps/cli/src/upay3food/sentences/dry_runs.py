"""What a dry run found, in words."""

from collections.abc import Iterator

from upay3food.sentences.failures import ABOUT_THE_TOTAL, explained
from upay3food.sentences.totals import compared_totals
from upay3food_domain.cards.request_shape import RequestShape
from upay3food_domain.checkout.events import Rehearsal, RequestFailed
from upay3food_messages import say


def dry_run_report(event: RequestFailed, rehearsal: Rehearsal) -> str:
    page, stop = event.page_origin or say("event.no_page"), rehearsal.would_fail
    failure = stop and say("dry_run.would_fail", reason=stop, why=explained(event, stop))
    if event.order_sent:
        parts = [
            say("dry_run.order", page=page, destination=event.destination),
            failure or say("dry_run.would_go"),
        ]
    else:
        parts = [say("dry_run.card", page=page, destination=event.destination), _profile(event, rehearsal)]
        if event.check and stop not in ABOUT_THE_TOTAL:
            parts.append(compared_totals(event.check))
        parts.append(failure or _at_the_relay(rehearsal))
        parts += _described(rehearsal.request) if rehearsal.request else ()
    return " ".join(parts)


def _profile(event: RequestFailed, rehearsal: Rehearsal) -> str:
    if rehearsal.profile_id is None:
        return say("dry_run.no_profile")
    code = "dry_run.profile_needs_destination" if rehearsal.needs_destination else "dry_run.profile"
    return say(code, profile=rehearsal.profile_id, destination=event.destination)


def _at_the_relay(rehearsal: Rehearsal) -> str:
    if rehearsal.would_refuse:
        return say("dry_run.would_refuse", reason=rehearsal.would_refuse, cause=rehearsal.refusal_cause)
    if rehearsal.untried_profile:
        return say("dry_run.untried_profile", profile=rehearsal.untried_profile)
    return say("dry_run.would_relay")


def _described(request: RequestShape) -> Iterator[str]:
    yield say("dry_run.request", method=request.method, path=request.path)
    for code, names in (
        ("dry_run.fields", [f"{name} ({holds})" for name, holds in request.fields.items()]),
        ("dry_run.query", [f"{name} ({holds})" for name, holds in request.query.items()]),
        ("dry_run.headers", request.headers),
    ):
        if names:
            yield say(code, encoding=request.encoding, names=", ".join(names))
