"""How the relay says no over HTTP: one short line that repeats nothing of the request."""

import logging
from itertools import takewhile
from typing import Any

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from upay3food_domain.errors import InvalidInput, StorageError, Upay3foodError
from upay3food_domain.purchases.authorizations import TooLateToCancel
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_messages import in_language, say
from upay3food_relay.http_error import HttpError
from upay3food_relay.owner_wire import AuthorizationRequest
from upay3food_relay_http.wire_models import (
    OWN_RELAY_HEADER,
    PausedRequest,
    RelayCall,
)

HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff", OWN_RELAY_HEADER: "1"}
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
            told = _fit_to_tell(error)
            with in_language(Headers(scope=scope).get("accept-language") or "en"):
                body = {"error": str(told)}
            body |= {name: getattr(told, name) for name in ("reason", "field") if hasattr(told, name)}
            await JSONResponse(body, _status_of(told), HEADERS)(scope, receive, send)


def _fit_to_tell(error: Exception) -> Upay3foodError:
    if isinstance(error, HttpError | InvalidInput):
        return error
    if isinstance(error, ValidationError):
        # The rest of an error's place can be the caller's own text, such as a header's name.
        key = ".".join(map(str, takewhile(_OUR_KEYS.__contains__, error.errors()[0]["loc"])))
        return InvalidInput("relay.bad_field", field=key) if key else InvalidInput("relay.malformed_body")
    if isinstance(error, ClientDisconnect):
        return InvalidInput("relay.malformed_body")
    if isinstance(error, StorageError):
        log.error("%s", error)
        return HttpError(503, "relay.database_failed")
    log.error(say("log.unexpected_error", kind=type(error).__name__))
    return HttpError(500, "relay.failed")


def _status_of(error: Upay3foodError) -> int:
    if isinstance(error, HttpError):
        return error.status
    if isinstance(error, PurchaseRefused):
        return {"no_such_purchase": 404, "too_many": 429}.get(error.reason, 409)
    return 409 if isinstance(error, TooLateToCancel) else 400


def routing_answer(_request: Request, error: Any) -> Response:
    return JSONResponse({"error": error.detail}, error.status_code, HEADERS)
