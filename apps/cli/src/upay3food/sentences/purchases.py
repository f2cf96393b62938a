"""Events in words where the owner approves."""

from upay3food.sentences import payments
from upay3food.sentences.advice import advice_with_an_owner
from upay3food_domain.checkout.events import PaymentEvent, RelayRefused, RequestFailed


def sentence(event: PaymentEvent) -> str:
    was_let_go = isinstance(event, RequestFailed) and event.receipt is not None
    if was_let_go or not isinstance(event, RequestFailed | RelayRefused):
        return payments.sentence(event)
    if not (advice := advice_with_an_owner(event)):
        return payments.sentence(event)
    cause = event.cause if isinstance(event, RequestFailed) else None
    return f"Stopped ({event.reason}{f': {cause}' if cause else ''}). {advice}"
