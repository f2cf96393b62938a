"""How long the command takes to start."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import upay3food
from benchmarks.measuring import Row, interleaved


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
