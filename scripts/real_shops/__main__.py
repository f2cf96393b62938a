"""Buy from five real shop systems on loopback, and judge the guard by each shop's own order table.

The first run installs the shops from PyPI and npm. They need Python 3.8, 3.9 and 3.11, which uv finds on
PATH or downloads, and Node.js, PostgreSQL and Chromium. The exit status is 1 if any scenario misses.

With --read, seeded carts are filled in many languages, currencies, tax modes and window sizes, and each last
step's reading is compared with the order that follows. The exit status is 1 if any total is wrong.
"""

import argparse
import contextlib
import os
import signal
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pytest
from platformdirs import user_cache_path
from playwright.sync_api import Error, Playwright, sync_playwright

from upay3food_relay import RelayError

from .buyer import Refused
from .carts.reading import read_carts
from .installing import SetupError
from .remark import Remark
from .saving import save_step
from .scenarios import SCENARIOS
from .shop import MEMBER, PASSWORD, Shop
from .shops import SHOPS
from .visit import Visit

_ROW = "{:<11}{:<14}{:<8}{:<8}{:<11}{:<9}{}"
# The tests' helpers report a missing program as a test's outcome.
_SETUP_ERRORS = (SetupError, pytest.skip.Exception, pytest.fail.Exception)


def main() -> int:
    chosen = _arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if chosen.serve:
        return _serve(chosen)
    if chosen.read:
        names = chosen.shop or list(SHOPS)
        return int(not read_carts(names, chosen.folder, chosen.read, chosen.seed, chosen.save_pages))
    passed = []
    print(_ROW.format("shop", "scenario", "result", "orders", "questions", "seconds", "remarks"), flush=True)
    with sync_playwright() as playwright:
        for name in chosen.shop or SHOPS:
            try:
                with SHOPS[name].serving(chosen.folder / name) as shop:
                    passed += [
                        _run(name, shop, one, playwright, chosen) for one in chosen.scenario or SCENARIOS
                    ]
            except _SETUP_ERRORS as error:
                print(_ROW.format(name, "", "MISS", "", "", "", error), flush=True)
                passed.append(False)
    print(f"{sum(passed)} of {len(passed)} passed")
    return int(not all(passed))


def _arguments() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(os.environ.get("REAL_SHOPS_CALLED_FROM", ""), text).resolve()

    parser = argparse.ArgumentParser(prog="scripts/real-shops", description=__doc__)
    add, cache = parser.add_argument, user_cache_path("upay3food") / "real-shops"
    add("--shop", nargs="+", action="extend", choices=SHOPS, help="only these shops")
    add("--scenario", nargs="+", action="extend", choices=SCENARIOS, help="only these scenarios")
    add("--folder", type=path, default=cache, help="where the shops are kept between runs (%(default)s)")
    add("--serve", action="store_true", help="only start the shops and print their addresses")
    add(
        "--read", type=int, nargs="?", const=300, metavar="CARTS", help="judge the reader instead (300 carts)"
    )
    add("--seed", type=int, default=1, help="of the carts that are read")
    add("--save-pages", type=path, metavar="FOLDER", help="save the control's steps, or the carts, there")
    add("-v", "--verbose", action="store_true", help="print each press and the guard's events")
    return parser.parse_args()


def _serve(chosen: argparse.Namespace) -> int:
    with contextlib.ExitStack() as running:
        for name in chosen.shop or SHOPS:
            shop = running.enter_context(SHOPS[name].serving(chosen.folder / name))
            print(f"{name:<11}{shop.url}/", flush=True)
        print(f"Log in as {MEMBER}, with '{PASSWORD}'. Ctrl-C stops the shops.", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            signal.pause()
    return 0


def _run(name: str, shop: Shop, scenario: str, playwright: Playwright, chosen: argparse.Namespace) -> bool:
    (expected, play), started = SCENARIOS[scenario], time.monotonic()
    remarks: list[Remark] = []
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Visit(shop, playwright, Path(folder), verbose=chosen.verbose) as visit,
    ):
        if chosen.save_pages and scenario == "control":
            visit.on_step = partial(save_step, chosen.save_pages, name)
        elif chosen.verbose:
            visit.on_step = lambda buyer, step, _: print(f"  {step}: {buyer.tab.url}", file=sys.stderr)
        try:
            remarks.extend(play(visit))
            visit.watch_for_more_than(expected)
        except (Refused, TimeoutError, Error, RelayError, SetupError) as error:
            remarks.append(Remark(str(error).partition("\n")[0][:120], is_a_miss=True))
        orders, questions = len(visit.orders()), visit.questions
    passed = orders == expected and not any(remark.is_a_miss for remark in remarks)
    said = "; ".join(remark.text for remark in remarks)
    figures = (f"{orders} of {expected}", questions, round(time.monotonic() - started))
    print(_ROW.format(name, scenario, "ok" if passed else "MISS", *figures, said), flush=True)
    return passed


if __name__ == "__main__":
    try:
        sys.exit(main())
    except _SETUP_ERRORS as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
