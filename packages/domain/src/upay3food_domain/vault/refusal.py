"""The exception by which any check in the relay refuses to send the card."""

from upay3food_domain.cards.wire import RefusalReason
from upay3food_domain.errors import Upay3foodError


class Refusal(Upay3foodError):
    """The caller gets only `reason`. The message is for the owner's log, and never quotes the request."""

    def __init__(self, reason: RefusalReason, code: str, /, **figures: object) -> None:
        super().__init__(code, **figures)
        self.reason = reason


class InvalidCardFields(Refusal):
    """The request does not carry the card as its profile describes."""

    def __init__(self, code: str, /, **figures: object) -> None:
        super().__init__(RefusalReason.CARD_FIELDS_INVALID, code, **figures)
