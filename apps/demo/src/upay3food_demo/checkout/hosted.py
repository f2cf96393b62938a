"""The processor's own payment page, to which a shop sends its buyer."""

import html
import json
import secrets
from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse

from upay3food_demo.checkout.assets import page
from upay3food_demo.checkout.variants import Variant
from upay3food_domain.money import Money


@dataclass(frozen=True)
class HostedPayment:
    """What a shop asks the processor to collect. The buyer then goes `back`, with a token."""

    shop_name: str
    total: Money
    back: str
    variant: Variant


class HostedPage:
    """The payments that wait on the processor's page. The shop adds to it directly, with no API call."""

    def __init__(self) -> None:
        self._payments: dict[str, HostedPayment] = {}

    def address_for(self, payment: HostedPayment, processor_port: int) -> str:
        self._payments[name := secrets.token_hex(8)] = payment
        return f"http://pagamentos.localhost:{processor_port}/pagar/{name}"

    def routes(self) -> APIRouter:
        routes = APIRouter()

        @routes.get("/pagar/{name}")
        async def payment_page(request: Request, name: str) -> HTMLResponse:
            if name not in self._payments:
                raise HTTPException(404)
            return HTMLResponse(_page(self._payments[name], f"http://127.0.0.1:{request.url.port}"))

        return routes


def _page(payment: HostedPayment, processor: str) -> str:
    settings = payment.variant.model_dump() | {"processor": processor, "back": payment.back}
    return page(
        "hosted.html",
        shop=html.escape(payment.shop_name),
        total=str(payment.total),
        card=page("card-fields.html"),
        settings=html.escape(json.dumps(settings)),
    )
