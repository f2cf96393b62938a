"""What to do about each of a relay's refusals."""

from upay3food_domain.cards.wire import RefusalReason

_NEW_AUTHORIZATION = "ask the card's owner for a new authorization."
_REFUSALS: dict[str, str] = {
    RefusalReason.ALREADY_RELAYED: "This authorization has been used; check the order with the shop.",
    RefusalReason.TOTAL_CHANGED: f"The total is not the one that was authorized; {_NEW_AUTHORIZATION}",
    RefusalReason.KEY_ROTATED: f"The relay's key has changed; {_NEW_AUTHORIZATION}",
    RefusalReason.CARD_REMOVED: f"The relay no longer holds that card; {_NEW_AUTHORIZATION}",
    RefusalReason.UNKNOWN_INJECTION: "The relay does not know it; check --transaction and --injection-ref.",
    RefusalReason.INJECTION_EXPIRED: f"The authorization has expired; {_NEW_AUTHORIZATION}",
    RefusalReason.PAYMENT_RELEASED: f"The authorization was cancelled; {_NEW_AUTHORIZATION}",
    RefusalReason.ACCOUNT_CHANGED: "The shop's account is new; try again once the owner has accepted it.",
    RefusalReason.RELAY_IN_PROGRESS: "The relay is still on an earlier call; repeat the very same request.",
    RefusalReason.PAYMENT_NOT_AUTHORIZED: f"Check --profile, or {_NEW_AUTHORIZATION}",
    RefusalReason.DESTINATION_NOT_ALLOWED: "The profile forbids this address; --dry-run shows what fits.",
    RefusalReason.CARD_FIELDS_INVALID: "The card is not in the profile's fields; check what was typed.",
    RefusalReason.MERCHANT_MISMATCH: f"It is for another shop or account; {_NEW_AUTHORIZATION}",
    RefusalReason.PROVIDER_UNAVAILABLE: "The relay could not reach the processor; try again.",
    RefusalReason.MERCHANT_UNAVAILABLE: "The relay could not reach the shop's card address; try again.",
    RefusalReason.CARD_UNAVAILABLE: "The relay could not get at the card just now; try again later.",
    RefusalReason.PAYMENTS_STOPPED: "The relay's payments have been stopped; ask whoever runs it.",
    RefusalReason.SAPIOM_ERROR: "The relay had a fault of its own; try again, or tell whoever runs it.",
    RefusalReason.RELAYING_UNDER_OTHER_KEY: (
        "The relay is sending the card for another request; check the order with the shop."
    ),
    RefusalReason.STALE_GENERATION: "This placeholder is out of date; get the current one from the relay.",
    RefusalReason.NEEDS_NUMBER_TWICE: "This checkout needs the card's number twice; pay another way.",
    RefusalReason.NEEDS_COOKIES: "This shop takes the card itself, with your cookies; pay another way.",
}


def advice_on(reason: str) -> str:
    return _REFUSALS.get(reason, "Ask whoever runs the relay what that means.")
