"""The practice processor: it serves the card frame, turns cards into tokens and logs what it is sent."""

import json
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse, JSONResponse

from upay3food_demo.checkout.assets import app_with_assets, page
from upay3food_demo.checkout.hosted import HostedPage

# Where each imitated processor takes a card, and its fields for the number, month, year and CVC.
_CARD_FIELDS = {
    "/sessions": (
        "credit_card.number",
        "credit_card.month",
        "credit_card.year",
        "credit_card.verification_value",
    ),
    "/v1/tokens": ("card[number]", "card[exp_month]", "card[exp_year]", "card[cvc]"),
    "/v1/card_tokens": ("card_number", "expiration_month", "expiration_year", "security_code"),
    "/core/v5/tokens": ("card.number", "card.exp_month", "card.exp_year", "card.cvv"),
}


@dataclass(frozen=True, repr=False)
class ReceivedCard:
    """A card's fields as they arrived, with their types and separators."""

    number: Any
    month: Any
    year: Any
    cvc: Any

    @property
    def digits(self) -> str:
        return re.sub(r"\D", "", str(self.number))


@dataclass(frozen=True)
class Received:
    """One request that reached the processor."""

    method: str
    path: str
    query: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    body: bytes = field(repr=False)

    @property
    def card(self) -> ReceivedCard | None:
        """The card in this request, or None if it asks for no token."""
        names = _CARD_FIELDS.get(self.path)
        if names is None:
            return None
        text = self.body.decode(errors="replace")
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = dict(parse_qsl(text))
        card = ReceivedCard(*(_field(fields, name) for name in names))
        return card if card.digits else None


def processor_app(received: list[Received], hosted: HostedPage) -> FastAPI:
    app = app_with_assets()
    app.include_router(hosted.routes())
    app.add_middleware(CORSMiddleware, allow_origin_regex=".*", allow_methods=["*"], allow_headers=["*"])

    @app.get("/card-frame")
    async def card_frame() -> HTMLResponse:
        return HTMLResponse(page("card-frame.html", card=page("card-fields.html")))

    @app.post("/challenge")
    async def challenge() -> HTMLResponse:
        return HTMLResponse(page("challenge.html"))

    @app.api_route("/{_path:path}", methods=["GET", "POST", "PUT"])
    async def anything(request: Request) -> Response:
        entry = Received(
            request.method, request.url.path, request.url.query, dict(request.headers), await request.body()
        )
        received.append(entry)
        card = entry.card
        if card is None:
            return JSONResponse({"error": "no card in this request"}, 422)
        if "decline" in request.query_params:
            return JSONResponse({"error": "card_declined"}, 402)
        token, last_four = f"tok_practice_{len(received)}", card.digits[-4:]
        if "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(page("paid.html", token=token, last_four=last_four))
        return JSONResponse({"id": token, "last_four": last_four})

    return app


def _field(fields: Any, dotted_name: str) -> Any:
    for name in dotted_name.split("."):
        fields = fields.get(name) if isinstance(fields, dict) else None
    return fields
