"""How the relay says no over HTTP: one short line that repeats nothing of the request."""

import logging
from itertools import takewhile
from typing import Any

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.purchases.authorizing import TooLateToCancel
from upay3food_domain.purchases.entries import BadEntry
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_relay.owner_wire import AuthorizationRequest
from upay3food_relay_http.wire_models import (
    OWN_RELAY_HEADER,
    PausedRequest,
    RelayCall,
)

HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff", OWN_RELAY_HEADER: "1"}
_MALFORMED = "the body is not the JSON that this route takes"
_OUR_KEYS = {
    field.alias or name
    for model in (AuthorizationRequest, RelayCall, PausedRequest)
    for name, field in model.model_fields.items()
}

log = logging.getLogger("upay3food.relay")


class ShortErrors:
    """Nothing gets past here to the server, which would log an exception's text."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            await _answer_to(error)(scope, receive, send)


def _answer_to(error: Exception) -> Response:
    if isinstance(error, ValidationError):
        # The rest of an error's place can be the caller's own text, such as a header's name.
        key = ".".join(map(str, takewhile(_OUR_KEYS.__contains__, error.errors()[0]["loc"])))
        return error_answer(400, f"{key} is missing or not valid" if key else _MALFORMED)
    if isinstance(error, ClientDisconnect):
        return error_answer(400, _MALFORMED)
    if isinstance(error, PurchaseRefused):
        status = {"no_such_purchase": 404, "too_many": 429}.get(error.reason, 409)
        return JSONResponse({"error": str(error), "reason": error.reason}, status, HEADERS)
    if isinstance(error, BadEntry):
        return JSONResponse({"error": str(error), "field": error.field}, 400, HEADERS)
    if isinstance(error, InvalidInput):
        return error_answer(409 if isinstance(error, TooLateToCancel) else 400, str(error))
    if isinstance(error, StorageError):
        log.error("%s", error)
        return error_answer(503, "the relay cannot use its database; see its log")
    log.error("a request ended in an unexpected %s", type(error).__name__)
    return error_answer(500, "the relay failed; see its log")


def routing_answer(_request: Request, error: Any) -> Response:
    return error_answer(error.status_code, error.detail)


def error_answer(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status, HEADERS)
