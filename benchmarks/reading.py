"""From a page's bytes to its reading: beside BeautifulSoup merely parsing it, and at ten times the size."""

import gc
import os
import re
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser

from benchmarks.measuring import Row, interleaved_figures
from upay3food_domain.money import Money
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.reading.reader import read_page
from upay3food_html import parse_saved_page

OUTSIDE_DATA = Path(
    os.environ.get("UPAY3FOOD_TEST_DATA", Path(__file__).resolve().parents[2] / "shared" / "data")
)
ROUNDS = 15
ROUNDS_AT_SCALE = 5


def read(data: bytes) -> PageReading:
    return read_page(parse_saved_page(data, modified_at=datetime.now(UTC)))


def checkout(times: int) -> bytes:
    """About 5,000 elements a time: ten item lines and the summary, among links, fields and suggestions."""

    def row(label: str, cents: int) -> str:
        return f'<div class="row"><span>{label}</span><span>{Money(cents)}</span></div>\n'

    links = (
        f'<li class="nav__item"><a href="/c/{n}"><i class="icon"></i><span>Categoria {n}</span></a></li>\n'
        for n in range(400 * times)
    )
    fields = (
        f'<div class="field"><label for="f{n}">Informação {n}</label><div><input id="f{n}"></div>'
        f"<small>Opcional</small></div>\n"
        for n in range(300 * times)
    )
    cards = (
        f'<li class="card"><a href="/p/{n}"><img src="/{n}.jpg" alt=""><div><h3>Sobremesa {n}</h3>'
        f"<p>Feita na casa, com frutas da estação</p>"
        f"<span>{Money(900 + n)}</span></div></a><button>Adicionar</button></li>\n"
        for n in range(225 * times)
    )
    lines = (
        f'<li class="item">{row(f"2x Açaí {n} 500ml", 4580)}<p>1x Granola</p><button>Editar</button>'
        f"<button>Remover</button></li>\n"
        for n in range(10 * times)
    )
    subtotal = 45800 * times
    rows = row("Subtotal", subtotal) + row("Taxa de entrega", 690) + row("Total", subtotal + 690)
    return (
        f'<!DOCTYPE html><html><head><meta charset="utf-8"></head><body><nav><ul>{"".join(links)}</ul></nav>'
        f"<main><form>{''.join(fields)}</form><section><h2>Peça também</h2><ul>{''.join(cards)}</ul>"
        f"</section></main>"
        f"<aside><ul>{''.join(lines)}</ul><div>{rows}</div><button>Fazer pedido</button></aside></body>"
        f"</html>"
    ).encode()


def labelled(count: int) -> bytes:
    """A cart in which every item has a "Subtotal" label of its own."""
    lines = "".join(
        f"<li><p>1x Item {n}</p><p><span>Subtotal</span><b>R$ 10,00</b></p></li>\n" for n in range(count - 1)
    )
    total = Money(1000 * (count - 1))
    summary = f"<div><p>Subtotal {total}</p><p>Total {total}</p></div>"
    return f"<html><body><ul>{lines}</ul>{summary}</body></html>".encode()


def repeated_menu(menu: bytes, times: int) -> bytes:
    """The whole body again and again, each time with dishes of its own."""
    body = re.search(rb"<body[^>]*>(.*)</body>", menu, re.DOTALL)
    assert body is not None
    copies = (body[1].replace(b"?prato=", b"?prato=%d-" % copy) for copy in range(times))
    return menu[: body.start(1)] + b"".join(copies) + menu[body.end(1) :]


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def cpu_times(works: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Reading waits for nothing, so the wall clock would add only the turns of other processes."""

    def milliseconds(work: Callable[[], object]) -> float:
        gc.collect()
        start = time.process_time()
        work()
        return (time.process_time() - start) * 1000

    return interleaved_figures({name: partial(milliseconds, work) for name, work in works.items()}, rounds)


def cheapest_walk(data: bytes) -> list[object]:
    """The floor: the parse, and each text and each element's attributes brought into Python."""
    root = LexborHTMLParser(data).root
    assert root is not None
    return [node.text_content or node.attributes for node in root.traverse(include_text=True)]


def beside_soup(name: str, files: list[bytes], rounds: int) -> Iterator[Row]:
    works = {
        "result": read,
        "tree": partial(parse_saved_page, modified_at=datetime.now(UTC)),
        "bare nodes": cheapest_walk,
        "soup": partial(BeautifulSoup, features="lxml"),
    }
    times = cpu_times({key: partial(each, work, files) for key, work in works.items()}, rounds)
    for reached, target in (("result", 1 / 3), ("tree", None), ("bare nodes", None)):
        beside = "BeautifulSoup with lxml parsing it"
        yield Row(f"Bytes to {reached}, {name}", beside, times[reached], times["soup"], "ms", target)


def each(work: Callable[[bytes], object], files: list[bytes]) -> None:
    for data in files:
        work(data)


def measure() -> Iterator[Row]:
    pages = {"a 5,000-element checkout": (checkout(1), checkout(10))}
    for data in (*pages["a 5,000-element checkout"], labelled(2000)):
        quote = read(data).quote
        assert quote is not None
        assert quote.valid
    if (OUTSIDE_DATA / "ifood-menu.html").exists():
        menu = (OUTSIDE_DATA / "ifood-menu.html").read_bytes()
        pages["a real iFood menu"] = (menu, repeated_menu(menu, 10))
    for name, (data, _) in pages.items():
        yield from beside_soup(name, [data], ROUNDS)
    if captures := [file.read_bytes() for file in sorted(OUTSIDE_DATA.glob("corpus/captures/*.html"))]:
        yield from beside_soup(f"over {len(captures)} real captures", captures, ROUNDS_AT_SCALE)
    pages['a page with 200 "Subtotal" labels'] = (labelled(200), labelled(2000))
    for name, (small, large) in pages.items():
        works = {"small": partial(read, small), "large": partial(read, large)}
        # One small page is read between two of the collector's full passes, and so escapes its share of them.
        times = cpu_times({**works, "small": partial(each, read, [small] * 10)}, ROUNDS_AT_SCALE)
        yield Row(f"Ten times {name}: time", "itself", times["large"], times["small"] / 10, "ms", 12)
        yield Row(
            f"Ten times {name}: memory",
            "itself",
            peak_megabytes(works["large"]),
            peak_megabytes(works["small"]),
            "MB",
            12,
        )
