"""Whether a card or an order has gone."""

from enum import StrEnum


class CardSent(StrEnum):
    """Whether the real card has gone to the processor, or an order to the shop, by any request."""

    YES = "yes"
    NO = "no"
    MAYBE = "maybe"
