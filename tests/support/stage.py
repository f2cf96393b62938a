"""Blank pages on any `*.localhost` host for tests to script, and an HTTP/2 listener for streamed uploads."""

import contextlib
import socket
import socketserver
import ssl
import threading
from dataclasses import dataclass
from urllib.parse import urlencode

import trustme
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from upay3food_demo.serving import serve

# A worker runs what it is sent, and answers with the result.
_WORKER = """
const run = async ({data, ports}) => ports[0].postMessage(await (0, eval)(data));
self.onmessage = run;
self.onconnect = ({ports}) => (ports[0].onmessage = run);
"""


@dataclass
class Stage:
    port: int
    cookies: dict
    """The Cookie header that each path was last asked for with."""
    posts: list
    """The bodies that were posted here."""

    def origin(self, site="shop"):
        return f"http://{site}.localhost:{self.port}"

    def url(self, site="shop", path="/"):
        return self.origin(site) + path

    def redirect(self, to):
        return self.url(path=f"/redirect?{urlencode({'to': to})}")


@contextlib.contextmanager
def running_stage():
    app, cookies, posts = FastAPI(openapi_url=None), {}, []

    @app.get("/worker.js")
    async def worker():
        return Response(_WORKER, media_type="text/javascript")

    @app.post("/redirect")
    async def redirect(to: str):
        return RedirectResponse(to, 307)

    @app.post("/{_name:path}")
    async def note(request: Request):
        posts.append(await request.body())

    @app.get("/{name:path}")
    async def blank(name: str, request: Request):
        cookies[f"/{name}"] = request.headers.get("cookie")
        return HTMLResponse('<!doctype html><link rel="icon" href="data:,"><body><input id="field">')

    with serve(app) as port:
        yield Stage(port, cookies, posts)


def _frame(kind, flags, stream, payload=b""):
    return len(payload).to_bytes(3) + bytes([kind, flags]) + stream + payload


class _Http2Handler(socketserver.BaseRequestHandler):
    """Just enough of HTTP/2 to log DATA frames and answer each request, its preflight too, with a 200."""

    DATA, HEADERS, SETTINGS = 0, 1, 4
    END_STREAM, END_HEADERS = 1, 4
    PREFACE_BYTES = 24
    OK_FOR_ANY_ORIGIN = b"\x88\x00\x1baccess-control-allow-origin\x01*"

    def handle(self):
        with (
            contextlib.suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as link,
        ):
            self.server.links.append(link)
            link.sendall(_frame(self.SETTINGS, 0, bytes(4)))
            with link.makefile("rb") as incoming:
                incoming.read(self.PREFACE_BYTES)
                while len(head := incoming.read(9)) == 9:
                    kind, flags, stream = head[3], head[4], head[5:]
                    payload = incoming.read(int.from_bytes(head[:3]))
                    if kind == self.DATA:
                        self.server.received += payload
                    if kind in (self.DATA, self.HEADERS) and flags & self.END_STREAM:
                        done = self.END_STREAM | self.END_HEADERS
                        link.sendall(_frame(self.HEADERS, done, stream, self.OK_FOR_ANY_ORIGIN))


@contextlib.contextmanager
def http2_listener():
    """Chromium streams an upload only over HTTP/2. This logs the bodies in `received`."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.set_alpn_protocols(["h2"])
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Http2Handler) as server:
        server.daemon_threads = True
        server.tls, server.links, server.received = tls, [], bytearray()
        server.url = f"https://127.0.0.1:{server.server_address[1]}/stream"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            for link in server.links:
                with contextlib.suppress(OSError):
                    socket.socket.shutdown(link, socket.SHUT_RDWR)
