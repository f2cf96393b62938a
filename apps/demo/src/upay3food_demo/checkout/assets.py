"""The pages, scripts and style that the shop and the processor serve."""

from importlib.resources import files
from string import Template

from fastapi import FastAPI, Response

_SHARED = {
    "checkout.css": "text/css",
    **dict.fromkeys(("card.js", "checkout.js", "hosted.js", "order.js"), "text/javascript"),
}


def page(name: str, **values: str) -> str:
    """A page with its `$names` filled in. The values are markup: the caller escapes what is text."""
    return Template(_text(name)).substitute(values)


def app_with_assets() -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.get("/static/{name}")
    async def asset(name: str) -> Response:
        if name not in _SHARED:
            return Response(status_code=404)
        return Response(_text(name), media_type=_SHARED[name])

    @app.get("/favicon.ico")
    async def no_icon() -> Response:
        return Response(status_code=204)

    return app


def _text(name: str) -> str:
    return files("upay3food_demo.checkout").joinpath("static", name).read_text(encoding="utf-8")
