"""JavaScript modules joined into one classic script, since a script for every new document cannot import.

Joined, they share one scope, so their top-level names must differ.
"""

import re
from importlib.resources import files

_MODULE_SYNTAX = re.compile(r"^(?:import [^;]*;\n|export )", re.MULTILINE)
_COMMENTS = re.compile(r"^ *(?:/\*\*(?:[^*]|\*(?!/))*\*/|//.*)\n", re.MULTILINE)


def joined(package: str, names: str) -> str:
    """`names` are the package's modules, each after those that it needs as it loads."""
    modules = [(files(package) / f"{name}.js").read_text(encoding="utf-8") for name in names.split()]
    body = _COMMENTS.sub("", _MODULE_SYNTAX.sub("", "\n".join(modules)))
    return f'(() => {{\n"use strict";\n{body}}})();\n'
