"""The routes of the owner's key, or her login, for purchases."""

import logging
import time

from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, HTTPException, Request, Response

from upay3food_domain.clock import Clock
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.purchases.deciding import Deciding
from upay3food_domain.purchases.entries import typed_amount, typed_currency
from upay3food_domain.purchases.picture import picture_type
from upay3food_domain.purchases.plain_purchase import read_money
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.viewing import Viewing
from upay3food_relay.access import AccessControl
from upay3food_relay.error_answers import HEADERS
from upay3food_relay.owner_views import for_the_owner, for_the_page
from upay3food_relay.owner_wire import MAX_LISTED, PURCHASES_PATH, TABLE_PATH
from upay3food_relay.plain_bodies import json_answer, json_body, number_in
from upay3food_relay.waiting import LONGEST_WAIT, PurchaseChanges

_TICK_SECONDS = 0.2
_MAX_NAMED = 50
_ONE = PURCHASES_PATH + "/{purchase_id}"

log = logging.getLogger("upay3food.relay")


def owner_routes(
    access: AccessControl, deciding: Deciding, viewing: Viewing, changes: PurchaseChanges, clock: Clock
) -> APIRouter:
    routes = APIRouter(dependencies=[Depends(access.admit_owner)])

    def decided(purchase: Purchase) -> Response:
        log.info("%s %s, by the owner", purchase.id, purchase.state)
        return json_answer(for_the_owner(purchase, clock()))

    @routes.get("/v1/overview")
    async def overview(request: Request) -> Response:
        deadline = time.monotonic() + number_in(request, "wait", 0, LONGEST_WAIT)
        await changes.after(int(number_in(request, "after", 0, 2**53)), deadline, _TICK_SECONDS)
        # The change may be that this very login has ended.
        await access.admit_owner(request)
        limit = int(number_in(request, "limit", 20, MAX_LISTED))
        also = tuple(request.query_params.getlist("also")[:_MAX_NAMED])
        return await run_sync(lambda: json_answer(for_the_page(viewing.overview(limit, also))))

    @routes.get(PURCHASES_PATH)
    def newest(request: Request) -> Response:
        limit = int(number_in(request, "limit", MAX_LISTED, MAX_LISTED))
        found, now = viewing.newest(limit, request.query_params.get("before")), clock()
        return json_answer({"purchases": [for_the_owner(purchase, now) for purchase in found]})

    @routes.get(TABLE_PATH)
    def table() -> Response:
        # Without its byte order mark, Excel reads UTF-8 as another encoding.
        return Response(viewing.table().encode("utf-8-sig"), media_type="text/csv", headers=HEADERS)

    @routes.get(_ONE + "/picture")
    def picture(purchase_id: str) -> Response:
        if (kept := viewing.picture(purchase_id)) is None:
            raise HTTPException(404, "it has no picture, or has been decided")
        return Response(kept, media_type=picture_type(kept), headers=HEADERS)

    @routes.post(_ONE + "/approve")
    async def approve(purchase_id: str, request: Request) -> Response:
        fields = Fields({"account": None} | await json_body(request))
        amounts = _amount(fields, "total", "currency"), _amount(fields, "value", "value_currency")
        return decided(
            await run_sync(deciding.approve, purchase_id, fields.text_or_none("account"), *amounts)
        )

    @routes.post(_ONE + "/deny")
    def deny(purchase_id: str) -> Response:
        return decided(deciding.deny(purchase_id))

    @routes.post(_ONE + "/resolve")
    async def resolve(purchase_id: str, request: Request) -> Response:
        fields = Fields(await json_body(request))
        paid, cost = fields.flag("paid"), _amount(fields, "total", "currency")
        return decided(await run_sync(lambda: deciding.resolve(purchase_id, paid=paid, cost=cost)))

    @routes.post(_ONE + "/undo")
    def undo(purchase_id: str) -> Response:
        return decided(deciding.undo(purchase_id))

    return routes


def _amount(fields: Fields, name: str, currency: str) -> Money | None:
    """Under `name` as a person types it, or in minor units under `name` with `_cents`."""
    if name in fields:
        return typed_amount(fields, name, typed_currency(fields.text(currency)))
    return read_money(fields, f"{name}_cents", currency) if f"{name}_cents" in fields else None
