"""The zip that `scripts/pack-extension` writes."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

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
def packed(tmp_path_factory, worker_id):
    """Packed once a run. pytest-xdist's workers each have a folder within the run's."""
    own = tmp_path_factory.getbasetemp()
    file = (own if worker_id == "master" else own.parent) / "upay3food.zip"
    with FileLock(file.with_suffix(".lock")):
        return file if file.exists() else pack_extension(file)
