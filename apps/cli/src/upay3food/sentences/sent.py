"""Whether the card and the order were sent, and how to settle a doubt."""

import shlex

from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.purchases.purchase import ID_PREFIX
from upay3food_domain.sent import CardSent
from upay3food_messages import say


def card_status(sent: CardSent, injection_ref: str) -> str:
    return say(f"sent.card.{sent}", fix=how_to_resolve(injection_ref))


def order_status(sent: CardSent, purchase: str) -> str:
    return say(f"sent.order.{sent}", fix=how_to_resolve(order_ref(purchase)))


def how_to_resolve(ref: str) -> str:
    if is_the_owners(ref):
        return say("sent.owner_resolves")
    return say("sent.resolve", ref=shlex.quote(ref))


def is_the_owners(ref: str) -> bool:
    """Whether a ledger's reference is that of a purchase at the owner's relay, or of its order."""
    return ref.removeprefix(order_ref("")).startswith(ID_PREFIX)
