"""Real Chromium behind the tunnel, and a shop that takes an order and then hangs up."""

import base64
import contextlib
import hashlib
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from playwright.sync_api import sync_playwright

from support.chromium import QUIET_FLAGS, chromium_path
from upay3food_cdp.tunnel.proxy import Tunnel

CONNECTIONS = 3
PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script>
const post = (path) => fetch(path, {method: "POST", body: "a=1"}).then((r) => r.text(), () => "failed");
const socket = new WebSocket(location.origin.replace("http", "ws") + "/socket");
const opened = new Promise((resolve) => socket.onopen = () => resolve());
const echo = (text) => new Promise((resolve) => {
    socket.onmessage = (event) => resolve(event.data);
    socket.onclose = () => resolve("closed");
    socket.readyState === WebSocket.OPEN ? socket.send(text) : resolve("closed");
});
</script>"""


class Shop(ThreadingHTTPServer):
    def __init__(self, tls, sends_alert):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"{'https' if tls else 'http'}://shop.localhost:{self.server_port}"
        self.sends_alert = sends_alert
        self.orders = 0
        self.together = threading.Barrier(CONNECTIONS)
        self.may_answer = threading.Event()

    def handle_error(self, *_):
        """The browser drops connections as it pleases."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.echo() if self.path == "/socket" else self.answer(PAGE)

    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        shop = self.server
        shop.orders += self.path.startswith("/order")
        if self.path == "/warm":
            shop.together.wait()
        elif self.path == "/order-slowly":
            shop.may_answer.wait()
        if self.path == "/order-and-hang-up" and shop.orders == 1:
            self.close_connection = True
        else:
            self.answer(b"ok", closing=self.path != "/warm")
        if self.close_connection and shop.sends_alert:
            # This waits for the browser's own alert, so the connection outlives ours.
            with contextlib.suppress(OSError):
                self.connection.unwrap()

    def answer(self, body, closing=False):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header(*(("Connection", "close") if closing else ("Content-Length", len(body))))
        self.end_headers()
        self.wfile.write(body)

    def echo(self):
        key = self.headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header(
            "Sec-WebSocket-Accept", base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
        )
        self.end_headers()
        self.close_connection = True
        while (head := self.rfile.read(6))[:1] == b"\x81":
            text = bytes(byte ^ head[2 + at % 4] for at, byte in enumerate(self.rfile.read(head[1] & 127)))
            self.wfile.write(bytes([0x81, len(text)]) + text)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def tunnel():
    with Tunnel(loopback_only=True) as tunnel:
        tunnel.open(lambda: True)
        yield tunnel


@pytest.fixture(scope="module")
def browser(tunnel):
    flags = [
        *QUIET_FLAGS,
        f"--proxy-server=socks5://127.0.0.1:{tunnel.port}",
        "--proxy-bypass-list=<-loopback>",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--ignore-certificate-errors",
    ]
    executable = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=flags)


@pytest.fixture(
    params=[(None, False), ("TLSv1_3", False), ("TLSv1_3", True), ("TLSv1_2", True)],
    ids=["http", "https", "https with a close alert", "TLS 1.2 with a close alert"],
)
def shop(request):
    (version, sends_alert), tls = request.param, None
    if version:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.maximum_version = ssl.TLSVersion[version]
        trustme.CA().issue_cert("shop.localhost").configure_cert(tls)
    with Shop(tls, sends_alert) as shop:
        threading.Thread(target=shop.serve_forever, args=(0.01,), daemon=True).start()
        yield shop
        shop.may_answer.set()
        shop.shutdown()


@pytest.fixture
def page(browser, shop):
    """It has a WebSocket, and several idle connections for the browser to resend on."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(shop.url)
        page.evaluate("opened")
        page.evaluate(f"Promise.all(Array.from({{length: {CONNECTIONS}}}, () => post('/warm')))")
        yield page


def test_left_alone_chromium_orders_twice(page, shop):
    assert (page.evaluate("post('/order-and-hang-up')"), shop.orders) == ("ok", 2)


def test_an_order_that_the_shop_hangs_up_on_goes_once_and_fails(page, shop, tunnel):
    done = tunnel.sending_once(f"{shop.url}/order-and-hang-up")
    assert (page.evaluate("post('/order-and-hang-up')"), shop.orders) == ("failed", 1)
    done()
    assert page.evaluate("Promise.all([post('/status'), echo('still here')])") == ["ok", "still here"]
    assert shop.orders == 1


def test_closing_answers_parallel_requests_and_a_websocket_are_unharmed(page, shop, tunnel):
    done = tunnel.sending_once(f"{shop.url}/order-slowly")
    page.evaluate("void (window.order = post('/order-slowly'))")
    for message in ("short", "long" * 25):
        assert page.evaluate("Promise.all([post('/a'), post('/b'), post('/c')])") == ["ok"] * 3
        assert page.evaluate("(text) => echo(text)", message) == message
    shop.may_answer.set()
    assert (page.evaluate("order"), page.evaluate("post('/status')"), shop.orders) == ("ok", "ok", 1)
    done()
