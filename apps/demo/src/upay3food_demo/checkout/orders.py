"""The practice shop's orders. It takes every one that it is sent, so a double click really orders twice."""

import html
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from pydantic import BaseModel

from upay3food_demo.checkout.assets import page
from upay3food_demo.checkout.hosted import HostedPayment
from upay3food_demo.checkout.summary import summary
from upay3food_demo.checkout.variants import LATE_FEE, Shop, Variant, shop_at
from upay3food_demo.ifood.pix import practice_pix_code
from upay3food_domain.money import Money

_FIRST_NUMBER = 1001


@dataclass(frozen=True)
class PracticeOrder:
    number: str
    shop: Shop
    total: Money
    paid_with: str


class _OrderRequest(BaseModel):
    pay_with: Literal["card", "saved", "pix"]
    late_fee: bool
    token: str | None = None


def order_routes(orders: list[PracticeOrder], payment_page: Callable[[HostedPayment], str]) -> APIRouter:
    routes = APIRouter()
    challenged: dict[str, PracticeOrder] = {}
    unpaid: dict[str, PracticeOrder] = {}

    def take(order: PracticeOrder) -> str:
        orders.append(order := replace(order, number=str(_FIRST_NUMBER + len(orders))))
        return order.number

    def accept(order: PracticeOrder) -> JSONResponse:
        return JSONResponse({"order_number": take(order)}, 201)

    @routes.post("/orders")
    async def place(
        request: Request, asked: _OrderRequest, variant: Annotated[Variant, Query()]
    ) -> JSONResponse:
        shop, by_card = shop_at(request.url.hostname, variant), asked.pay_with != "pix"
        fees = LATE_FEE.cents * (asked.late_fee + variant.charges_more)
        order = PracticeOrder("", shop, Money(shop.total.cents + fees, variant.currency), asked.pay_with)
        if variant.hosted and asked.pay_with == "card":
            unpaid[name := secrets.token_hex(8)] = order
            payment = HostedPayment(shop.name, order.total, f"{request.base_url}retorno/{name}", variant)
            return JSONResponse({"redirect": payment_page(payment)})
        if by_card and variant.decline:
            return JSONResponse({"error": "card_declined"}, 402)
        if by_card and variant.challenge:
            challenged[challenge := secrets.token_hex(8)] = order
            return JSONResponse({"challenge": challenge})
        return accept(order)

    @routes.post("/challenges/{challenge}")
    async def pass_challenge(challenge: str) -> JSONResponse:
        if challenge not in challenged:
            raise HTTPException(404)
        return accept(challenged.pop(challenge))

    @routes.get("/retorno/{name}")
    async def back_from_the_payment_page(name: str, token: str) -> RedirectResponse:
        if name not in unpaid or not token:
            raise HTTPException(404)
        return RedirectResponse(f"/obrigado/{take(unpaid.pop(name))}", 303)

    @routes.get("/obrigado/{number}")
    async def confirmation(number: str) -> HTMLResponse:
        if (order := next((each for each in orders if each.number == number), None)) is None:
            raise HTTPException(404)
        return HTMLResponse(_confirmation_page(order))

    return routes


def _confirmation_page(order: PracticeOrder) -> str:
    shop, total = order.shop, order.total
    delivery = shop.delivery_cents + total.cents - shop.total.cents
    pix = page("pix.html", code=practice_pix_code("Loja de treino", total.cents))
    return page(
        "confirmed.html",
        shop=html.escape(shop.name),
        number=order.number,
        payment=pix if order.paid_with == "pix" else "<p>Pago com cartão de crédito.</p>",
        summary=summary(shop, total.currency, delivery, total.cents),
    )
