"""What a dry run found, in words."""

from collections.abc import Iterator

from upay3food.sentences.failures import ABOUT_THE_TOTAL, explained
from upay3food.sentences.totals import compared_totals
from upay3food_domain.cards.request_shape import RequestShape
from upay3food_domain.checkout.events import DryRunResult, RequestFailed
from upay3food_messages import say


def dry_run_report(event: RequestFailed, dry_run_result: DryRunResult) -> str:
    page, stop = event.page_origin or say("event.no_page"), dry_run_result.would_fail
    failure = stop and say("dry_run.would_fail", reason=stop, why=explained(event, stop))
    if event.order_sent:
        parts = [
            say("dry_run.order", page=page, destination=event.destination),
            failure or say("dry_run.would_go"),
        ]
    else:
        parts = [
            say("dry_run.card", page=page, destination=event.destination),
            _profile(event, dry_run_result),
        ]
        if event.check and stop not in ABOUT_THE_TOTAL:
            parts.append(compared_totals(event.check))
        parts.append(failure or _at_the_relay(dry_run_result))
        parts += _described(dry_run_result.request) if dry_run_result.request else ()
    return " ".join(parts)


def _profile(event: RequestFailed, dry_run_result: DryRunResult) -> str:
    if dry_run_result.profile_id is None:
        return say("dry_run.no_profile")
    code = "dry_run.profile_needs_destination" if dry_run_result.needs_destination else "dry_run.profile"
    return say(code, profile=dry_run_result.profile_id, destination=event.destination)


def _at_the_relay(dry_run_result: DryRunResult) -> str:
    if dry_run_result.would_refuse:
        return say(
            "dry_run.would_refuse", reason=dry_run_result.would_refuse, cause=dry_run_result.refusal_cause
        )
    if dry_run_result.untried_profile:
        return say("dry_run.untried_profile", profile=dry_run_result.untried_profile)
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
