"""What interception adds to loading a page, and what it keeps in memory.

Ours is the real `upay3food pay`, in a process of its own. Each contender has its own browser, and the time
is the page's own, from the start of its navigation to its load event. A bare CDP connection opens the page,
except where a row names Playwright, whose watching of the network is itself a large part of a load.
"""

import asyncio
import base64
import contextlib
import multiprocessing
import socket
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.measuring import Row, interleaved_figures
from support.chromium import running_chromium
from support.pay_command import running_pay, through
from support.wire_relay import wire_relay
from upay3food_cdp.protocol.connection import Connection

SUBRESOURCES = 300
REQUESTS = 50_000
ROUNDS = 15
_PATIENCE_MS = 300_000
_PLAYWRIGHTS = ("route", "driven")
_EVERY_REQUEST = [{"urlPattern": "*"}]
_NO_STATIC_FILE = [{"resourceType": kind} for kind in ("Document", "XHR", "Fetch", "Ping", "Other")]
_PIXEL = base64.b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")
_FILES = {
    b"js": ("text/javascript", b"window.loaded = 1;"),
    b"css": ("text/css", b"p { margin: 0 }"),
    b"gif": ("image/gif", _PIXEL),
}
# Of every twenty subresources, one is a stylesheet, one a script and the rest are images.
_TAGS = ['<link rel="stylesheet" href="/{}.css">', '<script defer src="/{}.js"></script>']
_TAGS += ['<img src="/{}.gif" width="1" height="1">'] * 18
LOAD_TIME = """async (expected) => {
    await new Promise((later) => setTimeout(later));
    const loaded = performance.getEntriesByType("resource").filter((entry) => entry.responseStatus === 200);
    if (loaded.length !== expected) throw new Error(`${loaded.length} subresources loaded`);
    return performance.getEntriesByType("navigation")[0].loadEventStart;
}"""
_REQUESTS = """async (count) => {
    const one = (index) => fetch(`/${index}.js`, {method: "POST", body: JSON.stringify({index})});
    for (let sent = 0; sent < count; sent += 50) {
        await Promise.all(Array.from({length: 50}, async (_, index) => (await one(sent + index)).text()));
    }
}"""


def measure() -> Iterator[Row]:
    with site() as url:
        yield from _page_loads(url)
        yield from _memory(url)


def _page_loads(url: str) -> Iterator[Row]:
    with contextlib.ExitStack() as running:
        start = running.enter_context
        browsers = {name: start(browser()) for name in ("none", "less", "unread", "attached", *_PLAYWRIGHTS)}
        start(in_a_process(continue_unread, browsers["less"], _NO_STATIC_FILE))
        start(in_a_process(continue_unread, browsers["unread"], _EVERY_REQUEST))
        start(_paying("--cdp", browsers["attached"]))
        start(_paying("--cdp", browsers["driven"]))
        launch = ["--launch", "--headless", "--loopback-only", "--browser-arg=--disable-gpu"]
        _, browsers["launched"] = start(_paying(*launch))
        chromium = start(sync_playwright()).chromium
        tabs = {
            name: chromium.connect_over_cdp(browsers.pop(name)).contexts[0].pages[0] for name in _PLAYWRIGHTS
        }
        tabs["route"].route("**/*", lambda route: route.continue_())
        tabs |= {name: BareTab(start(Connection.open(address))) for name, address in browsers.items()}

        def load(tab) -> float:
            tab.goto(url, timeout=_PATIENCE_MS)
            return tab.evaluate(LOAD_TIME, SUBRESOURCES)

        times = interleaved_figures({name: partial(load, tab) for name, tab in tabs.items()}, ROUNDS)

    def row(how: str, ours: str, theirs: str, target: float | None) -> Row:
        beside = {"route": "Playwright `page.route`", "none": "no interception"}[theirs]
        return Row(
            f"Loading {SUBRESOURCES} subresources, {how}", beside, times[ours], times[theirs], "ms", target
        )

    yield row("launched", "launched", "route", 0.5)
    yield row("launched", "launched", "none", 1.8)
    yield row("attached", "attached", "route", 0.6)
    yield row("attached, Playwright driving", "driven", "route", None)
    # From the floor up: Chromium's own pausing, then our matching, then (launched, above) the tunnel.
    yield row("each paused and continued unread", "unread", "none", None)
    yield row("attached", "attached", "none", None)
    # What the promise costs. A pattern sees a type and an address, so this would deliver a placeholder that
    # is in an image's Referer or Cookie, or packed in its address.
    yield row("with no image, style or script paused (unsafe)", "less", "none", None)


def _memory(url: str) -> Iterator[Row]:
    with browser() as address, _paying("--cdp", address) as (pid, _), Connection.open(address) as connection:
        tab, megabytes = BareTab(connection), []
        for thousands in (1, REQUESTS // 1000 - 1):
            for _ in range(thousands):
                tab.goto(f"{url}blank", timeout=_PATIENCE_MS)
                tab.evaluate(_REQUESTS, 1000)
            megabytes.append(psutil.Process(pid).memory_info().rss / 1e6)
    work = f"The interceptor's memory after {REQUESTS:,} requests"
    yield Row(work, "after the first 1,000", megabytes[1], megabytes[0], "MB", 1.2)
    yield Row(work, "", megabytes[1], None, "MB", 150)


class BareTab:
    """A browser's first tab or a new one, with the few methods of Playwright's page that are needed here."""

    def __init__(self, connection: Connection, *, new: bool = False) -> None:
        targets = connection.call("Target.getTargets")["targetInfos"]
        tab = next(target["targetId"] for target in targets if target["type"] == "page")
        tab = connection.call("Target.createTarget", {"url": "about:blank"})["targetId"] if new else tab
        attached = connection.call("Target.attachToTarget", {"targetId": tab, "flatten": True})
        self.call = partial(connection.call, session=attached["sessionId"], timeout=_PATIENCE_MS / 1000)
        self._loaded = threading.Event()
        connection.on("Page.loadEventFired", lambda *_: self._loaded.set())
        self.call("Page.enable")

    def goto(self, url: str, timeout: float) -> None:
        self._loaded.clear()
        self.call("Page.navigate", {"url": url})
        if not self._loaded.wait(timeout / 1000):
            raise TimeoutError("the page did not load")

    def click(self, selector: str) -> float:
        """With the mouse. Gives the time of its first event, in milliseconds as `Date.now()` counts them."""
        box = f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()"
        at = self.call("Runtime.evaluate", {"expression": box, "returnByValue": True})["result"]["value"]
        click = {"x": at["x"] + 5, "y": at["y"] + 5, "button": "left", "clickCount": 1}
        started = time.time() * 1000
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", {"type": kind, **click})
        return started

    def evaluate(self, function: str, argument: int):
        answer = self.call(
            "Runtime.evaluate", {"expression": f"({function})({argument})", "awaitPromise": True}
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"]["description"])
        return answer["result"].get("value")


@contextlib.contextmanager
def browser() -> Iterator[str]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        running_chromium(Path(profile)) as browser,
    ):
        yield browser.cdp_url


@contextlib.contextmanager
def _paying(*where: str) -> Iterator[tuple[int, str]]:
    """Its process id, and its browser's address."""
    with tempfile.TemporaryDirectory() as home, wire_relay() as relay:
        settings = {"UPAY3FOOD_HOME": home, "UPAY3FOOD_DATABASE_URL": f"sqlite:///{home}/ledger.db"}
        with running_pay(*where, *through(relay.url), "--max-total=50", "--json", env=settings) as pay:
            yield pay.process.pid, pay.events[0]["cdp_url"]


@contextlib.contextmanager
def in_a_process(work, *arguments) -> Iterator[object]:
    """`work(tell, *arguments)` runs until the block ends, which starts with what it first tells."""
    spawning = multiprocessing.get_context("spawn")
    told, telling = spawning.Pipe(duplex=False)
    process = spawning.Process(target=work, args=(telling, *arguments), daemon=True)
    process.start()
    telling.close()
    try:
        yield told.recv()
    finally:
        process.terminate()
        process.join()


def continue_unread(telling, address: str, patterns: list[dict[str, str]]) -> None:
    """The least that any interceptor does, and so the price of Chromium's own pausing."""
    connection = Connection.open(address)

    def proceed(event, _session):
        connection.send("Fetch.continueRequest", {"requestId": event["requestId"]})

    connection.on("Fetch.requestPaused", proceed, inline=True)
    telling.send(connection.call("Fetch.enable", {"patterns": patterns}))
    threading.Event().wait()


@contextlib.contextmanager
def site() -> Iterator[str]:
    with in_a_process(_serve) as port:
        yield f"http://shop.localhost:{port}/"


def _serve(telling) -> None:
    """As quick a server as Python makes: a slow one would hide what interception costs."""

    def response(media_type: str, body: bytes) -> bytes:
        head = f"HTTP/1.1 200 OK\r\ncontent-type: {media_type}\r\ncache-control: no-store\r\n"
        return f"{head}content-length: {len(body)}\r\n\r\n".encode() + body

    blank = '<!doctype html><link rel="icon" href="data:,">'
    page = f"{blank}<script>performance.setResourceTimingBufferSize({SUBRESOURCES * 2})</script>"
    tags = [_TAGS[index % len(_TAGS)].format(index) for index in range(SUBRESOURCES)]
    page += "".join(sorted(tags, reverse=True))
    answers = {kind: response(*file) for kind, file in _FILES.items()}
    answers |= {b"/": response("text/html", page.encode()), b"/blank": response("text/html", blank.encode())}

    async def converse(reader, writer):
        with contextlib.suppress(asyncio.IncompleteReadError, ConnectionError), contextlib.closing(writer):
            while head := await reader.readuntil(b"\r\n\r\n"):
                _, stated, rest = head.partition(b"Content-Length: ")
                await reader.readexactly(int(rest.split()[0]) if stated else 0)
                writer.write(answers.get(head.split()[1].rpartition(b".")[2], answers[b"/blank"]))

    async def run():
        server = await asyncio.start_server(converse, "127.0.0.1", 0, family=socket.AF_INET)
        telling.send(server.sockets[0].getsockname()[1])
        await server.serve_forever()

    asyncio.run(run())
