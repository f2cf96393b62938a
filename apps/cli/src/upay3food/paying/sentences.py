"""Payment events in words. Whatever stops a payment names its fix."""

import shlex

from upay3food.showing.receipt import sentence as sentence_for
from upay3food_domain.paying.events import (
    CardRelayed,
    PaymentEvent,
    Rehearsal,
    RelayRefused,
    RequestFailed,
    RequestPaused,
)
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.paying.retries import CardSent
from upay3food_domain.paying.total_check import Approval, TotalCheck
from upay3food_domain.paying.wire import RefusalReason

_OTHER_WAY = "This checkout cannot be relayed; pay it another way."
_NEW_AUTHORIZATION = "ask the card's owner for a new authorization."
_FAILURES = {
    FailureReason.PLACEHOLDER_IN_HEADER: f"The placeholder is only in a header. {_OTHER_WAY}",
    FailureReason.UNSUPPORTED_ENCODING: f"The placeholder is encoded or compressed. {_OTHER_WAY}",
    FailureReason.UNREADABLE_BODY: (
        "The body is a stream or a file, and might hold the placeholder. Upload files outside a payment, "
        "or name --merchant to spare other sites."
    ),
    FailureReason.ENCRYPTED_CHECKOUT: f"The page encrypts the card itself. {_OTHER_WAY}",
    FailureReason.PAGE_ORIGIN: "No web page could be found for the request. Pay from the shop's own tab.",
    FailureReason.MERCHANT_MISMATCH: (
        "The page is {page_origin}, but the approved merchant is {merchant}. Pay there, or approve this one."
    ),
    FailureReason.PAGE_UNREADABLE: (
        "The page could not be read while its request waited. Try again; if it never can, check the total "
        "yourself and pay with no total check."
    ),
    FailureReason.QUOTE_INVALID: (
        "{figures} Bring one whole order summary on screen and pay again; `upay3food read --cdp URL --debug` "
        "shows what was read."
    ),
    FailureReason.TOTAL_CHANGED: "{figures} Correct the order, or approve the new total.",
    FailureReason.DRY_RUN: "Nothing was sent.",
    FailureReason.LEDGER_UNAVAILABLE: "The ledger failed: {cause}.",
    FailureReason.RELAY_UNREACHABLE: "There was {cause}. Start the relay or correct --relay, then pay again.",
    FailureReason.TRANSPORT: "The relay at {cause}. Only the very same request may be sent again.",
    FailureReason.TIMEOUT: "The request waited too long. Check the relay, or raise --timeout.",
    FailureReason.UNKNOWN: "An outcome is in doubt, so no further request is sent.",
    FailureReason.PLACEHOLDER_IN_RESPONSE: "The answer held the placeholder. Check the order with the shop.",
    FailureReason.FULFIL_FAILED: "The page did not get the answer. Check the order with the shop.",
    FailureReason.DETACHED: "The payment had ended.",
    FailureReason.INTERNAL_ERROR: "A fault in upay3food ({cause}). Please report it.",
}
_REFUSALS: dict[str, str] = {
    RefusalReason.ALREADY_RELAYED: "This authorization has been used; check the order with the shop.",
    RefusalReason.TOTAL_CHANGED: f"The total is not the one that was authorized; {_NEW_AUTHORIZATION}",
    RefusalReason.KEY_ROTATED: f"The relay's key has changed; {_NEW_AUTHORIZATION}",
    RefusalReason.CARD_REMOVED: f"The relay no longer holds that card; {_NEW_AUTHORIZATION}",
    RefusalReason.UNKNOWN_INJECTION: "The relay does not know it; check --transaction and --injection-ref.",
    RefusalReason.INJECTION_EXPIRED: f"The authorization has expired; {_NEW_AUTHORIZATION}",
    RefusalReason.PAYMENT_RELEASED: f"The authorization was cancelled; {_NEW_AUTHORIZATION}",
    RefusalReason.RELAY_IN_PROGRESS: "The relay is still on an earlier call; repeat the very same request.",
    RefusalReason.PAYMENT_NOT_AUTHORIZED: f"Check --profile, or {_NEW_AUTHORIZATION}",
    RefusalReason.DESTINATION_NOT_ALLOWED: "The profile forbids this address; --dry-run shows what fits.",
    RefusalReason.CARD_FIELDS_INVALID: "The card is not in the profile's fields; check what was typed.",
    RefusalReason.MERCHANT_MISMATCH: f"It is for another shop or account; {_NEW_AUTHORIZATION}",
    RefusalReason.PROVIDER_UNAVAILABLE: "The relay could not reach the processor; try again.",
    RefusalReason.NEEDS_NUMBER_TWICE: "This checkout needs the card's number twice; pay another way.",
    RefusalReason.NEEDS_COOKIES: "This shop takes the card itself, with your cookies; pay another way.",
}


def sentence(event: PaymentEvent) -> str:
    match event:
        case RequestPaused():
            return f"Paused: a request from {event.page_origin or 'no page'} to {event.destination}."
        case CardRelayed():
            total = f" for {event.check.page_total}" if event.check else ""
            return (
                f"Relayed{total}: the processor answered {event.status}. Check that the shop took the order."
            )
        case RelayRefused():
            fix = _REFUSALS.get(event.reason, "Ask whoever runs the relay what that means.")
            return f"Refused by the relay ({event.reason}). {fix}"
        case RequestFailed(rehearsal=Rehearsal() as rehearsal):
            return _rehearsed(event, rehearsal)
        case RequestFailed():
            return f"Failed ({event.reason}). {_why(event, event.reason)}"


def standing_of_the_card(card_sent: CardSent, injection_ref: str) -> str:
    return {
        CardSent.YES: "The card was sent.",
        CardSent.NO: "The card was not sent.",
        CardSent.MAYBE: f"The card may have been sent. {how_to_resolve(injection_ref)}",
    }[card_sent]


def how_to_resolve(injection_ref: str) -> str:
    command = f"upay3food payments resolve {shlex.quote(injection_ref)}"
    return f"Check with the shop, then run `{command}` with --paid or --not-paid."


def approved(approval: Approval) -> str | None:
    if approval.expected_total:
        return str(approval.expected_total)
    return f"at most {approval.max_total}" if approval.max_total else None


def _why(event: RequestFailed, reason: FailureReason) -> str:
    return _FAILURES[reason].format(
        page_origin=event.page_origin,
        merchant=event.merchant,
        cause=event.cause or "no detail",
        figures=_figures(event.check) if event.check else "",
    )


def _figures(check: TotalCheck) -> str:
    beside = f"; the approved total is {approved(check.approval)}" if check.approval.checks_total else ""
    if check.quote is None:
        return f"No order summary could be read{beside}."
    if check.quote.valid:
        return f"The page shows {check.page_total}, which adds up{beside}."
    shown = (
        f"The page shows {check.page_total}, which is not proved"
        if check.page_total
        else "No total is proved"
    )
    why = "; ".join(sentence_for(reason, check.quote.quote.currency) for reason in check.quote.reasons)
    return f"{shown} ({why}){beside}."


def _rehearsed(event: RequestFailed, rehearsal: Rehearsal) -> str:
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
        parts.append(_figures(event.check))
    parts.append(
        f"A payment would fail ({stop}). {_why(event, stop)}" if stop else "A payment would be relayed."
    )
    return " ".join(parts)
