"""Processors' own client libraries in Chromium, with `pay` and our relay. All of it is on loopback."""

import asyncio
import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from aiohttp import web
from localstripe import resources
from playwright.sync_api import sync_playwright

import upay3food
from support.own_relay import API_KEY, own_relay
from support.requirements import REPOSITORY, missing
from upay3food_domain import Money

PAGES = Path(__file__).with_name("pages")
SUMMARY = """<section><h2>Seu pedido</h2><ul><li><span>1x Marmita</span> <span>R$ 27,99</span></li></ul>
<p>Subtotal <span>R$ 27,99</span></p><p>Taxa de entrega <span>R$ 4,99</span></p>
<p>Total <span>R$ 32,98</span></p></section>"""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        if self.command == "POST":
            self.server.posts.append((path, body))
        answer = next((answer for end, answer in self.server.routes.items() if path.endswith(end)), {})
        answer = answer(body) if callable(answer) and self.command != "OPTIONS" else answer
        kind = (
            "application/json"
            if not isinstance(answer, str)
            else "text/html"
            if "html" in path
            else "text/javascript"
        )
        content = (answer if isinstance(answer, str) else json.dumps(answer, default=str)).encode()
        self.send_response(200)
        self.send_header("content-type", f"{kind}; charset=utf-8")
        self.send_header("content-length", str(len(content)))
        self.send_header("access-control-allow-origin", self.headers.get("origin", "*"))
        self.send_header(
            "access-control-allow-headers", self.headers.get("access-control-request-headers", "*")
        )
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_OPTIONS = do_GET

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def _site(name):
    """`routes` maps a path's end to a text, JSON, or a function of the body. `posts` is what it was sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.routes, server.posts = {}, []
        server.origin = f"http://{name}.localhost:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def shop():
    with _site("shop") as shop:
        for file in PAGES.iterdir():
            shop.routes[f"/{file.name}"] = file.read_text("utf-8").replace("<!-- summary -->", SUMMARY)
        yield shop


@pytest.fixture
def gateway():
    with _site("gateway") as gateway:
        yield gateway


@pytest.fixture
def from_npm():
    def read(path):
        file = REPOSITORY / "node_modules" / path
        return file.read_text("utf-8") if file.exists() else missing(path, "run `npm ci`")

    return read


@pytest.fixture(scope="module")
def browser(shared_chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.connect_over_cdp(shared_chromium.cdp_url).contexts[0]


@pytest.fixture
def paying(shared_chromium, browser, shop, tmp_path):
    """Gives a guarded tab, the payment, the placeholder and the relay."""

    @contextlib.contextmanager
    def pay(profile_id, origin, **terms):
        with own_relay(tmp_path, origin) as relay:
            granted = relay.authorize(profile_id, merchant=shop.origin, max_total=Money(3298), **terms)
            with (
                upay3food.pay(shared_chromium.cdp_url, authorization=granted, api_key=API_KEY) as payment,
                browser.new_page() as tab,
            ):
                yield tab, payment, granted["placeholder"], relay

    return pay


@pytest.fixture(scope="session")
def localstripe():
    """Its own command would listen on every interface and keep its cards in /tmp."""
    resources.Store.dump_to_disk = lambda _: None
    from localstripe import server

    loop, runner = asyncio.new_event_loop(), web.AppRunner(server.app)
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def run(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    try:
        run(runner.setup())
        run(web.TCPSite(runner, "127.0.0.1", 0).start())
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        run(runner.cleanup())
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
