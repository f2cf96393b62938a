"""Small shops on loopback, each at its own `NAME.localhost`, that note every request and WebSocket frame.

A request's `then`, `status` and `answer` parameters say how to answer it. With `held`, its answer waits for
`answering`.
"""

import asyncio
import contextlib
import threading
from dataclasses import dataclass, field

from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse, RedirectResponse

from upay3food_demo.serving import serve


@dataclass
class SmallShops:
    """`pages` are by path, and are served at every host."""

    port: int = 0
    pages: dict = field(default_factory=dict)
    received: list = field(default_factory=list)
    answering: threading.Event = field(default_factory=threading.Event)

    def url(self, name, path):
        return f"http://{name}.localhost:{self.port}{path}"

    def count(self, mark):
        return sum(mark in each for each in self.received)


@contextlib.contextmanager
def small_shops():
    app, shops = FastAPI(openapi_url=None), SmallShops()
    app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"])

    @app.websocket("/{_path:path}")
    async def socket(connection: WebSocket):
        await connection.accept()
        with contextlib.suppress(WebSocketDisconnect):
            while True:
                shops.received.append(await connection.receive_text())

    @app.api_route("/{_path:path}", methods=["GET", "POST", "PUT"])
    async def anything(request: Request):
        asked = request.query_params
        body = (await request.body()).decode(errors="replace")
        shops.received.append(f"{request.url.path}?{request.url.query} {body}")
        if "held" in asked:
            await asyncio.to_thread(shops.answering.wait, 60)
        if then := asked.get("then"):
            return RedirectResponse(then.replace(".localhost", f".localhost:{shops.port}"), 303)
        status = int(asked.get("status", 200))
        if request.url.path in shops.pages:
            kind = "text/javascript" if request.url.path.endswith(".js") else "text/html"
            return Response(shops.pages[request.url.path], status, media_type=kind)
        if "text/html" in request.headers.get("accept", ""):
            return HTMLResponse("<!doctype html><p>OK</p>", status)
        return Response(asked.get("answer", "{}"), status, media_type="application/json")

    with serve(app) as shops.port:
        yield shops
