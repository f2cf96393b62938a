"""Installing a shop from its registry, into a folder that is kept between runs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path


class SetupError(Exception):
    """A shop could not be installed or started. The message says what would help."""


def once(folder: Path, name: str, step: Callable[[], object]) -> None:
    """Take a step unless an earlier run finished it."""
    done = folder / f"{name}.done"
    if not done.exists():
        print(f"Setting up {folder.name}: {name}...", file=sys.stderr, flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        step()
        done.touch()


def run(*command: str | Path, cwd: Path, env: Mapping[str, str] | None = None) -> None:
    result = subprocess.run(
        command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True, check=False
    )
    if result.returncode:
        output = (result.stdout + result.stderr)[-3000:]
        raise SetupError(f"`{' '.join(map(str, command))}` failed:\n{output}")


def program(name: str, advice: str) -> str:
    if found := shutil.which(name):
        return found
    raise SetupError(f"{name} was not found. {advice}")


def python_of(folder: Path) -> Path:
    return folder / "venv" / "bin" / "python"


def make_environment(folder: Path, version: str, *requirements: str) -> None:
    """uv takes that Python from PATH, or else downloads it."""
    try:
        run(_uv(), "venv", "--no-project", "--clear", "--python", version, "venv", cwd=folder)
    except SetupError as error:
        advice = f"{folder.name} needs Python {version}, which uv could neither find nor download."
        raise SetupError(f"{error}\n{advice} Put python{version} on PATH.") from None
    add_packages(folder, *requirements)


def add_packages(folder: Path, *requirements: str) -> None:
    run(_uv(), "pip", "install", "--python", python_of(folder), *requirements, cwd=folder)


def _uv() -> str:
    return shutil.which("uv", path=Path(sys.executable).parent) or program("uv", "Install it with pip.")
