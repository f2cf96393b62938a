"""A launched browser, a bare site for it, and an agent that drives it over a socket of its own."""

import contextlib
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import psutil

from support.chromium import chromium_path
from support.waiting import wait_until
from upay3food_cdp.launch.launched_browser import LaunchedBrowser
from upay3food_cdp.protocol.connection import CommandRefused, Connection
from upay3food_domain import Approval, Money
from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.testing.ledger import InMemoryLedger
from upay3food_domain.testing.relay import InMemoryRelay
from upay3food_files.platforms import BUILTIN_PLATFORMS
from upay3food_files.profiles import BUILTIN_PROFILES

PLACEHOLDER = "4000056655665556"


def stalled_payment(on_relay_call=lambda: None):
    """A payment whose relay never answers, so that a request with the placeholder stays held."""

    def processor(_request):
        on_relay_call()
        threading.Event().wait()

    relay = InMemoryRelay(processor=processor)
    relay.authorize("txn_1", "inj_1")
    return Payment(
        HeldPlaceholder(PLACEHOLDER, "inj_1"),
        transaction_id="txn_1",
        profile_id="shopify-card-vault",
        profiles=BUILTIN_PROFILES,
        platforms=None,
        relay=relay,
        ledger=InMemoryLedger(),
        key_secret=b"a secret for tests",
        clock=lambda: datetime.now(UTC),
        new_id=lambda: uuid4().hex,
    )


def stalled_order(on_held):
    """One approved order whose ledger never answers a write, so that its press or its request stays held."""

    def stall(*_):
        on_held()
        threading.Event().wait()

    ledger = InMemoryLedger()
    ledger.change = stall
    return Payment(
        None,
        name="lunch",
        approval=Approval(max_total=Money(5000)),
        platforms=BUILTIN_PLATFORMS.values(),
        ledger=ledger,
        key_secret=b"a secret for tests",
        clock=lambda: datetime.now(UTC),
        new_id=lambda: uuid4().hex,
    )


def launch(guard=None, **options):
    options["browser_args"] = ["--disable-gpu", *options.get("browser_args", ())]
    options.setdefault("executable", chromium_path())
    return LaunchedBrowser.start(guard or stalled_payment(), headless=True, loopback_only=True, **options)


def processes_naming(text):
    return [
        each for each in psutil.process_iter(["cmdline"]) if str(text) in " ".join(each.info["cmdline"] or ())
    ]


class Site(ThreadingHTTPServer):
    """Answers everything with an empty page. `received` has each request's path and body, as one string."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Page)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.received = []
        self.url = f"{'https' if tls else 'http'}://shop.localhost:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Broken connections are what these tests are about."""

    def has_seen(self, text):
        return any(text in request for request in self.received)


class _Page(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.received.append(f"{self.path} {body.decode()}")
        page = b'<!doctype html><link rel="icon" href="data:,"><body>'
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.send_header("content-length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Agent:
    def __init__(self, connection):
        self.connection = connection
        (tab,) = wait_until(self.tabs, "the browser's tab")
        attached = connection.call("Target.attachToTarget", {"targetId": tab["targetId"], "flatten": True})
        self.session = attached["sessionId"]

    def tabs(self):
        return [
            each
            for each in self.connection.call("Target.getTargets")["targetInfos"]
            if each["type"] == "page"
        ]

    def visit(self, url):
        """Returns the browser's name for the error, or None once the page has loaded."""
        if error := self.connection.call("Page.navigate", {"url": url}, self.session).get("errorText"):
            return error
        wait_until(lambda: self._has_loaded(url), "the page to load")
        return None

    def run(self, script):
        command = {"expression": script, "awaitPromise": True, "returnByValue": True}
        answer = self.connection.call("Runtime.evaluate", command, self.session, timeout=90)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def click(self, selector):
        """With the mouse. The page has had the events when this returns."""
        box = self.run(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, **at}
            self.connection.call("Input.dispatchMouseEvent", event, self.session)

    def press_enter(self, selector):
        self.run(f"document.querySelector({selector!r}).focus()")
        key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}
        for event in ({"type": "keyDown", "text": "\r"}, {"type": "keyUp"}):
            self.connection.call("Input.dispatchKeyEvent", key | event, self.session)

    def _has_loaded(self, url):
        with contextlib.suppress(CommandRefused):
            return self.run("document.readyState === 'complete' && location.href") in (url, f"{url}/")


@contextlib.contextmanager
def agent_at(cdp_url):
    with Connection.open(cdp_url) as connection:
        yield Agent(connection)
