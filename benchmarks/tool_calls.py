"""What our MCP server adds to a call that it passes on, beside the same call made straight to its server.

The browsing server is the same pinned one in both, attached to the same guarded browser.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Row, interleaved
from support.chromium import chromium_path
from support.mcp_client import connected, printed_server
from support.own_relay import KEYS, own_relay, scripted_processor
from support.requirements import REPOSITORY
from support.tool_shops.ucp_shop import META
from upay3food_mcp.client_config import NPX_ARGUMENTS, find_npx

_TESTS = REPOSITORY / "tests"


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, own_relay(Path(home), card=None) as relay:
        env = {**KEYS, "UPAY3FOOD_HOME": home, "UPAY3FOOD_DATABASE_URL": "", "CHROME_PATH": chromium_path()}
        configured = partial(printed_server, "--relay", relay.url, env=env)
        yield from _a_shop(configured, home)
        yield from _browsing(configured, home)


def _a_shop(configured, home) -> Iterator[Row]:
    shop = {"command": sys.executable, "args": ["-m", "support.tool_shops.ucp_shop", f"{home}/orders"]}
    in_front = configured("--shop-command", " ".join([sys.executable, *shop["args"]]))
    with connected(in_front, _TESTS) as ours, connected(shop, _TESTS) as direct:
        for lines in (3, 50, 500):
            wanted = {"line_items": [{"item": {"id": str(n)}, "quantity": 1} for n in range(lines)]}
            carts = {
                each.call: each("create_checkout", meta=META, checkout=wanted)["id"]
                for each in (ours, direct)
            }
            calls = [partial(call, "get_checkout", meta=META, id=cart) for call, cart in carts.items()]
            yield _row(f"Reading a shop's checkout of {lines} lines over MCP", *calls, rounds=40)


def _browsing(configured, home) -> Iterator[Row]:
    with scripted_processor() as site, connected(configured("--headless", "--loopback-only")) as ours:
        arguments = [*NPX_ARGUMENTS, "--cdp-endpoint", ours("browser")["cdp_url"]]
        child = {"command": find_npx(), "args": arguments, "env": configured()["env"]}
        # It lists its whole folder at every call, so it gets an empty one, as ours does.
        with connected(child, tempfile.mkdtemp(dir=home), mode="legacy") as direct:
            for items in (20, 1000):
                page = "<button>More</button>" + "".join(
                    f"<p><a href=/{n}>Dish {n}</a>" for n in range(items)
                )
                site.answer = lambda _, page=page: (200, [("content-type", "text/html")], page.encode())
                ours("browser_navigate", url=site.origin)
                calls = [partial(each, "browser_snapshot") for each in (ours, direct)]
                assert all(f"Dish {items - 1}" in json.dumps(call()) for call in calls)
                yield _row(f"`browser_snapshot` of {items} links", *calls, rounds=40)
            calls = [partial(each, "browser_click", target="button") for each in (ours, direct)]
            yield _row("A free `browser_click`", *calls, rounds=10)


def _row(work: str, ours, direct, *, rounds: int) -> Row:
    """It may add 10 ms or a tenth, whichever is more."""
    times = interleaved({"ours": ours, "direct": direct}, rounds)
    target = max(1.1, 1 + 10 / times["direct"])
    return Row(work, "the same call, made directly", times["ours"], times["direct"], "ms", target)
