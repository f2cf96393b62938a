"""How a check deep in the relay says no."""

from upay3food_domain.cards.wire import RefusalReason


class Refusal(Exception):
    """`cause` is for the owner's log. It is made of our words and the profile's, never of the request's."""

    def __init__(self, reason: RefusalReason, cause: str) -> None:
        super().__init__(cause)
        self.reason = reason
        self.cause = cause


def invalid_fields(cause: str) -> Refusal:
    return Refusal(RefusalReason.CARD_FIELDS_INVALID, cause)
