"""How rightly, and how fast, a page tells a free press from a locked one.

`python -m benchmarks.controls FOLDER` scores the model-labelled `controls.jsonl` of a folder of saved pages.
A third of the files, picked by a hash of the name, is for scoring only: tune on `--part tuning`.
"""

import argparse
import base64
import hashlib
import json
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.measuring import Row, interleaved_figures
from upay3food_cdp.controls.script import controls_script
from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.protocol.connection import Connection
from upay3food_cdp.protocol.tab_session import attached

_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--window-size=1366,900",
)
_PATH_OF = """const pathOf = (element) => element
  ? [element, ...pathOf(element.assignedSlot ?? element.parentElement ?? element.getRootNode().host)] : [];"""
_JUDGE_ROWS = """(indexes) => {
  const all = document.querySelectorAll("*"), kind = upay3foodControls.pageKind();
  const verdictOf = (index) => upay3foodControls.judge(pathOf(all[index]), kind === "checkout").verdict;
  return indexes.map((index) => [kind, verdictOf(index)]);
}"""


class JudgedTab:
    """A tab that shows given markup at any address, with no network, and has the script in a world apart."""

    def __init__(self, cdp: Connection, tab: str, session: str, *, scripts: bool) -> None:
        self._cdp, self._tab, self._session = cdp, tab, session
        self._markup, self._world = "", 0
        self._loaded = threading.Event()
        self._policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
        self._policy += "; script-src 'unsafe-inline'" * scripts
        cdp.on("Fetch.requestPaused", self._answer)
        cdp.on("Page.loadEventFired", lambda *_: self._loaded.set())
        cdp.call("Page.enable", {}, session)
        cdp.call("Fetch.enable", {}, session)

    def show(self, markup: str, url: str) -> None:
        self._markup = markup
        self._loaded.clear()
        self._cdp.call("Page.navigate", {"url": url}, self._session)
        if not self._loaded.wait(30):
            raise TimeoutError(f"{url} did not load")
        world = self._cdp.call("Page.createIsolatedWorld", {"frameId": self._tab}, self._session)
        self._world = world["executionContextId"]
        self.evaluate(controls_script() + _PATH_OF)

    def evaluate(self, expression: str) -> Any:
        question = {"expression": expression, "contextId": self._world, "returnByValue": True}
        answer = self._cdp.call("Runtime.evaluate", question, self._session)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def _answer(self, paused: dict[str, Any], _session: str | None) -> None:
        headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": self._policy}
        answer = {
            "requestId": paused["requestId"],
            "responseCode": 200,
            "responseHeaders": [{"name": name, "value": value} for name, value in headers.items()],
            "body": base64.b64encode(self._markup.encode()).decode(),
        }
        self._cdp.send("Fetch.fulfillRequest", answer, self._session)


@contextmanager
def judged_tab(ws_url: str, *, scripts: bool = False) -> Iterator[JudgedTab]:
    with Connection.open(ws_url) as cdp:
        tab = cdp.call("Target.createTarget", {"url": "about:blank"})["targetId"]
        with attached(cdp, tab) as session:
            yield JudgedTab(cdp, tab, session, scripts=scripts)


@contextmanager
def _own_tab() -> Iterator[JudgedTab]:
    with BrowserProcess.start(None, headless=True, args=_FLAGS) as browser, judged_tab(browser.ws_url) as tab:
        yield tab


def judged_rows(tab: JudgedTab, folder: Path, part: str = "all") -> Iterator[dict[str, Any]]:
    """Each labelled control, with the `page` kind and the `verdict` that it was given."""
    by_file = defaultdict(list)
    for row in map(json.loads, (folder / "controls.jsonl").read_text(encoding="utf-8").splitlines()):
        is_blind = hashlib.sha256(row["file"].encode()).digest()[0] % 3 == 0
        if part in ("all", "blind" if is_blind else "tuning"):
            by_file[row["file"]].append(row)
    for name, rows in by_file.items():
        markup = (folder / name).read_text(encoding="utf-8")
        tab.show(markup, _address_of(markup))
        judged = tab.evaluate(f"({_JUDGE_ROWS})({[row['index'] for row in rows]})")
        for row, (page, verdict) in zip(rows, judged, strict=True):
            yield row | {"page": page, "verdict": verdict}


def _address_of(markup: str) -> str:
    link = re.search(r'<link[^>]*rel="canonical"[^>]*>', markup)
    address = link and re.search(r'href="(https?://[^"#]+)', link[0])
    return address[1] if address else "https://shop.example/saved"


def _large_checkout() -> str:
    lines = "".join(
        f'<li><a href="/products/{n}">Item {n}</a><div><span>Blue</span><span>Size {n}</span></div>'
        f"<div><span>1 ×</span><span>${n}.00</span></div><p>In stock</p><button>Remove</button></li>"
        for n in range(500)
    )
    return f"""<html lang="en"><h1>Your order</h1><ul>{lines}</ul><p><span>Total</span> <span>$9.00</span></p>
      <form><label>Street address <input name="street"></label><button id="step">Continue</button></form>
      <button id="order">Place order</button>"""


def measure() -> Iterator[Row]:
    press = 'judge(pathOf(document.querySelector("{}")), upay3foodControls.pageKind() === "checkout")'
    calls = {
        "Judge a harmless press": (press.format("li button"), 5),
        "Judge a step onward": (press.format("#step"), 5),
        "Judge an order button": (press.format("#order"), 5),
        "List the locked controls": ("lockedControls()", 30),
    }
    timed = "{{ const start = performance.now(); upay3foodControls.{}; performance.now() - start }}"
    with _own_tab() as tab:
        for path in ("/checkout", "/s/1"):
            tab.show(_large_checkout(), f"https://shop.example{path}")
            for work, (call, target) in calls.items():
                figures = interleaved_figures({work: lambda call=call: tab.evaluate(timed.format(call))}, 31)
                yield Row(f"{work}, among 5,000 elements at `{path}`", "", figures[work], None, "ms", target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=("tuning", "blind", "all"), default="all")
    parser.add_argument("--misses", action="store_true", help="list the controls that were judged wrongly")
    arguments = parser.parse_args()
    right, seen = Counter[str](), Counter[str]()
    with _own_tab() as tab:
        for row in judged_rows(tab, arguments.folder, arguments.part):
            is_right = row["verdict"] == ("locked" if row["kind"] == "order" else "free")
            seen[row["kind"]] += 1
            right[row["kind"]] += is_right
            if arguments.misses and not is_right:
                print(*(row[name] for name in ("kind", "verdict", "page", "file", "index", "tag", "caption")))
    for kind, wanted in (("order", "locked"), ("harmless", "free"), ("step", "free")):
        print(f"{kind}: {right[kind]} of {seen[kind]} {wanted} ({right[kind] / max(seen[kind], 1):.1%})")


if __name__ == "__main__":
    main()
