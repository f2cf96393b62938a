"""The routes of the agent's key for purchases. None lists them, and none gives a picture or a Pix code."""

import logging
import time
from collections.abc import Callable

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, Request, Response

from upay3food_domain.message import Message
from upay3food_domain.purchases.agent_actions import AgentActions
from upay3food_domain.purchases.approver import RelayInfo
from upay3food_domain.purchases.documents import public_document
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.result import plain
from upay3food_messages import say
from upay3food_relay.access import AccessControl
from upay3food_relay.agent_bodies import ClaimBody, PixBody, ReportBody, question_in
from upay3food_relay.json_bodies import json_answer, number_in
from upay3food_relay.waiting import LONGEST_WAIT, PurchaseChanges
from upay3food_relay_http.wire_models import AGENT_PATH, PURCHASES_PATH, UNAPPROVED_PATH

_TICK_SECONDS = 0.025
_ONE = PURCHASES_PATH + "/{purchase_id}"

log = logging.getLogger("upay3food.relay")


def agent_routes(
    access: AccessControl, agent: AgentActions, relay_info: RelayInfo, changes: PurchaseChanges
) -> APIRouter:
    routes = APIRouter(dependencies=[Depends(access.admit_agent)])
    # A flood of questions must leave the owner her threads, and her turn at the store.
    threads = CapacityLimiter(4)

    def answer(purchase: Purchase) -> Response:
        return json_answer(public_document(purchase) | {"approval_url": relay_info.approval_url(purchase.id)})

    async def changed(work: Callable[[], Purchase], code: str = "log.purchase") -> Response:
        purchase = await run_sync(work, limiter=threads)
        total, shop = purchase.total or Message("log.unread_total"), purchase.question.merchant
        log.info(say(code, purchase=purchase.id, state=purchase.state.message, total=total, shop=shop))
        return answer(purchase)

    @routes.get(AGENT_PATH)
    async def info() -> Response:
        return json_answer(plain(relay_info))

    @routes.post(PURCHASES_PATH)
    async def ask(request: Request) -> Response:
        question, extras = await question_in(request)
        return await changed(lambda: agent.ask(question, extras.picture, anew=extras.anew))

    @routes.post(UNAPPROVED_PATH)
    async def report_unapproved(request: Request) -> Response:
        question, extras = await question_in(request)
        receipt = extras.receipt.receipt() if extras.receipt else None
        return await changed(
            lambda: agent.report_unapproved(question, extras.picture, receipt), "log.unapproved_order"
        )

    @routes.get(_ONE)
    async def find(purchase_id: str, request: Request) -> Response:
        deadline, seen = time.monotonic() + number_in(request, "wait", 0, LONGEST_WAIT), -1
        unless = request.query_params.get("unless")
        while (purchase := await run_sync(agent.find, purchase_id, limiter=threads)).state == unless:
            if (revision := await changes.after(seen, deadline, _TICK_SECONDS)) is None:
                break
            seen = revision
        return answer(purchase)

    @routes.post(_ONE + "/cancel")
    async def cancel(purchase_id: str) -> Response:
        return await changed(lambda: agent.cancel(purchase_id))

    @routes.post(_ONE + "/claim")
    async def claim(purchase_id: str, request: Request) -> Response:
        name = (await ClaimBody.of(request)).claim
        return await changed(lambda: agent.claim(purchase_id, name), "log.being_ordered")

    @routes.post(_ONE + "/receipt")
    async def report(purchase_id: str, request: Request) -> Response:
        body = await ReportBody.of(request)
        receipt = body.receipt.receipt() if body.receipt else None
        return await changed(lambda: agent.report(purchase_id, body.claim, body.sent, receipt))

    @routes.post(_ONE + "/challenge")
    async def challenge(purchase_id: str) -> Response:
        return await changed(lambda: agent.bank_is_waiting(purchase_id))

    @routes.post(_ONE + "/pix")
    async def pix(purchase_id: str, request: Request) -> Response:
        code = (await PixBody.of(request)).code
        return await changed(lambda: agent.offer_pix(purchase_id, code))

    return routes
