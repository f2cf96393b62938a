"""The routes of the owner's key, or her login, for purchases and rules. Her page uses no others."""

import logging
import time
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import segno
from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, HTTPException, Request, Response

from upay3food_domain.currencies import minor_digits
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.purchases.deciding import Deciding
from upay3food_domain.purchases.picture import picture_type
from upay3food_domain.purchases.pix_codes import PixCodes, PixToPay
from upay3food_domain.purchases.plain_purchase import read_money, shown
from upay3food_domain.purchases.purchase import SPENT, Purchase
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.vault.keys import Role
from upay3food_relay.access import AccessControl
from upay3food_relay.error_answers import HEADERS
from upay3food_relay.owner_wire import MAX_LISTED, PURCHASES_PATH, RULES_PATH
from upay3food_relay.plain_bodies import json_answer, json_body, number_in
from upay3food_relay.waiting import LONGEST_WAIT, PurchaseChanges

_TICK_SECONDS = 0.2
_ONE = PURCHASES_PATH + "/{purchase_id}"

log = logging.getLogger("upay3food.relay")


def owner_routes(
    access: AccessControl, deciding: Deciding, pix_codes: PixCodes, changes: PurchaseChanges
) -> APIRouter:
    routes = APIRouter(dependencies=[Depends(access.admit_owner)])

    def decided(purchase: Purchase) -> Response:
        log.info("%s %s, by the owner", purchase.id, purchase.state)
        return json_answer(shown(purchase))

    def for_the_page(purchase: Purchase) -> dict[str, Any]:
        pix = pix_codes.of(purchase.id) if purchase.state in SPENT else None
        confirmed = purchase.receipt.confirmed_total if purchase.receipt else None
        digits = confirmed and minor_digits(confirmed.currency)
        return shown(purchase) | {"pix": pix and _pix(pix), "confirmed_minor_digits": digits}

    @routes.post("/v1/logins")
    async def log_in(request: Request) -> Response:
        # By the key alone, so that a login cannot renew itself.
        await access.admit(request, Role.OWNER)
        return json_answer({"login": access.new_login()})

    @routes.get("/v1/overview")
    async def overview(request: Request) -> Response:
        deadline = time.monotonic() + number_in(request, "wait", 0, LONGEST_WAIT)
        await changes.after(int(number_in(request, "after", 0, 2**53)), deadline, _TICK_SECONDS)
        seen = await run_sync(deciding.overview, int(number_in(request, "limit", 20, MAX_LISTED)))
        return json_answer(
            {
                "revision": seen.revision,
                "now": seen.now.isoformat(),
                "purchases": [for_the_page(purchase) for purchase in seen.purchases],
                "earlier": [shown(purchase) for purchase in seen.earlier],
                "has_more": seen.has_more,
                "rules": seen.rules.to_dict() | {"minor_digits": minor_digits(seen.rules.currency)},
                "spent": asdict(seen.spent),
            }
        )

    @routes.get(PURCHASES_PATH)
    def newest(request: Request) -> Response:
        limit = int(number_in(request, "limit", MAX_LISTED, MAX_LISTED))
        found = deciding.newest(limit, request.query_params.get("before"))
        return json_answer({"purchases": [shown(purchase) for purchase in found]})

    @routes.get(_ONE + "/picture")
    def picture(purchase_id: str) -> Response:
        if (kept := deciding.picture(purchase_id)) is None:
            raise HTTPException(404, "it has no picture, or has been decided")
        return Response(kept, media_type=picture_type(kept), headers=HEADERS)

    @routes.post(_ONE + "/approve")
    async def approve(purchase_id: str, request: Request) -> Response:
        fields = Fields({"account": None, "total_cents": None} | await json_body(request))
        account, total = fields.text_or_none("account"), _ceiling(fields)
        return decided(await run_sync(deciding.approve, purchase_id, account, total))

    @routes.post(_ONE + "/deny")
    def deny(purchase_id: str) -> Response:
        return decided(deciding.deny(purchase_id))

    @routes.post(_ONE + "/resolve")
    async def resolve(purchase_id: str, request: Request) -> Response:
        paid = Fields(await json_body(request)).flag("paid")
        return decided(await run_sync(lambda: deciding.resolve(purchase_id, paid=paid)))

    @routes.get(RULES_PATH)
    def rules() -> Response:
        return json_answer(deciding.rules().to_dict())

    @routes.put(RULES_PATH)
    async def set_rules(request: Request) -> Response:
        await run_sync(deciding.set_rules, new := Rules.from_dict(await json_body(request)))
        log.info("the rules were changed")
        return json_answer(new.to_dict())

    return routes


def _ceiling(fields: Fields) -> Money | None:
    """In minor units, or under `total` as a person types it."""
    if "total" in fields:
        return Money.parse(fields.text("total"), currency=fields.text("currency").strip())
    return read_money(fields, "total_cents", "currency")


def _pix(pix: PixToPay) -> dict[str, Any]:
    return {
        "payee": pix.check.payee,
        "amount_cents": pix.check.amount_cents,
        "verdict": pix.check.verdict,
        "code": pix.code,
        "qr": pix.code and _qr(pix.code),
    }


@lru_cache(maxsize=16)
def _qr(code: str) -> str:
    return segno.make_qr(code, error="m", encoding="utf-8").png_data_uri(scale=6)
