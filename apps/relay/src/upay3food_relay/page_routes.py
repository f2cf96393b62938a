"""The files of the owner's page. They hold nothing of hers, so they need no login."""

from importlib.resources import files

from fastapi import APIRouter, HTTPException, Request, Response

from upay3food_relay.access import AccessControl
from upay3food_relay.error_answers import HEADERS

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
# With Trusted Types and no policy, the browser itself refuses to turn any string into markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_PAGE_HEADERS = HEADERS | {
    "content-security-policy": _POLICY,
    "x-frame-options": "DENY",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
}


def page_routes(access: AccessControl) -> APIRouter:
    routes = APIRouter()
    kept = {file.name: file.read_bytes() for file in (files("upay3food_relay") / "page").iterdir()}

    @routes.get("/")
    async def page(request: Request) -> Response:
        return await part("index.html", request)

    @routes.get("/page/{name}")
    async def part(name: str, request: Request) -> Response:
        access.ensure_own_host(request)
        if name not in kept:
            raise HTTPException(404)
        return Response(kept[name], media_type=_TYPES.get(name.rpartition(".")[2]), headers=_PAGE_HEADERS)

    return routes
