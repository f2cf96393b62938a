"""What interception adds to loading a page, and what it keeps in memory.

Ours is the real `upay3food pay`, in a process of its own. Playwright drives every contender, each in a
browser of its own, and the time is the page's own, from the start of its navigation to its load event.
"""

import asyncio
import base64
import contextlib
import multiprocessing
import socket
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.measuring import Row, interleaved_figures
from support.chromium import running_chromium
from support.pay_command import running_pay, through
from support.wire_relay import wire_relay
from upay3food_cdp.connection import Connection

SUBRESOURCES = 300
ROUNDS = 21
_PIXEL = base64.b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")
_FILES = {
    b"js": ("text/javascript", b"window.loaded = 1;"),
    b"css": ("text/css", b"p { margin: 0 }"),
    b"gif": ("image/gif", _PIXEL),
}
# Of every twenty subresources, one is a stylesheet, one a script and the rest are images.
_TAGS = ['<link rel="stylesheet" href="/{}.css">', '<script defer src="/{}.js"></script>']
_TAGS += ['<img src="/{}.gif" width="1" height="1">'] * 18
_LOAD_TIME = """async (expected) => {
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
    with _site() as url:
        yield from _page_loads(url)
        yield from _memory(url)


def _page_loads(url: str) -> Iterator[Row]:
    with contextlib.ExitStack() as running:
        playwright = running.enter_context(sync_playwright())
        addresses = {
            name: running.enter_context(_browser()) for name in ("none", "route", "attached", "bare")
        }
        running.enter_context(_paying("--cdp", addresses["attached"]))
        running.enter_context(_in_a_process(_continue_everything, addresses["bare"]))
        _, addresses["launched"] = running.enter_context(_paying("--launch", "--headless", "--loopback-only"))
        pages = {name: _first_tab(playwright, address) for name, address in addresses.items()}
        pages["route"].route("**/*", lambda route: route.continue_())

        def loader(page):
            def load() -> float:
                page.goto(url)
                return page.evaluate(_LOAD_TIME, SUBRESOURCES)

            return load

        times = interleaved_figures({name: loader(page) for name, page in pages.items()}, ROUNDS)

    work = f"Loading {SUBRESOURCES} subresources"
    route, none = "Playwright `page.route`", "no interception"
    yield Row(f"{work}, launched", route, times["launched"], times["route"], "ms", 0.5)
    yield Row(f"{work}, launched", none, times["launched"], times["none"], "ms", 1.8)
    yield Row(f"{work}, attached", route, times["attached"], times["route"], "ms", 0.6)
    yield Row(f"{work}, attached", none, times["attached"], times["none"], "ms", None)
    yield Row(f"{work}, each paused and continued unread", none, times["bare"], times["none"], "ms", None)


def _memory(url: str) -> Iterator[Row]:
    with sync_playwright() as playwright, _browser() as address, _paying("--cdp", address) as (pid, _):
        page = _first_tab(playwright, address)
        megabytes = []
        for thousands in (1, 49):
            for _ in range(thousands):
                page.goto(f"{url}blank")
                page.evaluate(_REQUESTS, 1000)
            megabytes.append(psutil.Process(pid).memory_info().rss / 1e6)
    work = "The interceptor's memory after 50,000 requests"
    yield Row(work, "after the first 1,000", megabytes[1], megabytes[0], "MB", 1.2)
    yield Row(work, "", megabytes[1], None, "MB", 150)


def _first_tab(playwright, address: str):
    context = playwright.chromium.connect_over_cdp(address).contexts[0]
    context.set_default_timeout(60_000)
    return context.pages[0] if context.pages else context.new_page()


@contextlib.contextmanager
def _browser() -> Iterator[str]:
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
def _in_a_process(work, *arguments) -> Iterator[object]:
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


def _continue_everything(telling, address: str) -> None:
    """The least that any interceptor does, and so the price of Chromium's own pausing."""
    connection = Connection.open(address)

    def proceed(event, _session):
        connection.send("Fetch.continueRequest", {"requestId": event["requestId"]})

    connection.on("Fetch.requestPaused", proceed, inline=True)
    telling.send(connection.call("Fetch.enable"))
    threading.Event().wait()


@contextlib.contextmanager
def _site() -> Iterator[str]:
    with _in_a_process(_serve) as port:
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
