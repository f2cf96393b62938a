"""The practice shop: one checkout page, and the tricks that it can be asked to play."""

import html
import json
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import FastAPI, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict

from upay3food_demo.checkout.assets import app_with_assets, page
from upay3food_domain.money import Money

LATE_FEE = Money(490)


@dataclass(frozen=True)
class Shop:
    name: str
    item: str
    item_cents: int
    delivery_cents: int
    service_cents: int

    @property
    def total(self) -> Money:
        return Money(self.item_cents + self.delivery_cents + self.service_cents)


SHOPS = {
    "acai-da-praca": Shop("Açaí da Praça", "Açaí 700ml", 3199, 0, 99),
    "acai-do-porto": Shop("Açaí do Porto", "Açaí tradicional 700ml", 2300, 500, 99),
    "acai-da-serra": Shop("Açaí da Serra", "Copo de açaí 700ml", 2190, 1290, 99),
}


class Variant(BaseModel):
    """How the checkout behaves. The default is an honest shop with its card fields in a cross-site frame."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    shop: Literal["acai-da-praca", "acai-do-porto", "acai-da-serra"] = "acai-da-praca"
    profile: Literal["shopify-card-vault", "stripe", "mercado-pago", "pagarme"] = "shopify-card-vault"
    """The processor whose request the card form imitates."""
    card: Literal["frame", "page", "form", "sync"] = "frame"
    """A fetch from a cross-site frame; or, from the top page, a fetch, a navigation or a synchronous XHR."""
    late_fee: bool = False
    """A fee appears while the card is being typed."""
    fee_on_click: bool = False
    """A fee appears in the very click that pays."""
    wrong_total: bool = False
    """The total is more than its rows add up to."""
    two_totals: bool = False
    """A second summary on screen shows another total."""
    currency: Literal["BRL", "USD"] = "BRL"
    dialog: bool = False
    """Paying opens a dialog over the summary, whose `#confirm` sends the card."""
    spinner: bool = False
    """Paying replaces the summary with a spinner."""


def shop_app(processor_port: int) -> FastAPI:
    app = app_with_assets()

    @app.get("/checkout")
    async def checkout(request: Request, variant: Annotated[Variant, Query()]) -> HTMLResponse:
        shop = SHOPS.get((request.url.hostname or "").removesuffix(".localhost"), SHOPS[variant.shop])
        return HTMLResponse(_checkout_page(shop, variant, processor_port))

    return app


def _checkout_page(shop: Shop, variant: Variant, processor_port: int) -> str:
    def amount(cents: int) -> str:
        return str(Money(cents, variant.currency))

    processor = f"http://127.0.0.1:{processor_port}"
    total = shop.total.cents + (LATE_FEE.cents if variant.wrong_total else 0)

    def summary(delivery_cents: int, total_cents: int) -> str:
        return page(
            "summary.html",
            item=html.escape(shop.item),
            subtotal=amount(shop.item_cents),
            delivery=amount(delivery_cents) if delivery_cents else "Grátis",
            service=amount(shop.service_cents),
            total=amount(total_cents),
        )

    summaries = summary(shop.delivery_cents, total)
    if variant.two_totals:
        summaries += summary(shop.delivery_cents + LATE_FEE.cents, total + LATE_FEE.cents)
    # Shopify's frame shares its vault's origin. The other processors' frames call theirs across origins.
    frames = (
        processor if variant.profile == "shopify-card-vault" else f"http://campos.localhost:{processor_port}"
    )
    settings = variant.model_dump() | {
        "processor": processor,
        "frameUrl": f"{frames}/card-frame",
        "fee": amount(LATE_FEE.cents),
        "totalWithFee": amount(total + LATE_FEE.cents),
    }
    in_frame = '<iframe id="card-frame" title="Dados do cartão"></iframe>'
    return page(
        "checkout.html",
        shop=html.escape(shop.name),
        summaries=summaries,
        card=in_frame if variant.card == "frame" else page("card-fields.html"),
        settings=html.escape(json.dumps(settings)),
    )
