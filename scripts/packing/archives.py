"""Zips that depend on nothing but their files, and Python compiled by the interpreter that will run it.

Compiling the standard library and SQLAlchemy at each start would take longer than all the rest of it.
"""

import hashlib
import io
import subprocess
import tempfile
import zipfile
from pathlib import Path

from inputs import CACHE, PackingError, keep, pyodide_version

Files = dict[str, bytes]

_COMPILER = Path(__file__).with_name("compile.mjs")


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    # A package with no `__init__` is found in a zip only by its folder's entry.
    folders = {f"{parent.as_posix()}/" for name in files for parent in Path(name).parents[:-1]}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted({*files, *folders}):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (0o40755 if name in folders else 0o100644) << 16
            archive.writestr(entry, files.get(name, b""), compression)
    return buffer.getvalue()


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def compiled(*groups: Files) -> list[Files]:
    """Each group with a `.pyc` in place of every `.py`. A group that has not changed is compiled once."""
    sources = [zipped(group, zipfile.ZIP_STORED) for group in groups]
    compiler = pyodide_version().encode() + _COMPILER.read_bytes()
    kept = [CACHE / f"{hashlib.sha256(compiler + source).hexdigest()}.zip" for source in sources]
    with tempfile.TemporaryDirectory() as folder:
        due = {Path(folder, path.name): source for path, source in zip(kept, sources, strict=True)}
        due = {draft: source for draft, source in due.items() if not (CACHE / draft.name).exists()}
        for draft, source in due.items():
            draft.write_bytes(source)
        if due and subprocess.call(["node", _COMPILER, *due]):
            raise PackingError("the engine's Python could not be compiled")
        for draft in due:
            keep(CACHE / draft.name, draft.read_bytes())
    return [unzipped(path.read_bytes()) for path in kept]
