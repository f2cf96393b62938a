"""JSON in and out, for the routes whose values the domain reads itself."""

import json
from collections.abc import Callable
from typing import Annotated, Any, Self, TypeVar

from fastapi import Request, Response
from pydantic import BaseModel, Field, StrictInt, ValidationError

from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.question import MAX_CENTS
from upay3food_messages.field_errors import invalid_field
from upay3food_relay.access import body_of
from upay3food_relay.error_answers import HEADERS

_Body = TypeVar("_Body")

Cents = Annotated[StrictInt, Field(gt=-MAX_CENTS, lt=MAX_CENTS)]


async def json_body(request: Request) -> dict[str, Any]:
    # Not pydantic's own parser, which refuses the half of an emoji that a page's title can hold.
    try:
        body = json.loads(await body_of(request) or "{}", parse_constant=int)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InvalidInput("relay.body_not_an_object")
    return body


def validated(validate: Callable[[Any], _Body], data: object) -> _Body:
    try:
        return validate(data)
    except ValidationError as error:
        raise invalid_field(error.errors(include_input=False)) from None


class Body(BaseModel, hide_input_in_errors=True):
    """The JSON body of a request. Keys that it does not name are ignored."""

    @classmethod
    async def of(cls, request: Request) -> Self:
        return validated(cls.model_validate, await json_body(request))


def json_answer(plain: object) -> Response:
    """Escaped to ASCII, as a page's title can hold half an emoji."""
    return Response(json.dumps(plain), media_type="application/json", headers=HEADERS)


def number_in(request: Request, name: str, default: float, most: float) -> float:
    """A number of the query, brought down to `most`."""
    try:
        if (number := float(request.query_params.get(name, default))) >= 0:
            return min(number, most)
    except ValueError:
        pass
    raise InvalidInput("relay.bad_number", name=name)
