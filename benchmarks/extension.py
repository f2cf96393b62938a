"""From GET_SNAPSHOT to the verdict, through the extension and its running host, beside the capture alone.

Both are timed inside the browser. Every dish of the grown menu is distinct, so the host ranks them all.
The host reuses its reading of a page that has not changed, so each page is also timed just after a change.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.measuring import Row, interleaved_figures
from support import ifood
from support.extension import Extension, running_extension
from upay3food_demo.ifood.shops import PRACA
from upay3food_html import capture_script

_ELEMENTS = 5_000
_ROUNDS = 21

_GROW = """([parent, card, elements]) => {
    for (let n = 0; document.getElementsByTagName("*").length < elements; n++) {
        const id = String(n).padStart(8, "0");
        const distinct = card.replace(/prato=.{8}/, `prato=${id}`).replaceAll("300ml", `${100 + n}ml`);
        document.querySelector(parent).insertAdjacentHTML("beforeend", distinct);
    }
}"""
_RENAME_A_DISH = """() => {
    const title = [...document.querySelectorAll(".dish-card__description")].at(-1);
    title.textContent = `Açaí ${(globalThis.renamed = (globalThis.renamed ?? 1000) + 1)}ml`;
}"""
_CAPTURE = """async () => {
    const start = performance.now();
    await upay3foodCapture.inSlices();
    return performance.now() - start;
}"""
_VERDICT = """async () => {
    const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    const start = performance.now();
    const { result } = await chrome.tabs.sendMessage(tab.id, { type: "GET_SNAPSHOT" });
    const took = performance.now() - start;
    if (!result.report.quote.valid || !result.report.recorded) throw new Error("the order was not recorded");
    return took;
}"""


def measure() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ifood.serving_ifood() as site,
        running_extension(Path(folder), *site.flags, mappings=site.mappings) as extension,
    ):
        tab = extension.context.new_page()
        ifood.open_shop(tab, PRACA)
        card = tab.eval_on_selector(".restaurant-menu .grid > *", "(card) => card.outerHTML")
        ifood.add_to_bag(tab, "Açaí 700ml")
        tab.evaluate(capture_script())
        tab.evaluate(_GROW, [".restaurant-menu .grid", card, _ELEMENTS])
        yield from _rows("shop with its bag open", extension, tab)
        ifood.go_to_checkout(tab)
        tab.evaluate(_GROW, ["main", card, _ELEMENTS])
        yield from _rows("checkout", extension, tab)


def _rows(page_name: str, extension: Extension, tab: Page) -> Iterator[Row]:
    def verdict() -> float:
        return extension.backstage.evaluate(_VERDICT)

    def verdict_after_a_change() -> float:
        tab.evaluate(_RENAME_A_DISH)
        return verdict()

    for state, ours in (("unchanged", verdict), ("just changed", verdict_after_a_change)):
        extension.snapshot(tab)
        medians = interleaved_figures({"verdict": ours, "capture": lambda: tab.evaluate(_CAPTURE)}, _ROUNDS)
        work = f"From GET_SNAPSHOT to the verdict on a 5,000-element {page_name}, {state}"
        yield Row(work, "the capture alone", medians["verdict"], medians["capture"], "ms", 2)
