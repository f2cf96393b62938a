"""The card as its owner gives it to the relay. No error here holds any of what was given."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, StrictStr, ValidationError

from upay3food_domain.cards.card import Card
from upay3food_domain.errors import InvalidInput
from upay3food_messages.field_errors import invalid_field


def _digits_of_an_integer(value: object) -> object:
    return str(value) if type(value) is int and abs(value) < 10**20 else value


_Typed = Annotated[StrictStr, BeforeValidator(_digits_of_an_integer)]


class _TypedCard(BaseModel, hide_input_in_errors=True):
    number: _Typed
    cvc: _Typed
    expiry: _Typed | None = None
    month: _Typed | None = None
    year: _Typed | None = None

    def __repr_args__(self) -> list[tuple[str, object]]:
        return []


def card_from(given: Mapping[str, object]) -> Card:
    """Takes `number`, `month`, `year` and `cvc`. An `expiry` may stand for the month and the year."""
    try:
        typed = _TypedCard.model_validate(given)
    except ValidationError as error:
        problem = invalid_field(error.errors(include_input=False))
    else:
        expiry = typed.expiry or "/".join(part.strip() for part in (typed.month, typed.year) if part)
        # A year alone, such as 0329, must not pass for a whole expiry.
        return Card.parse(typed.number, expiry if typed.expiry or "/" in expiry else "", typed.cvc)
    # Raised out here, or pydantic's error would stay attached to it, with the card inside.
    raise InvalidInput("card.invalid", problem=problem)
