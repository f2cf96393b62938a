"""The interceptor's own promises, whatever its guard does."""

import base64
import queue
import threading

import pytest

from support.guarding import post, post_results, start_post
from support.waiting import wait_until
from upay3food_cdp import Interceptor
from upay3food_cdp.interception.pause import browser_request
from upay3food_cdp.protocol.connection import Connection
from upay3food_domain.errors import BrowserError
from upay3food_domain.web.requests import PageResponse

ANSWER = PageResponse(201, (("access-control-allow-origin", "*"),), b"")

# The lock is held for as long as the worker runs.
MARK = """self.marked = true;
    new Promise((locked) =>
        navigator.locks.request("running", {mode: "shared"}, () => new Promise(() => locked())))"""


class ScriptedGuard:
    """Holds each request whose body or URL says `held`, and settles it as it is told."""

    reads_pages = False

    def __init__(self, settle=lambda pause: pause.fail()):
        self.settle = settle
        self.lost = threading.Event()

    def holds(self, request):
        return request.body == b"held" or request.url.endswith("held")

    def close(self):
        pass

    def browser_lost(self):
        self.lost.set()


def broken(_):
    raise RuntimeError("held")


def bare_tab(agent, url):
    tab = agent.call("Target.createTarget", {"url": "about:blank"})
    session = agent.call("Target.attachToTarget", tab | {"flatten": True})["sessionId"]
    agent.call("Page.navigate", {"url": url}, session)
    agent.call("Runtime.evaluate", {"expression": "0"}, session)
    return session


def our_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("upay3food-cdp")}


@pytest.mark.parametrize(
    "settle",
    [
        broken,
        lambda pause: pause.fulfil(PageResponse(200, (("x-note", "two\nlines"),), b"")),
        lambda pause: pause.fulfil(PageResponse(200, (("x-note", b"bytes"),), b"")),
        lambda pause: (pause.fail(), pause.proceed()),
    ],
    ids=[
        "raises",
        "gives an answer that the browser refuses",
        "gives an answer that cannot be sent",
        "changes its mind",
    ],
)
def test_a_request_fails_when_its_guard(settle, browser, page, site):
    with Interceptor.attach(browser.cdp_url, ScriptedGuard(settle)):
        assert post(page, site.processor_origin, "held") == "failed"
    assert site.received == []


def test_a_request_that_cannot_be_examined_fails_and_is_not_logged(browser, page, site, caplog):
    guard = ScriptedGuard()
    guard.holds = broken
    with Interceptor.attach(browser.cdp_url, guard):
        assert post(page, site.processor_origin, "held") == "failed"
    assert site.received == []
    assert "RuntimeError" in caplog.text
    assert "held" not in caplog.text


def test_only_the_first_settlement_counts(browser, page, site):
    results = queue.SimpleQueue()
    guard = ScriptedGuard(
        lambda pause: results.put((pause.fulfil(ANSWER), pause.fail(), pause.fulfil(ANSWER)))
    )
    with Interceptor.attach(browser.cdp_url, guard):
        assert post(page, site.processor_origin, "held") == 201
        assert results.get(timeout=60) == (True, None, False)


def test_a_pause_that_names_a_session_we_never_attached_is_failed(browser, page, site, monkeypatch):
    with Interceptor.attach(browser.cdp_url, ScriptedGuard()) as interceptor:
        assert post(page, site.processor_origin, "ordinary") != "failed"
        monkeypatch.setattr(interceptor._coverage, "_targets", {})

        assert post(page, site.processor_origin, "ordinary") == "failed"
    assert len(site.received) == 1


def test_detach_fails_what_a_stuck_guard_still_holds(browser, page, site, monkeypatch):
    monkeypatch.setattr("upay3food_cdp.interception.interceptor._MAX_QUIET_WAIT_SECONDS", 0.1)
    stuck = threading.Barrier(2)
    guard = ScriptedGuard(lambda pause: (stuck.wait(), stuck.wait()))
    with Interceptor.attach(browser.cdp_url, guard):
        start_post(page, site.processor_origin, "held")
        stuck.wait()

    assert post_results(page) == ["failed"]
    assert site.received == []
    stuck.wait()


def test_the_origin_is_the_page_on_screen_not_the_one_being_opened(browser, page, stage):
    origins = queue.SimpleQueue()

    def note_the_origin(pause):
        origins.put(pause.page_origin())
        pause.fail()

    with Interceptor.attach(browser.cdp_url, ScriptedGuard(note_the_origin)):
        page.context.new_cdp_session(page).send("Page.navigate", {"url": stage.url("other", "/held")})

        assert origins.get(timeout=60) == stage.origin()


def test_a_tab_that_cannot_be_guarded_fails_the_attach_and_leaves_nothing(browser, page, stage, site):
    before, dialogs = our_threads(), []
    page.on("dialog", lambda dialog: dialogs.append(dialog))
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => alert())")

    with pytest.raises(BrowserError, match="answer"):
        Interceptor.attach(browser.cdp_url, ScriptedGuard(), timeout=1)

    assert our_threads() <= before
    dialogs[0].dismiss()
    assert post(page, site.processor_origin, "held") != "failed"


def test_a_crashed_tab_does_not_stop_the_attach_and_is_covered_when_reloaded(chromium, stage, site):
    with Connection.open(chromium.cdp_url) as agent:
        crashed, held = threading.Event(), threading.Event()
        agent.on("Inspector.targetCrashed", lambda *_: crashed.set())
        session = bare_tab(agent, stage.url())
        agent.call("Inspector.enable", session=session)
        agent.send("Page.crash", session=session)
        wait_until(crashed.is_set, "the tab to crash")

        with Interceptor.attach(chromium.cdp_url, ScriptedGuard(lambda pause: (held.set(), pause.fail()))):
            agent.call("Page.navigate", {"url": stage.url(path="/again")}, session)
            agent.call("Runtime.evaluate", {"expression": f"fetch('{site.processor_origin}/held')"}, session)
            wait_until(held.is_set, "the request to be held")
    assert site.received == []


def test_a_killed_browser_is_reported_and_a_detach_is_not(chromium):
    left, lost, reported = ScriptedGuard(), ScriptedGuard(), threading.Event()
    Interceptor.attach(chromium.cdp_url, left).detach()
    with Interceptor.attach(chromium.cdp_url, lost) as interceptor:
        assert interceptor.is_alive()
        chromium.kill()

        assert lost.lost.wait(60)
        interceptor.on_lost(reported.set)
        assert reported.is_set()
        assert not interceptor.is_alive()
    assert not left.lost.is_set()


def test_a_handler_of_the_loss_may_detach_while_the_owner_does(chromium):
    interceptor = Interceptor.attach(chromium.cdp_url, ScriptedGuard())
    owner, detached = threading.Thread(target=interceptor.detach, daemon=True), threading.Event()

    def detach_second():
        owner.start()
        wait_until(lambda: interceptor._left, "the owner to be detaching")
        interceptor.detach()
        detached.set()

    interceptor.on_lost(detach_second)
    chromium.kill()
    wait_until(detached.is_set, "both to have detached")


def test_a_body_is_joined_as_bytes_before_it_is_decoded():
    body = "João".encode()
    entries = [{"bytes": base64.b64encode(part).decode()} for part in (body[:3], body[3:])]
    request = {"method": "POST", "url": "http://a/", "headers": {}, "postData": "Jo??o", "hasPostData": True}

    joined = browser_request(request | {"postDataEntries": entries})
    assert (joined.body, joined.body_complete) == (body, True)
    assert not browser_request(request | {"postDataEntries": [*entries, {}]}).body_complete


@pytest.mark.parametrize("started", ["before_attach", "after_attach"])
@pytest.mark.parametrize("kind", ["shared", "service"])
def test_a_worker_that_starts_again_runs_and_is_covered(kind, started, chromium, stage, site):
    """Playwright would resume a waiting worker itself, so this agent is a bare connection."""
    worker = {
        "shared": "new SharedWorker('/worker.js').port",
        "service": """(navigator.serviceWorker.register("/worker.js"),
            (await navigator.serviceWorker.ready).active)""",
    }[kind]
    with Connection.open(chromium.cdp_url) as agent:
        session = bare_tab(agent, stage.url())

        def in_worker(script):
            expression = f"""new Promise(async (answered) => {{
                const {{port1, port2}} = new MessageChannel();
                port1.onmessage = ({{data}}) => answered(data);
                {worker}.postMessage({script!r}, [port2]);
            }})"""
            question = {"expression": expression, "awaitPromise": True}
            return agent.call("Runtime.evaluate", question, session)["result"].get("value")

        def stop_worker():
            if kind == "service":
                agent.call("ServiceWorker.stopAllWorkers", session=session)
            else:
                in_worker("void setTimeout(close)")
                wait_until(lambda: not shared_worker_runs(), "the worker to end")

        def shared_worker_runs():
            question = "navigator.locks.query().then(({held}) => held.length)"
            answer = agent.call("Runtime.evaluate", {"expression": question, "awaitPromise": True}, session)
            return answer["result"]["value"]

        agent.call("ServiceWorker.enable", session=session)
        if started == "before_attach":
            in_worker(MARK)
        with Interceptor.attach(chromium.cdp_url, ScriptedGuard()):
            in_worker(MARK)
            stop_worker()

            assert in_worker("self.marked") is None
            assert in_worker(f"fetch('{site.processor_origin}/held').catch(() => 'failed')") == "failed"
    assert site.received == []
