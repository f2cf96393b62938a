"""How long the command takes to start, and what each late import spares a start."""

import compileall
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import upay3food
from benchmarks.measuring import Row, interleaved

_HOST = "import upay3food.settings, upay3food_extension"
# What starts, its imports, and what it would also load if that were imported plainly.
_SPARED = [
    ("The imports of `--help`", "import upay3food.main", "from upay3food import *"),
    ("The host's imports", _HOST, "from upay3food_domain import *"),
    ("The host's imports", _HOST, "from upay3food_storage_sql import *"),
    ("The imports of `relay approve`", "import upay3food.commands.relay", "from upay3food_relay import *"),
    (
        "The imports of `history`",
        "import upay3food.commands.history, upay3food_storage_sql",
        "import dependency_injector.containers",
    ),
]
_LEAST_WORTH_SPARING = 0.03


def measure() -> Iterator[Row]:
    compileall.compile_dir(Path(upay3food.__file__).parent, quiet=1)
    command = Path(sys.executable).with_name("upay3food")
    medians = interleaved(
        {
            "ours": lambda: subprocess.check_output([command, "--help"]),
            "click": lambda: subprocess.check_output([sys.executable, "-c", "import click"]),
        },
        rounds=31,
    )
    yield Row("`upay3food --help`", '`python -c "import click"`', medians["ours"], medians["click"], "ms", 2)
    for work, needed, spared in _SPARED:
        rounds = [_processor_times(needed, spared) for _ in range(5)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        yield Row(work, f"and then `{spared}`", ours, theirs, "ms", 1 - _LEAST_WORTH_SPARING)


def _processor_times(*steps: str) -> list[float]:
    """A new process's milliseconds after each step. A collection would fall on either by chance."""
    lines = ["import gc, time", "gc.disable()", *(f"{step}; print(time.process_time())" for step in steps)]
    printed = subprocess.check_output([sys.executable, "-c", "\n".join(lines)])
    return [1000 * float(seconds) for seconds in printed.split()]
