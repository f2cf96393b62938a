"""The extension's own files, Pyodide, the compiled Python and the notices, in one zip."""

import argparse
import json
import re
import sys
from pathlib import Path

from archives import Files, compiled, unzipped, zipped
from inputs import PYODIDE, PackingError, libraries, our_packages, pyodide_version
from notices import notices

from upay3food_extension import installation_in

LARGEST_BYTES = 20_000_000
_RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
_FALLBACK = re.compile(rb"`https://cdn\.jsdelivr\.net/[^`]*`")
# Python loads no compiled module from a zip, and gettext and Alembic look for their files in a folder.
_NEEDING_A_FOLDER = ("pydantic_core/", "upay3food_messages/", "upay3food_storage_sql/")


def extension_files(*, with_key: bool) -> Files:
    web = installation_in(Path(), host_module="upay3food.native_host").folder.files()
    files = {name.as_posix(): content for name, content in web.items()}
    if not with_key:
        manifest = json.loads(files["manifest.json"])
        del manifest["key"]
        files["manifest.json"] = json.dumps(manifest, indent=2).encode()
    runtime = {f"engine/runtime/{name}": content for name, content in _runtime().items()}
    return files | runtime | {"THIRD-PARTY-NOTICES.txt": notices().encode()}


def _runtime() -> Files:
    pyodide_version()
    theirs = {name: content for library in libraries() for name, content in library.files.items()}
    ours = our_packages()
    loose = {name: content for name, content in (theirs | ours).items() if name.startswith(_NEEDING_A_FOLDER)}
    standard, theirs_compiled, ours_compiled = compiled(
        unzipped((PYODIDE / "python_stdlib.zip").read_bytes()), theirs, ours
    )
    # Our source goes beside its bytecode, so that anyone can read what runs.
    packages = theirs_compiled | ours | ours_compiled
    for name in [name for name in packages if name.startswith(_NEEDING_A_FOLDER)]:
        content = packages.pop(name)
        if name.endswith(".pyc"):
            folder, _, module = name.removesuffix(".pyc").rpartition("/")
            loose[f"{folder}/__pycache__/{module}.cpython-{pyodide_version().partition('.')[0]}.pyc"] = (
                content
            )
    archives = {"python_stdlib.zip": standard, "packages.zip": packages, "loose.zip": loose}
    return _pyodide() | {name: zipped(files) for name, files in archives.items()}


def _pyodide() -> Files:
    """Without the address and the list of the packages that it could fetch: stores refuse remote code."""
    files = {name: (PYODIDE / name).read_bytes() for name in _RUNTIME}
    files["pyodide.mjs"], found = _FALLBACK.subn(b'"./"', files["pyodide.mjs"])
    if found != 1:
        raise PackingError("Pyodide's loader has changed; find where it names its packages' address")
    lock = json.loads(files["pyodide-lock.json"]) | {"packages": {}}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/pack-extension", description=__doc__)
    parser.add_argument("file", type=Path, help="the zip to write")
    parser.add_argument(
        "--without-key", action="store_true", help="for an item's first upload, when the store picks its id"
    )
    arguments = parser.parse_args()
    try:
        packed = zipped(extension_files(with_key=not arguments.without_key))
        if len(packed) >= LARGEST_BYTES:
            raise PackingError(f"the zip would have {len(packed):,} bytes; the limit is {LARGEST_BYTES:,}")
        arguments.file.parent.mkdir(parents=True, exist_ok=True)
        arguments.file.write_bytes(packed)
    except (PackingError, OSError) as error:
        sys.exit(f"cannot pack the extension: {error}")
    print(f"{arguments.file} ({len(packed) / 1e6:.1f} MB)")


main()
