"""The zip that `scripts/pack-extension` writes."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.requirements import REPOSITORY, missing, slow


def pack_extension(file: Path, *options) -> Path:
    slow("a browser")
    if not shutil.which("node") or not (REPOSITORY / "node_modules" / "pyodide").exists():
        missing("Pyodide", "install Node.js and run `npm ci`")
    command = [sys.executable, REPOSITORY / "scripts" / "packing", file, *options]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return file


@pytest.fixture(scope="session")
def packed(tmp_path_factory):
    return pack_extension(tmp_path_factory.mktemp("packed") / "upay3food.zip")
