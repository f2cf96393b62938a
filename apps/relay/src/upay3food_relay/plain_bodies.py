"""JSON in and out, for the routes whose values the domain reads itself."""

import json
from typing import Any

from fastapi import Request, Response

from upay3food_domain.errors import InvalidInput
from upay3food_relay.access import body_of
from upay3food_relay.error_answers import HEADERS


async def json_body(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(await body_of(request) or "{}", parse_constant=int)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InvalidInput("the body must be a JSON object")
    return body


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
    raise InvalidInput(f"{name} must be a number that is not negative")
