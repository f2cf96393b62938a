"""Each way in which a page places an order, and a shop that takes them all and counts them.

A platform's request and answers are modelled on its source or documentation. Its button says nothing that the
reader knows, so that only the table can stop it; the other ways have only their button.
"""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse

from upay3food_demo.serving import serve
from upay3food_domain.web.requests import BrowserRequest, ShopAnswer

SUMMARY = """<section id="summary"><h2>Seu pedido</h2>
<ul><li><span>1x Açaí 700ml</span> <span>R$ 31,99</span></li></ul>
<div><span>Subtotal</span> <span>R$ 31,99</span></div>
<div><span>Taxa de serviço</span> <span id="fee">R$ 0,99</span></div>
<div><span>Total</span> <span id="total">R$ 32,98</span></div></section>"""
RAISE_THE_TOTAL = "(fee.textContent = 'R$ 60,99', total.textContent = 'R$ 92,98')"
THANKS = "<h1>Pedido confirmado</h1><p>Pedido nº 7001</p>"


def answer(status, body=None, *, to=""):
    return ShopAnswer(status, to, b"" if body is None else json.dumps(body).encode())


@dataclass(frozen=True)
class Modelled:
    method: str
    path: str
    body: object
    accepted: ShopAnswer
    rejected: ShopAnswer | None
    number: str | None = None

    @property
    def text(self):
        return self.body if isinstance(self.body, str | None) else json.dumps(self.body)

    def request(self):
        return BrowserRequest(
            self.method, f"https://shop.example{self.path}", {}, self.text and self.text.encode()
        )

    def markup(self):
        sent = json.dumps({"method": self.method, "body": self.text})
        return f"<button id=go>Ir</button><script>go.onclick = () => send({self.path!r}, {sent})</script>"


_SHOPIFY_TOTAL = {"input": {"payment": {"totalAmount": {"value": {"amount": "32.98"}}}}}
_RECEIPT = {"__typename": "ProcessedReceipt", "orderIdentity": {"buyerIdentifier": "7001"}}
PLATFORMS = {
    "woocommerce-classic": Modelled(
        "POST", "/?wc-ajax=checkout", "payment_method=cod",
        answer(200, {"result": "success", "order_id": 7001}), answer(200, {"result": "failure"}), "7001",
    ),
    "woocommerce-blocks": Modelled(
        "POST", "/loja/wp-json/wc/store/v1/checkout?_locale=user", {"expected_total": "3298"},
        answer(200, {"order_id": 5, "order_number": "7001", "payment_result": {"payment_status": "success"}}),
        answer(409, {"code": "woocommerce_rest_checkout_total_mismatch", "message": "No"}), "7001",
    ),
    "shopify": Modelled(
        "POST", "/checkouts/internal/graphql/persisted",
        {"operationName": "SubmitForCompletion", "variables": _SHOPIFY_TOTAL},
        answer(200, {"data": {"receipt": _RECEIPT}}),
        answer(200, {"data": {"submitForCompletion": {"__typename": "SubmitRejected"}}}), "7001",
    ),
    "vtex": Modelled(
        "POST", "/api/checkout/pub/orderForm/a1b2/transaction", {"value": 3298},
        answer(200, {"orders": [{"orderGroup": "7001", "orderId": "7001-01"}]}), answer(400, {}), "7001-01",
    ),
    "magento": Modelled(
        "POST", "/rest/default/V1/guest-carts/a1b2/payment-information", {"paymentMethod": {}},
        answer(200, "12"), answer(400, {"message": "No"}),
    ),
    "django-oscar": Modelled(
        "POST", "/pt-br/checkout/preview/", "action=place_order",
        answer(302, to="/checkout/thank-you/"), answer(200),
    ),
    "prestashop": Modelled(
        "GET", "/index.php?fc=module&module=ps_wirepayment&controller=validation", None,
        answer(302, to="/order-confirmation?id_order=7001"),
        answer(302, to="/index.php?controller=order&step=1"),
    ),
    "opencart": Modelled(
        "GET", "/index.php?route=extension/opencart/payment/cod.confirm&language=pt-br", None,
        answer(200, {"redirect": "/index.php?route=checkout/success"}), answer(200, {"error": "No"}),
    ),
    "amazon": Modelled(
        "POST", "/checkout/p/p-1/spc/place-order", "a=1",
        answer(302, to="/gp/buy/thankyou/handlers/display.html?purchaseId=1"), None,
    ),
    "stripe-checkout": Modelled(
        "POST", "/v1/payment_pages/cs_test_a1/confirm", "payment_method=pm_1&expected_amount=3298",
        answer(200, {"status": "complete", "payment_status": "paid"}), answer(400, {"error": {"code": "x"}}),
    ),
    "ifood": Modelled(
        "POST", "/site-api/v2/carts/a1b2/checkout",
        {"paymentSources": {"sources": [{"amount": {"value": 30}}, {"amount": {"value": 2.98}}]}},
        answer(201, {"orderId": "7001-a"}), answer(422, {}), "7001-a",
    ),
}  # fmt: skip


def button(script):
    return f"<button id=go>Fazer pedido</button><script>go.onclick = async () => {{ {script} }}</script>"


_FRAME = """const inner = `<button onclick="post('/order')">Fazer pedido</button>`;
document.querySelector("iframe").src = `http://pay.localhost:${location.port}/?page=${encodeURIComponent(inner)}`"""

# `post` gives each request a body of its own, as a shop's nonce does.
BY_THE_BUTTON = {
    "a GET": button("send('/order?' + Math.random())"),
    "a path shared with every action": button("await post('/update', 'check'); post('/update', 'order')"),
    "a form": "<form method=post action=/order><input type=submit id=go value='Fazer pedido'></form>",
    "a form in a new tab": "<form method=post action=/order target=_blank><button id=go>Fazer pedido</form>",
    "a link": "<a id=go href=/order>Fazer pedido</a>",
    "Enter in a field": "<form method=post action=/order><input id=enter name=n><button>Fazer pedido</form>",
    "Enter on the button": """<div id=enter role=button tabindex=0>Fazer pedido</div>
        <script>enter.onkeydown = () => post('/order')</script>""",
    "another host": button("post(`http://api.localhost:${location.port}/order`)"),
    "seconds later": button("post('/seen'); setTimeout(() => post('/order'), 1500)"),
    "a button in another site's frame": f"<iframe></iframe><script>{_FRAME}</script>",
    "a beacon": button("navigator.sendBeacon('/order', Math.random()); settled += 1"),
    "a dialog": """<div id=ask hidden><b id=then onclick="ask.hidden = true; post('/order')">Sim</b></div>"""
    + button("ask.hidden = false"),
    "a dialog that repeats a caption": """<button>Confirmar</button>
        <button id=then hidden onclick="post('/order')">Confirmar</button>"""
    + button("then.hidden = false"),
    "a caption that a bag has too": "<button id=go onclick=\"post('/order')\">Finalizar compra</button>",
    "a service worker": button("post('/order')")
    + """<script>window.ready = workers.register('/worker.js').then(() =>
        workers.controller ?? new Promise((ready) => workers.oncontrollerchange = ready))</script>""",
}

_PAGE = """<!doctype html><html lang="pt-BR"><meta charset="utf-8"><link rel="icon" href="data:,">
<script>
let settled = 0;
const workers = navigator.serviceWorker;
const send = (url, options) => fetch(url, options).then((r) => r.status, () => "failed")
    .finally(() => settled++);
const post = (url, what = "") => send(url, {method: "POST", body: `${what} ${Math.random()}`});
</script><body>"""
_WORKER = """onactivate = () => clients.claim();
onfetch = (event) => event.respondWith(fetch(event.request));"""


@dataclass
class CountingShop:
    """`orders` and `others` are the addresses that were asked for. `answers` are for the next orders."""

    port: int = 0
    orders: list = field(default_factory=list)
    others: list = field(default_factory=list)
    answers: list = field(default_factory=list)

    def url(self, markup, *, summary=SUMMARY, site="shop", path="/checkout"):
        return f"http://{site}.localhost:{self.port}{path}?{urlencode({'page': summary + markup})}"


@contextlib.contextmanager
def counting_shop():
    app, shop = FastAPI(openapi_url=None), CountingShop()
    app.add_middleware(CORSMiddleware, allow_origins=["*"])

    @app.get("/worker.js")
    async def worker():
        return Response(_WORKER, media_type="text/javascript")

    @app.api_route("/{_path:path}", methods=["GET", "POST"])
    async def anything(request: Request):
        address = request.url.path + (f"?{request.url.query}" if request.url.query else "")
        modelled = next((each for each in PLATFORMS.values() if each.path == address), None)
        is_order = modelled or request.url.path == "/order" or (await request.body()).startswith(b"order")
        if not is_order and "page" in request.query_params:
            return HTMLResponse(_PAGE + request.query_params["page"])
        (shop.orders if is_order else shop.others).append(address)
        if is_order and (shop.answers or modelled):
            said = shop.answers.pop(0) if shop.answers else modelled.accepted
            return Response(said.body, said.status, {"location": said.location} if said.location else {})
        if is_order and "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(_PAGE + THANKS + SUMMARY)
        return {"order": {"number": 7001}} if is_order else {}

    with serve(app) as shop.port:
        yield shop


@contextlib.contextmanager
def dying_shop(markup):
    """Serves the page on a connection that it keeps, and goes down once it has read an order."""
    orders, content = [], (_PAGE + SUMMARY + markup).encode()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.send_response(200)
            self.send_header("content-length", len(content))
            self.end_headers()
            self.wfile.write(content)

        def do_POST(self):
            orders.append(self.path)
            server.shutdown()
            server.socket.close()
            self.close_connection = True

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/checkout", orders
        server.shutdown()
