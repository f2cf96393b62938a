"""What the browser itself does to a request: it sends one again, or pauses one without a word."""

import contextlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.launching import Site, agent_at, launch, stalled_payment
from support.locked_shop import HEAD, SUMMARY, button
from support.waiting import wait_until
from upay3food_html import capture_script, parse_capture


@contextlib.contextmanager
def shop_that_hangs_up_once():
    """It keeps the page's connection, takes the first order on it, and closes it with no answer."""
    orders, page = [], (HEAD + SUMMARY + button()).encode()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.send_response(200)
            self.send_header("content-length", len(page))
            self.end_headers()
            self.wfile.write(page)

        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            orders.append(self.path)
            self.close_connection = True
            if len(orders) > 1:
                self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://hangs-up.localhost:{server.server_port}/checkout", orders
        server.shutdown()


def test_a_dead_connection_makes_chromium_order_twice_unguarded_and_once_guarded(shop):
    with shop_that_hangs_up_once() as (url, orders):
        shop.page.goto(url)
        shop.page.click("#go")
        shop.page.wait_for_function("settled")
        assert len(orders) == 2
    shop.lock()
    with shop_that_hangs_up_once() as (url, orders):
        shop.page.goto(url)
        shop.page.click("#go")
        shop.approve()
        failure = shop.next()
        assert (failure["reason"], failure["order_sent"], len(orders)) == ("unknown", "maybe", 1)


def test_an_upload_too_large_for_the_protocol_is_failed_with_an_event():
    """Playwright's own connection does not survive such a body, so this has a browser of its own."""
    payment = replace(stalled_payment(), platforms=())
    reading = {"capture_script": capture_script(), "parse_capture": parse_capture}
    with Site() as site, launch(payment, **reading) as browser, agent_at(browser.cdp_url) as agent:
        agent.visit(site.url)
        upload = (
            "fetch('/big', {method: 'POST', body: new Uint8Array(140e6)}).then(() => 'sent', () => 'failed')"
        )
        assert (agent.run(upload), site.has_seen("/big")) == ("failed", False)
        events = browser.interceptor.guard.events
        assert wait_until(lambda: events.so_far()[1:], "the event")[0].reason == "unreadable_body"
