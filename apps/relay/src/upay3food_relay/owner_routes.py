"""The routes of the owner's key, or her login, for purchases."""

import logging
import time

from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, Request, Response

from upay3food_domain.clock import Clock
from upay3food_domain.purchases.owner_decisions import OwnerDecisions
from upay3food_domain.purchases.owner_queries import OwnerQueries, TableWriter
from upay3food_domain.purchases.picture import picture_type
from upay3food_domain.purchases.purchase import Purchase
from upay3food_messages import say
from upay3food_relay.access import AccessControl
from upay3food_relay.error_answers import HEADERS
from upay3food_relay.http_error import HttpError
from upay3food_relay.json_bodies import json_answer, number_in
from upay3food_relay.owner_bodies import ApprovalBody, ResolutionBody
from upay3food_relay.owner_views import for_the_owner, for_the_page
from upay3food_relay.owner_wire import MAX_LISTED, PURCHASES_PATH, TABLE_PATH
from upay3food_relay.waiting import LONGEST_WAIT, PurchaseChanges

_TICK_SECONDS = 0.2
_MAX_NAMED = 50
_ONE = PURCHASES_PATH + "/{purchase_id}"

log = logging.getLogger("upay3food.relay")


def owner_routes(
    access: AccessControl,
    decisions: OwnerDecisions,
    queries: OwnerQueries,
    changes: PurchaseChanges,
    clock: Clock,
    write_table: TableWriter,
) -> APIRouter:
    routes = APIRouter(dependencies=[Depends(access.admit_owner)])

    def decided(purchase: Purchase) -> Response:
        log.info(say("log.decided", purchase=purchase.id, state=purchase.state.message))
        return json_answer(for_the_owner(purchase, clock()))

    @routes.get("/v1/overview")
    async def overview(request: Request) -> Response:
        deadline = time.monotonic() + number_in(request, "wait", 0, LONGEST_WAIT)
        await changes.after(int(number_in(request, "after", 0, 2**53)), deadline, _TICK_SECONDS)
        # The change may be that this very login has ended.
        await access.admit_owner(request)
        limit = int(number_in(request, "limit", 20, MAX_LISTED))
        also = tuple(request.query_params.getlist("also")[:_MAX_NAMED])
        return await run_sync(lambda: json_answer(for_the_page(queries.overview(limit, also))))

    @routes.get(PURCHASES_PATH)
    def newest(request: Request) -> Response:
        limit = int(number_in(request, "limit", MAX_LISTED, MAX_LISTED))
        found, now = queries.newest(limit, request.query_params.get("before")), clock()
        return json_answer({"purchases": [for_the_owner(purchase, now) for purchase in found]})

    @routes.get(TABLE_PATH)
    def table() -> Response:
        # Without its byte order mark, Excel reads UTF-8 as another encoding.
        return Response(
            queries.table(write_table).encode("utf-8-sig"), media_type="text/csv", headers=HEADERS
        )

    @routes.get(_ONE + "/picture")
    def picture(purchase_id: str) -> Response:
        if (kept := queries.picture(purchase_id)) is None:
            raise HttpError(404, "purchase.no_picture")
        return Response(kept, media_type=picture_type(kept), headers=HEADERS)

    @routes.post(_ONE + "/approve")
    async def approve(purchase_id: str, request: Request) -> Response:
        body = await ApprovalBody.of(request)
        amounts = body.total_money(), body.value_money()
        return decided(await run_sync(decisions.approve, purchase_id, body.account, *amounts))

    @routes.post(_ONE + "/deny")
    def deny(purchase_id: str) -> Response:
        return decided(decisions.deny(purchase_id))

    @routes.post(_ONE + "/resolve")
    async def resolve(purchase_id: str, request: Request) -> Response:
        body = await ResolutionBody.of(request)
        paid, cost = body.paid, body.total_money()
        return decided(await run_sync(lambda: decisions.resolve(purchase_id, paid=paid, cost=cost)))

    @routes.post(_ONE + "/undo")
    def undo(purchase_id: str) -> Response:
        return decided(decisions.undo(purchase_id))

    return routes
