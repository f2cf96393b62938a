"""The engine inside the extension, beside the native host. One browser times both, each over its own port.

A start runs from opening the port, or the engine's document, to the verdict on a checkout. Memory is all
that is private to the extension's process, which also holds the service worker and the page that asks.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.capture import GROW_THE_MENU, script_tasks
from benchmarks.host import real_captures
from benchmarks.measuring import Row, interleaved_figures
from support import ifood
from support.extension import Extension, install_host, running_extension
from support.packed import pack_extension
from upay3food_demo.ifood.shops import PRACA

_REST_SECONDS = 40
_ASKING = """(captures) => {
    const opening = {
        host: async () => chrome.runtime.connectNative("com.upay3food.host"),
        engine: async () => {
            const document = { url: "engine/offscreen.html", reasons: ["WORKERS"], justification: "timing" };
            await chrome.offscreen.createDocument(document);
            return chrome.runtime.connect({ name: "engine" });
        },
    };
    const ports = {};
    const ask = (who, page) => new Promise((resolve, reject) => {
        const capture = captures.at(page).replace(/"time":\\d+/, `"time":${Date.now()}`);
        ports[who].onMessage.addListener(function once(reply) {
            ports[who].onMessage.removeListener(once);
            reply.ok ? resolve() : reject(new Error(reply.error.message));
        });
        ports[who].postMessage({ protocol: 1, id: 1, type: "snapshot", capture, tab: "1" });
    });
    window.start = async (who) => {
        ports[who]?.disconnect();
        if (who === "engine") await chrome.offscreen.closeDocument().catch(() => {});
        const began = performance.now();
        ports[who] = await opening[who]();
        await ask(who, -1);
        return performance.now() - began;
    };
    window.snapshots = async (who, count) => {
        const began = performance.now();
        for (let number = 0; number < count; number++) await ask(who, number % captures.length);
        return (performance.now() - began) / count;
    };
}"""
_CHANGE_A_PRICE = """() => {
    const price = [...document.querySelectorAll(".dish-card__price")].at(-1);
    price.textContent = `R$ ${(window.price = (window.price ?? 10) + 1)},00`;
}"""
_AWAIT_THE_VERDICT = """() => {
    window.judged = new Promise((done) => chrome.runtime.onMessage.addListener(({ verdict }) => {
        if (verdict?.tone === "good") done();
    }));
}"""


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        captures, packed = real_captures(folder / "capturing"), pack_extension(folder / "upay3food.zip")
        with (
            ifood.serving_ifood() as site,
            running_extension(folder, *site.flags, mappings=site.mappings, packed=packed) as extension,
        ):
            extension.welcome().close()
            yield from _longest_task(extension)
            # From here on the service worker is asked nothing, so it moves no data to the host.
            extension.backstage.evaluate("chrome.alarms.clearAll()")
            install_host(folder)
            yield from _beside_the_host(extension, captures)
            yield from _over_many_snapshots(extension)


def _longest_task(extension: Extension) -> Iterator[Row]:
    with extension.context.new_page() as tab:
        ifood.open_shop(tab, PRACA)
        ifood.add_to_bag(tab, "Açaí 700ml")
        tab.evaluate(GROW_THE_MENU, 5_000)
        extension.snapshot(tab)

        def change() -> None:
            extension.backstage.evaluate(_AWAIT_THE_VERDICT)
            tab.evaluate(_CHANGE_A_PRICE)
            extension.backstage.evaluate("judged")

        def longest(clock: str) -> float:
            return max(script_tasks(tab, change, clock))

        medians = interleaved_figures({"wall": lambda: longest("dur"), "CPU": lambda: longest("tdur")}, 5)
    for clock, figure in medians.items():
        work = f"From a changed price to the badge on a 5,000-element page: the longest task, {clock} time"
        yield Row(work, "", figure, None, "ms", 16)


def _beside_the_host(extension: Extension, captures: list[str]) -> Iterator[Row]:
    run = extension.backstage.evaluate
    run(_ASKING, captures)

    def row(work: str, script: str, rounds: int, target: float) -> Row:
        contenders = {who: lambda who=who: run(script, who) for who in ("engine", "host")}
        medians = interleaved_figures(contenders, rounds)
        return Row(work, "the native host", medians["engine"], medians["host"], "ms", target)

    yield row("The engine's start to its first answer", "(who) => start(who)", 7, 5)
    yield row("A snapshot in the engine", "(who) => snapshots(who, 8)", 15, 3)


def _over_many_snapshots(extension: Extension) -> Iterator[Row]:
    """V8 lets garbage pile up while snapshots come without a break, so memory is also read at rest."""
    run = extension.backstage.evaluate

    def megabytes(*, at_rest: bool) -> float:
        time.sleep(_REST_SECONDS if at_rest else 0)
        return _engines_process(extension).memory_full_info().uss / 1e6

    def snapshots(count: int) -> float:
        return run("(count) => snapshots('engine', count)", count)

    first, early = snapshots(1_000), megabytes(at_rest=True)
    snapshots(4_000)
    last, busy, late = snapshots(1_000), megabytes(at_rest=False), megabytes(at_rest=True)
    run("chrome.offscreen.closeDocument()")
    yield Row("A snapshot in the engine, after 5,000", "the first 1,000", last, first, "ms", 1.2)
    work = "The engine's memory after 6,000 snapshots"
    yield Row(f"{work}, at rest", "after the first 1,000", late, early, "MB", 1.2)
    yield Row(f"{work}, at rest", "", late, None, "MB", 150)
    yield Row(f"{work}, with no break", "", busy, None, "MB", 150)
    yield Row("The extension's memory with no engine", "", megabytes(at_rest=True), None, "MB", None)


def _engines_process(extension: Extension) -> psutil.Process:
    processes = psutil.Process(extension.chromium.process.pid).children(recursive=True)
    ours = [process for process in processes if "--extension-process" in " ".join(process.cmdline())]
    return max(ours, key=lambda process: process.memory_full_info().uss)
