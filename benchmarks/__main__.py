"""`python -m benchmarks [AREA...]` prints a Markdown table, and exits 1 if a target was missed."""

import os
import sys
from importlib import import_module
from pathlib import Path

# The benchmarks start browsers and PostgreSQL as the tests do.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

# A start is timed as users have it: from compiled bytecode, which the warming round writes.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from benchmarks.measuring import Row

AREAS = [
    "reading",
    "interception",
    "guarded_loads",
    "orders",
    "controls",
    "matching",
    "capture",
    "extension",
    "engine",
    "command",
    "host",
    "storage",
    "relay",
    "purchases",
    "tool_calls",
]


def main(areas: list[str]) -> int:
    if unknown := set(areas) - set(AREAS):
        print(f"no benchmark called {min(unknown)}; choose from {', '.join(AREAS)}", file=sys.stderr)
        return 2
    print("| Work | Beside | Ours | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|---|")
    all_met = True
    for area in areas or AREAS:
        for row in import_module(f"benchmarks.{area}").measure():
            print(_line(row), flush=True)
            all_met &= row.met
    return 0 if all_met else 1


def _line(row: Row) -> str:
    peer, ratio = ("", "") if row.theirs is None else (f"{row.theirs:.1f} {row.unit}", f"{row.figure:.2f}")
    target, met = "", ""
    if row.target is not None:
        target = f"≤ {round(row.target, 3):g}" + (f" {row.unit}" if row.theirs is None else "")
        met = "yes" if row.met else "**no**"
    return f"| {row.work} | {row.beside} | {row.ours:.1f} {row.unit} | {peer} | {ratio} | {target} | {met} |"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
