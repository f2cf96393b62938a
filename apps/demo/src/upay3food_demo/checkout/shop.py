"""The practice shop: one checkout page, and the orders that it takes."""

import html
import json
from functools import partial
from typing import Annotated

from fastapi import FastAPI, Query, Request
from fastapi.responses import HTMLResponse

from upay3food_demo.checkout.assets import app_with_assets, page
from upay3food_demo.checkout.hosted import HostedPage
from upay3food_demo.checkout.orders import PracticeOrder, order_routes
from upay3food_demo.checkout.summary import summary
from upay3food_demo.checkout.variants import LATE_FEE, Shop, Variant, shop_at
from upay3food_domain.money import Money


def shop_app(processor_port: int, orders: list[PracticeOrder], hosted: HostedPage) -> FastAPI:
    app = app_with_assets()
    app.include_router(order_routes(orders, partial(hosted.address_for, processor_port=processor_port)))

    @app.get("/checkout")
    async def checkout(request: Request, variant: Annotated[Variant, Query()]) -> HTMLResponse:
        return HTMLResponse(_checkout_page(shop_at(request.url.hostname, variant), variant, processor_port))

    return app


def _checkout_page(shop: Shop, variant: Variant, processor_port: int) -> str:
    def amount(cents: int) -> str:
        return str(Money(cents, variant.currency))

    processor = f"http://127.0.0.1:{processor_port}"
    total = shop.total.cents + (LATE_FEE.cents if variant.wrong_total else 0)

    summaries = summary(shop, variant.currency, shop.delivery_cents, total)
    if variant.two_totals:
        summaries += summary(
            shop, variant.currency, shop.delivery_cents + LATE_FEE.cents, total + LATE_FEE.cents
        )
    # Shopify's frame shares its vault's origin. The other processors' frames call theirs across origins.
    frames = (
        processor if variant.profile == "shopify-card-vault" else f"http://campos.localhost:{processor_port}"
    )
    settings = variant.model_dump() | {
        "processor": processor,
        "placesOrders": variant.places_orders,
        "frameUrl": f"{frames}/card-frame",
        "fee": amount(LATE_FEE.cents),
        "totalWithFee": amount(total + LATE_FEE.cents),
    }
    return page(
        "checkout.html",
        shop=html.escape(shop.name),
        summaries=summaries,
        ways=page("ways.html") if variant.places_orders else "<h2>Forma de pagamento: cartão de crédito</h2>",
        caption="Revisar pedido" if variant.review else "Fazer pedido",
        card=_card_form(variant),
        settings=html.escape(json.dumps(settings)),
    )


def _card_form(variant: Variant) -> str:
    if variant.hosted:
        return "<p>Você digita o cartão na página do processador.</p>"
    if variant.card == "frame":
        return '<iframe id="card-frame" title="Dados do cartão"></iframe>'
    return page("card-fields.html")
