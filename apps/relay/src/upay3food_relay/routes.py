"""The routes of the card. The key is checked before a body is read, and no error repeats any of a request."""

import logging
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException as RoutingError

from upay3food_domain.cards.wire import Refused
from upay3food_domain.clock import Clock
from upay3food_domain.money import Money
from upay3food_domain.purchases.card_calls import CardCalls
from upay3food_domain.vault.keys import Role
from upay3food_domain.vault.single_use import Ruling
from upay3food_domain.vault.vault import Vault
from upay3food_relay.access import AccessControl, body_of
from upay3food_relay.error_answers import HEADERS, ShortErrors, error_answer, routing_answer
from upay3food_relay.owner_wire import AUTHORIZATIONS_PATH, MAX_LISTED, Terms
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
    vault: Vault,
    card_calls: CardCalls,
    holder: Mapping[str, str],
    clock: Clock,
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
        ruling = await run_sync(card_calls.relay, call.to_request(transaction_id), limiter=calls)
        log_ruling(ruling)
        return Response(answer_json(ruling.answer), media_type="application/json", headers=HEADERS)

    @app.get(STANDING_PATH.format(transaction_id="{transaction_id:path}"))
    async def standing(transaction_id: str, request: Request) -> Response:
        await access.admit(request, Role.AGENT)
        ref = request.query_params.get("injectionRef", "")
        if reason := await run_in_threadpool(vault.refusal_of, transaction_id, ref):
            return Response(answer_json(Refused(reason)), media_type="application/json", headers=HEADERS)
        return Response(status_code=204, headers=HEADERS)

    @app.post(AUTHORIZATIONS_PATH)
    async def authorize(request: Request) -> Response:
        await access.admit(request, Role.OWNER)
        terms = Terms.model_validate_json(await body_of(request))
        cents = terms.max_total_cents
        grant = await run_in_threadpool(
            vault.authorize,
            profile_id=terms.profile_id,
            merchant=terms.merchant,
            max_total=None if cents is None else Money(cents, terms.currency),
            account=terms.account,
            keep_bin=terms.keep_bin,
            lifetime=timedelta(seconds=terms.expires_in_seconds),
        )
        log.info("%s authorized at %s", grant.authorization.injection_ref, grant.authorization.merchant)
        return JSONResponse(grant.to_dict() | ({"holder": dict(holder)} if holder else {}), 201, HEADERS)

    @app.get(AUTHORIZATIONS_PATH)
    async def newest(request: Request) -> Response:
        await access.admit(request, Role.OWNER)
        listed = [each.to_dict(clock()) for each in await run_in_threadpool(vault.newest, MAX_LISTED)]
        return JSONResponse({"authorizations": listed}, headers=HEADERS)

    @app.post(AUTHORIZATIONS_PATH + "/{injection_ref:path}/cancel")
    async def cancel(injection_ref: str, request: Request) -> Response:
        await access.admit(request, Role.OWNER)
        if (cancelled := await run_in_threadpool(vault.cancel, injection_ref)) is None:
            return error_answer(404, "no authorization has that reference; `relay list` shows them")
        log.info("%s cancelled", cancelled.injection_ref)
        return JSONResponse(cancelled.to_dict(clock()), headers=HEADERS)

    for routes in more_routes:
        app.include_router(routes)
    return app


def log_ruling(ruling: Ruling) -> None:
    answer = ruling.answer
    outcome = f"refused, {answer.reason}" if isinstance(answer, Refused) else type(answer).__name__.lower()
    log.info("%s %s: %s", ruling.injection_ref or "-", outcome, ruling.cause)
