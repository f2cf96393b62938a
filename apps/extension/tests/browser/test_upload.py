"""Upload: off until an endpoint is set, valid observations only, no credentials, and a queue for failures."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from support import ifood
from support.extension import misstate_total
from support.waiting import wait_until
from upay3food_demo.ifood.shops import PONTO, PRACA
from upay3food_domain.prices.observation import MarketObservation


class Endpoint(ThreadingHTTPServer):
    status = 204

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Recorder)
        self.url = f"http://127.0.0.1:{self.server_port}/observations"
        self.received = []

    def totals(self):
        return [body["observation"]["total_cents"] for _, body in self.received]


class Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        status = self.server.status
        self.server.received.append(
            (self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        )
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def holds_permission(extension):
    return extension.backstage.evaluate("chrome.permissions.contains({ origins: ['http://127.0.0.1/*'] })")


def turn_on(extension, endpoint):
    extension.allow_beforehand("http://127.0.0.1/*")
    settings = extension.settings()
    settings.get_by_label("Upload endpoint").fill(endpoint.url)
    settings.get_by_role("button", name="Save").click()
    expect(settings.locator("#upload-state")).to_have_text("On")
    return settings


def check_out(extension, page, shop=PRACA, title="Açaí 700ml", total="R$ 32,98"):
    page.bring_to_front()
    ifood.check_out(page, shop, title)
    extension.wait_for_badge(page, total)


def drain(extension):
    """Returns once every upload under way has ended, and gives the totals still waiting."""
    script = """async () => {
        await chrome.runtime.sendMessage({ type: "SEND_UPLOADS" });
        return (await chrome.storage.local.get({ uploads: [] })).uploads.map((one) => one.total_cents);
    }"""
    return extension.backstage.evaluate(script)


def test_no_request_leaves_the_extension_until_an_endpoint_is_set(extension, page, endpoint):
    requests = []
    extension.context.on("request", lambda request: requests.append(request))

    def from_the_extension():
        ours = [one for one in requests if one.service_worker or not one.url.startswith(ifood.ORIGIN)]
        return {one.url for one in ours if one.url.startswith("http")}

    check_out(extension, page)
    with extension.popup(page) as popup:
        assert popup.evaluate("performance.getEntries().filter(({ name }) => name.startsWith('http'))") == []
    assert drain(extension) == []
    assert from_the_extension() == set()
    fetched = {one.url for one in requests if one.resource_type in ("fetch", "xhr", "ping")}
    assert fetched == {f"{ifood.ORIGIN}/api/shops"}, "only the shop's own script has fetched anything"

    turn_on(extension, endpoint)
    page.bring_to_front()
    ifood.use_coupon(page)
    wait_until(lambda: 2798 in endpoint.totals(), "the upload")
    # DevTools reports the worker's request in its own time, and only while Playwright is being called.
    wait_until(lambda: drain(extension) == [] and from_the_extension(), "the request to be reported")
    assert from_the_extension() == {endpoint.url}


def test_an_upload_is_the_recorded_observation_and_carries_no_credentials(extension, page, endpoint):
    extension.context.add_cookies([{"name": "session", "value": "secret", "url": endpoint.url}])
    turn_on(extension, endpoint)
    check_out(extension, page)

    ((headers, body), *_) = wait_until(lambda: endpoint.received, "the upload")

    assert not {"cookie", "authorization", "referer"} & {name.lower() for name in headers}
    (recorded,) = extension.history()
    sent = MarketObservation.from_dict(body["observation"])
    assert (body["version"], sent.id, sent.total_cents) == (1, recorded["id"], 3298)
    assert "Rua do Exemplo" not in json.dumps(body)

    control = "(url) => fetch(url, { method: 'POST', body: '{}', credentials: 'include' }).then(() => {})"
    extension.backstage.evaluate(control, endpoint.url)
    assert "session=secret" in [headers["Cookie"] for headers, _ in endpoint.received]


def test_only_a_valid_and_changed_cart_is_uploaded(extension, page, endpoint):
    check_out(extension, page)
    turn_on(extension, endpoint)
    extension.snapshot(page)
    wait_until(endpoint.totals, "the upload")
    drain(extension)
    endpoint.received.clear()

    extension.snapshot(page)
    misstate_total(page, "R$ 39,98")
    assert extension.snapshot(page)["report"]["quote"]["reasons"] == ["total_mismatch"]
    ifood.use_coupon(page)

    wait_until(endpoint.totals, "the next valid state")
    assert drain(extension) == []
    assert endpoint.totals() == [2798]


def test_a_failed_upload_is_retried_by_the_alarm_and_nothing_local_is_lost(extension, page, endpoint):
    endpoint.status = 503
    settings = turn_on(extension, endpoint)
    check_out(extension, page)
    ifood.use_coupon(page)
    wait_until(lambda: 2798 in endpoint.totals(), "the failed upload")

    assert drain(extension) == [2798], "a cart waits once, in its latest state"
    assert [seen["total_cents"] for seen in extension.history()] == [2798]
    expect(settings.locator("#waiting")).to_contain_text("1 upload is waiting")
    (alarm,) = extension.backstage.evaluate("chrome.alarms.getAll()")

    endpoint.status = 204
    endpoint.received.clear()
    extension.backstage.evaluate("(name) => chrome.alarms.create(name, { when: Date.now() })", alarm["name"])
    expect(settings.locator("#waiting")).to_be_empty()
    assert endpoint.totals() == [2798]


def test_a_failed_upload_says_why_and_send_now_says_what_it_did(extension, page, endpoint):
    endpoint.status = 401
    settings = turn_on(extension, endpoint)
    check_out(extension, page)
    extension.snapshot(page)
    page.close()
    settings.bring_to_front()
    expect(settings.locator("#waiting")).to_contain_text("the server answered with status 401")
    settings.get_by_role("button", name="Send now").click()
    expect(settings.locator("#sent")).to_have_text("Nothing was sent.")

    endpoint.status = 204
    settings.get_by_role("button", name="Send now").click()
    expect(settings.locator("#sent")).to_have_text("1 upload was sent.")
    expect(settings.locator("#waiting")).to_be_empty()


def test_a_cart_that_is_ordered_is_uploaded_as_such(extension, page, endpoint):
    turn_on(extension, endpoint)
    check_out(extension, page)
    extension.snapshot(page)
    ifood.place_order(page)
    ifood.pay_pix(page)

    def sent():
        return [body["observation"] for _, body in endpoint.received]

    wait_until(lambda: sent() and sent()[-1]["ordered_at"], "the order's upload")
    assert (sent()[0]["id"], sent()[0]["ordered_at"]) == (sent()[-1]["id"], None)


def test_a_long_queue_drops_nothing(extension, page, endpoint):
    turn_on(extension, endpoint)
    endpoint.shutdown()
    endpoint.server_close()
    waiting = [{"id": str(number), "total_cents": number} for number in range(200)]
    extension.backstage.evaluate("(uploads) => chrome.storage.local.set({ uploads })", waiting)

    check_out(extension, page)

    wait_until(lambda: drain(extension) == [*range(200), 3298], "the newest to join the others")


def test_what_is_forgotten_is_not_uploaded_and_turning_off_gives_the_permission_back(
    extension, page, endpoint
):
    endpoint.status = 503
    settings = turn_on(extension, endpoint)
    check_out(extension, page)
    check_out(extension, page, PONTO, "Copo de Açaí 700ml", "R$ 28,99")
    wait_until(lambda: drain(extension) == [3298, 2899], "both carts to wait")
    page.close()

    with extension.popup(settings) as popup:
        popup.get_by_role("tab", name="History").click()
        popup.get_by_role("button", name=f"Forget {PRACA.name}").click()
        popup.get_by_role("button", name="Forget", exact=True).click()
        expect(popup.locator("[data-card=observations] li")).to_have_count(1)
    assert drain(extension) == [2899]

    assert holds_permission(extension)
    settings.get_by_role("button", name="Turn off").click()
    expect(settings.locator("#waiting")).to_be_empty()
    assert not holds_permission(extension)
    assert [seen["total_cents"] for seen in extension.history()] == [2899]


def test_an_endpoint_that_would_not_be_private_is_refused(extension):
    for typed in (
        "http://shop.localhost/in",
        "https://me:secret@localhost/",
        "localhost",
        "https://*/",
        "ftp://localhost",
    ):
        settings = extension.settings()
        settings.get_by_label("Upload endpoint").fill(typed)
        settings.keyboard.press("Enter")
        expect(settings.get_by_role("alert")).to_contain_text("Use an https:// address")
        expect(settings.locator("#upload-state")).to_have_text("Off")
