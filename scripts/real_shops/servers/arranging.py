"""`POST /server/arrange` sets a Django shop up for one cart, as its merchant would in its admin pages."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any

Application = Any


def arranging(application: Application, arrange: Callable[[SimpleNamespace], object]) -> Application:
    """`arrange` gets the fields of a `Cart`, and gives what names its products."""

    def respond(environ: dict[str, Any], start_response: Callable[..., object]) -> Iterable[bytes]:
        if environ["PATH_INFO"] != "/server/arrange":
            return application(environ, start_response)
        cart = json.loads(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
        answer = json.dumps(arrange(SimpleNamespace(**cart))).encode()
        start_response("200 OK", [("Content-Type", "application/json"), ("Content-Length", str(len(answer)))])
        return [answer]

    return respond
