"""THIRD-PARTY-NOTICES.txt: what the zip holds of other people's, and on what terms."""

from importlib.resources import files
from pathlib import Path

from inputs import libraries, pyodide_version

_LICENCES = Path(__file__).with_name("licences")
_CHANGED = "Changed here: its loader names no address to fetch packages from, and its lock lists none.\n\n"
_LINKED = """\
Pyodide's runtime is built with Emscripten and musl (MIT). It links SQLite (public domain), zlib (zlib
licence), bzip2 (bzip2 licence), liblzma (0BSD), Zstandard (BSD 3-clause), libmpdec (BSD 2-clause), and
Expat, libffi and HACL* (MIT). See https://docs.python.org/3/license.html and Pyodide's source.
"""


def notices() -> str:
    version = pyodide_version()
    sections = {
        f"Pyodide {version}. Source: https://github.com/pyodide/pyodide": _CHANGED + _licence("MPL-2.0"),
        "Python, with its standard library compiled to bytecode": _licence("Python"),
        "Libraries within the runtime": _LINKED,
        "Unicode CLDR, from which tables of currencies and languages are made": (
            files("babel") / "locale-data" / "LICENSE.unicode"
        ).read_text(encoding="utf-8"),
    }
    for library in libraries():
        source = f"https://pypi.org/project/{library.name}/{library.version}/"
        sections[f"{library.name} {library.version}. Source: {source}"] = "\n".join(library.licences)
    rule = "=" * 100
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections.items())


def _licence(name: str) -> str:
    return (_LICENCES / f"{name}.txt").read_text(encoding="utf-8")
