"""The practice shop's server. Every page is the same document; its script draws the route."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from upay3food_demo.ifood.pix import practice_pix_code
from upay3food_demo.ifood.shops import SHOPS, Shop

_STATIC = Path(__file__).parent / "static"


def _as_dict(shop: Shop) -> dict[str, Any]:
    dishes = [{**asdict(dish), "id": shop.dish_id(dish.title)} for dish in shop.dishes]
    return {**asdict(shop), "id": shop.id, "path": shop.path, "dishes": dishes}


def ifood_app() -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/api/shops")
    async def shops() -> list[dict[str, Any]]:
        return [_as_dict(shop) for shop in SHOPS]

    @app.get("/api/shops/{shop_id}/pix")
    async def pix(shop_id: str, cents: int | None = None) -> Response:
        shop = next((shop for shop in SHOPS if shop.id == shop_id), None)
        if shop is None:
            return Response(status_code=404)
        return Response(practice_pix_code(shop.plain_name, cents), media_type="text/plain")

    @app.get("/{route:path}")
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    return app
