"""The native host: from its start to its first answer, and its memory over many snapshots."""

import compileall
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import psutil

from benchmarks.measuring import Row, interleaved_figures
from support import ifood
from support.capturing import browser_context
from support.chromium import running_chromium
from support.native_host import running_host
from upay3food_demo.ifood.shops import PRACA
from upay3food_extension import installation_in
from upay3food_html import capture_script

# `import pydantic` and `import selectolax` alone load nothing that could be used.
LIBRARIES = "from pydantic import BaseModel; import selectolax.lexbor, sqlalchemy; print(flush=True)"
HOSTS_PACKAGES = ["", "_domain", "_extension", "_extension_host", "_html", "_storage_sql"]


def measure() -> Iterator[Row]:
    for suffix in HOSTS_PACKAGES:
        compileall.compile_dir(import_module(f"upay3food{suffix}").__path__[0], quiet=1)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        captures = real_captures(Path(folder, "profile"))
        launcher = installation_in(Path(folder), host_module="upay3food.native_host").launcher
        launcher.write()

        contenders = {"ours": lambda: _first_answer(launcher.path, captures[-1]), "libraries": _importing}
        medians = interleaved_figures(contenders, rounds=15)
        work, beside = "The host's start to its first answer", "importing pydantic, selectolax and SQLAlchemy"
        yield Row(work, beside, medians["ours"], medians["libraries"], "ms", 1.5)

        early, late = _memory(launcher.path, captures)
        work = "The host's memory after 10,000 snapshots"
        yield Row(work, "after the first 1,000", late, early, "MB", 1.2)
        yield Row(work, "", late, None, "MB", 150)


def real_captures(profile: Path) -> list[str]:
    """The practice shop's menu, its bag in two states and its checkout, as Chromium captures them."""
    with (
        ifood.serving_ifood() as site,
        running_chromium(profile, *site.flags, mappings=site.mappings) as chromium,
        browser_context(chromium) as context,
    ):
        page = context.new_page()
        page.add_init_script(capture_script())
        captures = []
        for step in (
            lambda: ifood.open_shop(page, PRACA),
            lambda: ifood.add_to_bag(page, "Açaí 700ml"),
            lambda: ifood.change_quantity(page, 1),
            lambda: ifood.go_to_checkout(page),
        ):
            step()
            captures.append(page.evaluate("upay3foodCapture.now()"))
        return captures


def _first_answer(launcher: Path, checkout: str) -> float:
    start = time.perf_counter()
    with running_host([launcher], env={}) as host:
        reply = host.ask("snapshot", capture=checkout)
        elapsed = time.perf_counter() - start
    assert reply["result"]["report"]["quote"]["valid"]
    return elapsed * 1000


def _importing() -> float:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", LIBRARIES], env={}, stdout=subprocess.PIPE) as python:
        assert python.stdout.readline()
        return (time.perf_counter() - start) * 1000


def _memory(launcher: Path, captures: list[str]) -> list[float]:
    """Each snapshot is of a later moment, so none repeats another."""
    pages = [json.loads(capture) for capture in captures]
    sizes = []
    with running_host([launcher], env={}) as host:
        for number in range(1, 10_001):
            capture = json.dumps(pages[number % len(pages)] | {"time": int(time.time() * 1000)})
            assert host.ask("snapshot", capture=capture)["ok"]
            if number in (1_000, 10_000):
                sizes.append(psutil.Process(host.process.pid).memory_info().rss / 1e6)
    return sizes
