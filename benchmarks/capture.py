"""The capture script on a 5,000-element page: its longest main-thread task, and its work on an idle page.

Chromium's own trace gives the tasks. The script watches from an isolated world, as it does in the extension.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import CDPSession, Page

from benchmarks.measuring import Row
from support import ifood
from support.capturing import browser_context
from support.chromium import running_chromium
from upay3food_demo.ifood.shops import PRACA
from upay3food_html import capture_script

_ELEMENTS = 5_000
_ROUNDS = 11
_IDLE_SECONDS = 5
_WORK = "The capture on a 5,000-element page"
_SCRIPT_EVENTS = {"FunctionCall", "TimerFire", "RunMicrotasks", "EventDispatch", "FireAnimationFrame"}

GROW_THE_MENU = """(elements) => {
    const list = document.querySelector('.restaurant-menu .grid');
    while (document.getElementsByTagName('*').length < elements) {
        list.append(list.firstElementChild.cloneNode(true));
    }
}"""
_WATCH = "new Promise((first) => { self.onSent = first; upay3foodCapture.watch(() => onSent()) })"
# A trace names the page's thread only by such tasks as a timer's.
_AT_ONCE = "new Promise((done) => setTimeout(() => done(void upay3foodCapture.now())))"
_CHANGE = """new Promise((sent) => {
    self.onSent = sent;
    document.querySelector('.header-cart__items').append('.');
})"""


def measure() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        ifood.serving_ifood() as site,
        running_chromium(
            Path(profile), *site.flags, "--window-size=1280,860", mappings=site.mappings
        ) as chromium,
        browser_context(chromium) as context,
    ):
        tab = context.new_page()
        ifood.open_shop(tab, PRACA)
        ifood.add_to_bag(tab, "Açaí 700ml")
        tab.evaluate(GROW_THE_MENU, _ELEMENTS)
        run = _isolated_world(context.new_cdp_session(tab))
        run(f"{capture_script()}\n{_WATCH}")

        def longest_task(script: str) -> float:
            rounds = [script_tasks(tab, lambda: run(script)) for _ in range(_ROUNDS)]
            return statistics.median(map(max, rounds))

        yield Row(f"{_WORK}: its longest task", "", longest_task(_CHANGE), None, "ms", 50)
        at_once = longest_task(_AT_ONCE)
        yield Row(f"{_WORK}: taken at once, for the total check", "", at_once, None, "ms", None)
        idle = script_tasks(tab, lambda: time.sleep(_IDLE_SECONDS))
        yield Row(f"{_WORK}: script run in {_IDLE_SECONDS} idle seconds", "", sum(idle), None, "ms", 0)


def _isolated_world(devtools: CDPSession) -> Callable[[str], None]:
    frame = devtools.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
    world = devtools.send("Page.createIsolatedWorld", {"frameId": frame})["executionContextId"]

    def run(script: str) -> None:
        answer = devtools.send(
            "Runtime.evaluate", {"expression": script, "contextId": world, "awaitPromise": True}
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])

    return run


def script_tasks(tab: Page, work: Callable[[], object], clock: str = "dur") -> list[float]:
    """The wall time, in milliseconds, of each of the page's tasks during `work` in which any script ran.

    With `clock="tdur"`, its thread's CPU time, which a busy machine does not stretch.
    """
    browser = tab.context.browser
    assert browser is not None
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"]
    frame = tab.context.new_cdp_session(tab).send("Page.getFrameTree")["frameTree"]["frame"]["id"]
    browser.start_tracing(page=tab, categories=categories)
    work()
    events = [event for event in json.loads(browser.stop_tracing())["traceEvents"] if "dur" in event]
    # A trace is of the whole browser, the extension's own threads included.
    threads = {event["tid"] for event in events if event["args"].get("data", {}).get("frame") == frame}
    scripts = [event for event in events if event["name"] in _SCRIPT_EVENTS and event["tid"] in threads]
    return [
        task.get(clock, 0) / 1000
        for task in events
        if task["name"] == "RunTask"
        and any(ran["tid"] == task["tid"] and 0 <= ran["ts"] - task["ts"] <= task["dur"] for ran in scripts)
    ]
