"""The routes of the card. The key is checked before a body is read, and no error repeats any of a request."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException as RoutingError

from upay3food_domain.cards.wire import Refused, RelayAnswer
from upay3food_domain.purchases.authorizations import Authorizations
from upay3food_domain.purchases.card_calls import CardCalls
from upay3food_domain.vault.keys import Role
from upay3food_domain.vault.refusal import Refusal
from upay3food_messages import say
from upay3food_relay.access import AccessControl, body_of
from upay3food_relay.card_sender import CardSender
from upay3food_relay.error_answers import HEADERS, ShortErrors, routing_answer
from upay3food_relay.http_error import HttpError
from upay3food_relay.owner_wire import AUTHORIZATIONS_PATH, MAX_LISTED, AuthorizationRequest
from upay3food_relay_http.wire_models import (
    RELAY_PATH,
    STANDING_PATH,
    RelayCall,
    answer_json,
)

_CALLS_AT_ONCE = 200

log = logging.getLogger("upay3food.relay")


def build_app(
    *,
    access: AccessControl,
    authorizations: Authorizations,
    card_calls: CardCalls,
    card_sender: CardSender,
    holder: Mapping[str, str],
    more_routes: Iterable[APIRouter],
) -> FastAPI:
    no_telemetry: Any = dict.fromkeys(("tracing", "metrics", "logs", "auto_configure"), False)
    app = FastAPI(openapi_url=None, redirect_slashes=False, telemetry=no_telemetry)
    app.add_exception_handler(RoutingError, routing_answer)
    app.add_middleware(ShortErrors)
    # Calls wait on processors, so they must not take the threads that the owner's routes run on.
    calls = CapacityLimiter(_CALLS_AT_ONCE)

    @app.post(RELAY_PATH.format(transaction_id="{transaction_id:path}"))
    async def relay(transaction_id: str, request: Request) -> Response:
        await access.admit(request, Role.AGENT)
        call = RelayCall.model_validate_json(await body_of(request))
        return _card_answer(await run_sync(card_sender.send, call.to_request(transaction_id), limiter=calls))

    @app.get(STANDING_PATH.format(transaction_id="{transaction_id:path}"))
    async def standing(transaction_id: str, request: Request) -> Response:
        await access.admit(request, Role.AGENT)
        ref = request.query_params.get("injectionRef", "")
        try:
            await run_in_threadpool(card_calls.find, transaction_id, ref)
        except Refusal as refusal:
            return _card_answer(Refused(refusal.reason))
        return Response(status_code=204, headers=HEADERS)

    @app.post(AUTHORIZATIONS_PATH)
    async def authorize(request: Request) -> Response:
        await access.admit(request, Role.OWNER)
        body = AuthorizationRequest.model_validate_json(await body_of(request))
        granted = await run_in_threadpool(authorizations.authorize, body.terms())
        log.info(say("log.authorized", purchase=granted["injection_ref"], shop=granted["merchant"]))
        return JSONResponse(granted | ({"holder": dict(holder)} if holder else {}), 201, HEADERS)

    @app.get(AUTHORIZATIONS_PATH)
    async def newest(request: Request) -> Response:
        await access.admit(request, Role.OWNER)
        listed = await run_in_threadpool(authorizations.newest, MAX_LISTED)
        return JSONResponse({"authorizations": listed}, headers=HEADERS)

    @app.post(AUTHORIZATIONS_PATH + "/{injection_ref:path}/cancel")
    async def cancel(injection_ref: str, request: Request) -> Response:
        await access.admit(request, Role.OWNER)
        if (cancelled := await run_in_threadpool(authorizations.cancel, injection_ref)) is None:
            raise HttpError(404, "authorization.not_found")
        log.info(say("log.cancelled", purchase=injection_ref))
        return JSONResponse(cancelled, headers=HEADERS)

    for routes in more_routes:
        app.include_router(routes)
    return app


def _card_answer(answer: RelayAnswer) -> Response:
    return Response(answer_json(answer), media_type="application/json", headers=HEADERS)
