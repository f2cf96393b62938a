"""Pages that start workers and move on, driven by a bare connection: Playwright would hide a fault here,
since it starts every waiting target itself.
"""

import queue

import pytest

from support.launching import agent_at
from upay3food_cdp import Interceptor
from upay3food_html import capture_script, parse_capture

ASK_A_WORKER = """new Promise((answered) => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = ({data}) => answered(data);
    new Worker("/worker.js").postMessage(%r, [port2]);
})"""
ADD_MODULE = "%s.addModule(URL.createObjectURL(new Blob([], {type: 'text/javascript'}))).then(() => 'ran')"
STARTS = {
    "worker": ASK_A_WORKER % "'ran'",
    "worker of a worker": ASK_A_WORKER % (ASK_A_WORKER % "'ran'"),
    "paint worklet": ADD_MODULE % "CSS.paintWorklet",
    "audio worklet": ADD_MODULE % "new OfflineAudioContext(1, 1, 44100).audioWorklet",
}
ADD_FRAME = """new Promise((loaded) => document.body.append(
    Object.assign(document.createElement("iframe"), {src: "/frame", onload: () => loaded()})))"""
SENDS = {"beacon": "navigator.sendBeacon('/held', '')", "GET": "fetch('/held', {keepalive: true})"}


class Witness:
    """Notes the origin of each request for /held, and the page that was read for it."""

    reads_pages = True

    def __init__(self):
        self.seen = queue.SimpleQueue()

    def holds(self, request):
        return request.url.endswith("/held")

    def settle(self, pause):
        now = pause.views().now
        self.seen.put((pause.page_origin(), now and now.url))
        pause.fail()

    def close(self):
        pass

    def browser_lost(self):
        pass


@pytest.fixture
def witness(browser):
    reading = {"capture_script": capture_script(), "parse_capture": parse_capture, "page_timeout": 45}
    with Interceptor.attach(browser.cdp_url, guard := Witness(), **reading):
        yield guard


@pytest.fixture
def tab(browser, witness, stage):
    with agent_at(browser.cdp_url) as agent:
        agent.visit(stage.url("first"))
        yield agent


@pytest.mark.parametrize("start", STARTS)
def test_what_a_page_starts_runs(start, tab):
    assert tab.run(STARTS[start]) == "ran"


def test_a_workers_request_is_its_pages(tab, witness, stage):
    assert tab.run(ASK_A_WORKER % "fetch('/held').catch(() => 'failed')") == "failed"
    assert witness.seen.get(timeout=60) == (stage.origin("first"), stage.url("first"))


@pytest.mark.parametrize("send", SENDS)
@pytest.mark.parametrize("window", ["top", "frames[0]"])
def test_a_request_sent_on_leaving_is_not_the_next_sites(window, send, tab, witness, stage):
    tab.run(ADD_FRAME)
    on_leaving = f"addEventListener('pagehide', () => {SENDS[send]}, {{once: true}})"
    tab.run(f"{window}.eval({on_leaving!r})")
    tab.visit(stage.url("second"))
    assert witness.seen.get(timeout=60) == (stage.origin("first"), None)

    tab.run(ADD_FRAME)
    tab.run(f"void {window}.eval({SENDS[send]!r})")
    assert witness.seen.get(timeout=60) == (stage.origin("second"), stage.url("second"))


def test_a_page_that_is_written_over_is_still_read_as_it_leaves(tab, witness, stage):
    tab.run("document.write('<form method=post action=/held><script>document.forms[0].submit()</script>')")

    assert witness.seen.get(timeout=60) == (stage.origin("first"), stage.url("first"))
