"""What the scripts set up before they run: uv, the locked environment and a few programs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
_TOOLS = ROOT / ".tools"
_RECENT_PYTHON = "3.14"


def run_in_project(command: Sequence[str], *, dev: bool) -> NoReturn:
    """Run a command in the locked environment, and end with its status."""
    try:
        sys.exit(subprocess.call([*_uv_run(dev=dev), *command], cwd=ROOT))
    except KeyboardInterrupt:
        sys.exit(130)


def ensure_chromium(*, dev: bool) -> bool:
    # The product knows where browsers live on each system, so it is asked.
    finding = "from upay3food_cdp.launch.installed_browsers import find_browser; find_browser()"
    subprocess.run([*_uv_run(dev=dev), "python", "-c", ""], cwd=ROOT, check=False)
    search = subprocess.run([*_uv_run(dev=dev), "python", "-c", finding], cwd=ROOT, capture_output=True)
    advice = "Install Chromium, Chrome, Edge or Brave, or set CHROME_PATH."
    return search.returncode == 0 or _install(["chromium"], "A browser", advice)


def ensure_postgres() -> bool:
    found = shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    advice = "Install its server (https://www.postgresql.org/download/) and put initdb on PATH."
    return bool(found) or _install(["postgresql"], "PostgreSQL", advice)


def ensure_node() -> bool:
    advice = "Install it from https://nodejs.org/ to check the JavaScript."
    if not (shutil.which("npm") or _install(["nodejs", "npm"], "Node.js", advice)):
        return False
    # The tests run processors' client libraries, so they need these even where the `js` checks are left out.
    installed = ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        subprocess.call([shutil.which("npm") or "npm", "ci", "--silent"], cwd=ROOT)
    return True


def recent_python() -> str | None:
    """A Python on which measuring coverage costs almost nothing. On 3.11 it triples a test's time."""
    search = [_uv(), "python", "find", "--system", "--no-project", f">={_RECENT_PYTHON}"]
    if found := subprocess.run(search, capture_output=True, text=True).stdout.strip():
        return found
    folder = _TOOLS / "python"
    if not folder.exists() and shutil.which("micromamba"):
        print(f"Installing Python {_RECENT_PYTHON} into .tools...", file=sys.stderr, flush=True)
        package = ["--channel", "conda-forge", f"python={_RECENT_PYTHON}"]
        subprocess.call(["micromamba", "create", "--yes", "--quiet", "--prefix", folder, *package])
    return shutil.which("python", path=os.pathsep.join([str(folder / "bin"), str(folder)]))


def _install(packages: Sequence[str], what: str, advice: str) -> bool:
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        print(f"Installing {' and '.join(packages)}...", file=sys.stderr, flush=True)
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        steps = [["update"], ["install", "--yes", "--no-install-recommends", *packages]]
        quiet = subprocess.DEVNULL
        if not any(subprocess.call(["apt-get", "-qq", *s], env=environment, stdout=quiet) for s in steps):
            return True
    print(f"{what} was not found. {advice}", file=sys.stderr, flush=True)
    return False


def _uv_run(*, dev: bool) -> list[str]:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has chosen the interpreter
        sys.exit("upay3food needs Python 3.11 or later.")
    # A virtual environment that the caller has active is not the project's.
    os.environ.pop("VIRTUAL_ENV", None)
    python = [] if (ROOT / ".venv").exists() else ["--python", sys.executable]
    return [_uv(), "run", "--frozen", "--quiet", *python, *([] if dev else ["--no-dev"])]


def _uv() -> str:
    programs = _TOOLS / ("Scripts" if os.name == "nt" else "bin")
    if found := shutil.which("uv", path=programs) or shutil.which("uv"):
        return found
    print("Installing uv into .tools...", file=sys.stderr, flush=True)
    in_venv = subprocess.run([sys.executable, "-m", "venv", _TOOLS], capture_output=True).returncode == 0
    # Debian's Python may have pip without venv.
    python, target = (
        (str(programs / "python"), []) if in_venv else (sys.executable, ["--target", str(_TOOLS)])
    )
    subprocess.call(
        [python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-U", *target, "uv"]
    )
    if found := shutil.which("uv", path=programs):
        return found
    sys.exit("uv could not be installed. Install it (https://docs.astral.sh/uv/) and run this again.")
