"""The processor's answer, made into one that a browser will take."""

import re

from upay3food_domain.cards.number_forms import holds_number
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.web.requests import PageResponse

# The browser frames the body itself, and the relay has already decoded it.
_FRAMING = frozenset(
    {
        "connection",
        "content-encoding",
        "content-length",
        "keep-alive",
        "proxy-authenticate",
        "proxy-authorization",
        "proxy-connection",
        "te",
        "trailer",
        "trailers",
        "transfer-encoding",
        "upgrade",
    }
)
_CORS = ("access-control-allow-origin", "access-control-allow-credentials")
_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")


def page_response(answer: Relayed, *, withheld_origin: str | None) -> PageResponse:
    """`withheld_origin` is the request's `Origin` if the processor never saw it, and so could not allow it.

    The card has gone by now, so a header that the browser would reject is mended or dropped, never fatal.
    """
    listed = [value for name, value in answer.headers.items() if name.lower() == "connection"]
    dropped = {*_FRAMING, *(name.strip().lower() for value in listed for name in value.split(","))}
    if withheld_origin:
        dropped.update(_CORS)
    kept = [
        (name, value)
        for name, value in answer.headers.items()
        if name.lower() not in dropped
        # A relay that lists the cookies may also have joined them into one header.
        and not (name.lower() == "set-cookie" and any(cookie in value for cookie in answer.set_cookies))
    ]
    kept += [("set-cookie", cookie) for cookie in answer.set_cookies]
    if withheld_origin:
        kept += zip(_CORS, (withheld_origin, "true"), strict=True)
    headers = tuple(
        (name, _CONTROL.sub(" ", line).strip())
        for name, value in kept
        if _NAME.fullmatch(name)
        for line in (value.split("\n") if name.lower() == "set-cookie" else [value])
    )
    return PageResponse(answer.status, headers, answer.body.encode("utf-8", "replace"))


def response_holds(response: PageResponse, number: str) -> bool:
    headers = ";".join(part for header in response.headers for part in header)
    return holds_number(response.body, number) or holds_number(headers, number)
