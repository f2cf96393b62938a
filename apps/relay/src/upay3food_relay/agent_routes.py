"""The routes of the agent's key for purchases. None lists them, and none gives a picture or a Pix code."""

import base64
import logging
import time
from collections.abc import Callable

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, Request, Response

from upay3food_domain.errors import InvalidInput
from upay3food_domain.plain import Fields
from upay3food_domain.purchases.approver import RelayInfo
from upay3food_domain.purchases.asking import Asking
from upay3food_domain.purchases.plain_purchase import read_receipt, shown
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import Question
from upay3food_domain.sent import CardSent
from upay3food_relay.access import AccessControl
from upay3food_relay.plain_bodies import json_answer, json_body, number_in
from upay3food_relay.waiting import LONGEST_WAIT, PurchaseChanges
from upay3food_relay_http.wire_models import AGENT_PATH, PURCHASES_PATH, UNAPPROVED_PATH

_TICK_SECONDS = 0.025
_ONE = PURCHASES_PATH + "/{purchase_id}"

log = logging.getLogger("upay3food.relay")


def agent_routes(
    access: AccessControl, asking: Asking, relay_info: RelayInfo, changes: PurchaseChanges
) -> APIRouter:
    routes = APIRouter(dependencies=[Depends(access.admit_agent)])
    # A flood of questions must leave the owner her threads, and her turn at the store.
    threads = CapacityLimiter(4)

    def told(purchase: Purchase) -> Response:
        return json_answer(shown(purchase) | {"approval_url": relay_info.approval_url(purchase.id)})

    async def changed(work: Callable[[], Purchase], news: str = "") -> Response:
        purchase = await run_sync(work, limiter=threads)
        total = purchase.total or "an unread total"
        log.info("%s %s: %s at %s", purchase.id, news or purchase.state, total, purchase.question.merchant)
        return told(purchase)

    @routes.get(AGENT_PATH)
    async def hello() -> Response:
        return json_answer(relay_info.to_dict())

    @routes.post(PURCHASES_PATH)
    async def ask(request: Request) -> Response:
        body = await json_body(request)
        question, fields = Question.from_dict(body), Fields(body)
        picture = _picture(fields)
        anew = "anew" in fields and fields.flag("anew")
        return await changed(lambda: asking.ask(question, picture, anew=anew))

    @routes.post(UNAPPROVED_PATH)
    async def report_unapproved(request: Request) -> Response:
        body = {"receipt": None} | await json_body(request)
        told = Question.from_dict(body), _picture(Fields(body)), read_receipt(Fields(body))
        return await changed(lambda: asking.report_unapproved(*told), "went with no approval")

    @routes.get(_ONE)
    async def find(purchase_id: str, request: Request) -> Response:
        deadline, seen = time.monotonic() + number_in(request, "wait", 0, LONGEST_WAIT), -1
        unless = request.query_params.get("unless")
        while (purchase := await run_sync(asking.find, purchase_id, limiter=threads)).state == unless:
            if (revision := await changes.after(seen, deadline, _TICK_SECONDS)) is None:
                break
            seen = revision
        return told(purchase)

    @routes.post(_ONE + "/cancel")
    async def cancel(purchase_id: str) -> Response:
        return await changed(lambda: asking.cancel(purchase_id))

    @routes.post(_ONE + "/claim")
    async def claim(purchase_id: str, request: Request) -> Response:
        name = _claim(Fields(await json_body(request)))
        return await changed(lambda: asking.claim(purchase_id, name), "is being ordered")

    @routes.post(_ONE + "/receipt")
    async def report(purchase_id: str, request: Request) -> Response:
        fields = Fields(await json_body(request))
        name, sent, receipt = _claim(fields), _sent(fields), read_receipt(fields)
        return await changed(lambda: asking.report(purchase_id, name, sent, receipt))

    @routes.post(_ONE + "/challenge")
    async def challenge(purchase_id: str) -> Response:
        return await changed(lambda: asking.bank_is_waiting(purchase_id))

    @routes.post(_ONE + "/pix")
    async def pix(purchase_id: str, request: Request) -> Response:
        code = Fields(await json_body(request)).text("code")
        return await changed(lambda: asking.offer_pix(purchase_id, code))

    return routes


def _claim(fields: Fields) -> str:
    if not 0 < len(claim := fields.text("claim")) <= 100:
        raise fields.error("claim", "must have 1 to 100 characters")
    return claim


def _sent(fields: Fields) -> CardSent:
    if fields.text("sent") not in tuple(CardSent):
        raise fields.error("sent", "must be yes, no or maybe")
    return CardSent(fields.text("sent"))


def _picture(fields: Fields) -> bytes | None:
    if "picture" not in fields or (picture := fields.text_or_none("picture")) is None:
        return None
    try:
        return base64.b64decode(picture, validate=True)
    except ValueError:
        raise InvalidInput("the picture is not in base64") from None
