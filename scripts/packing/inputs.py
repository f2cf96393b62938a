"""What goes into the engine. uv.lock pins every library, and package-lock.json pins Pyodide."""

import hashlib
import json
import shutil
import tempfile
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import httpx

ROOT = Path(__file__).resolve().parents[2]
PYODIDE = ROOT / "node_modules" / "pyodide"
CACHE = ROOT / ".tools" / "engine"

_OURS = """packages/domain packages/adapter-html packages/adapter-extension-host packages/adapter-storage-sql
    packages/adapter-files packages/messages apps/extension"""
_PURE = """alembic annotated-types charset-normalizer mako markupsafe pydantic python-dateutil six
    sqlalchemy typing-extensions typing-inspection"""
_NEVER_IMPORTED = ("alembic/templates/", "alembic/testing/", "pydantic/v1/", "sqlalchemy/testing/")
_NOT_FOR_THE_ENGINE = ("upay3food_extension/web/", "upay3food_html/script/")


class PackingError(Exception):
    pass


@dataclass(frozen=True)
class Library:
    name: str
    version: str
    files: dict[str, bytes]
    licences: list[str]


def pyodide_version() -> str:
    """Its first number is its Python's: 314.0.8 runs Python 3.14."""
    pinned = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]["node_modules/pyodide"]
    found = PYODIDE / "package.json"
    if not found.exists() or json.loads(found.read_bytes())["version"] != pinned["version"]:
        raise PackingError(f"Pyodide {pinned['version']} is not installed; run `npm ci`")
    return str(pinned["version"])


def our_packages() -> dict[str, bytes]:
    found = {
        file.relative_to(source).as_posix(): file
        for source in (ROOT / member / "src" for member in _OURS.split())
        for file in source.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    return {
        name: file.read_bytes() for name, file in found.items() if not name.startswith(_NOT_FOR_THE_ENGINE)
    }


@cache
def libraries() -> list[Library]:
    """The pure ones come from the locked environment, without their optional speed-ups."""
    found = [_library(metadata.distribution(name), ".py") for name in _PURE.split()]
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(_webassembly_wheel("pydantic-core"), folder, "zip")
        (core,) = metadata.distributions(path=[folder])
        return [*found, _library(core, ".py", ".so")]


def _library(distribution: metadata.Distribution, *suffixes: str) -> Library:
    name, listed = distribution.name.lower().replace("_", "-"), distribution.files or []
    if distribution.version != _locked()[name]["version"]:
        raise PackingError(f"{name} {distribution.version} is not the locked version; run `uv sync --frozen`")
    code = {
        file.as_posix(): file.read_binary()
        for file in listed
        if file.suffix in suffixes and not file.as_posix().startswith(_NEVER_IMPORTED)
    }
    licences = [file.read_text() for file in listed if file.name.startswith("LICENSE")]
    if not licences:
        raise PackingError(f"{name} holds no licence to pass on")
    return Library(name, distribution.version, code, licences)


def _webassembly_wheel(name: str) -> Path:
    python = pyodide_version().partition(".")[0]
    wheels = [wheel for wheel in _locked()[name]["wheels"] if f"cp{python}-pyemscripten" in wheel["url"]]
    if not wheels:
        raise PackingError(f"uv.lock has no wheel of {name} for Pyodide {pyodide_version()}")
    url, digest = wheels[0]["url"], wheels[0]["hash"].removeprefix("sha256:")
    kept = CACHE / url.rpartition("/")[2]
    if not kept.exists() or hashlib.sha256(kept.read_bytes()).hexdigest() != digest:
        try:
            content = httpx.get(url, follow_redirects=True, timeout=120).raise_for_status().content
        except httpx.HTTPError as error:
            raise PackingError(f"{url} cannot be fetched ({type(error).__name__})") from None
        if hashlib.sha256(content).hexdigest() != digest:
            raise PackingError(f"{url} is not the file that uv.lock names")
        keep(kept, content)
    return kept


def keep(path: Path, content: bytes) -> None:
    """Whole or not at all, as two packings may share the cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)


@cache
def _locked() -> dict[str, Any]:
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    return {package["name"]: package for package in packages}
