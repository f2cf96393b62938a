"""The capture script: the modules in `script/`, joined into one classic script.

Neither a content script nor `Runtime.evaluate` can load modules. Joined, they share one scope, so their
top-level names must differ.
"""

import json
import re
from functools import cache
from importlib.resources import files

from upay3food_html.vocabulary import vocabulary

_MODULES = "regions reach vocabulary amounts privacy controls metadata walk report slices watch main"
_MODULE_SYNTAX = re.compile(r"^(?:import [^;]*;\n|export )", re.MULTILINE)


@cache
def capture_script() -> str:
    """JavaScript that defines `upay3foodCapture.now()`, `.inSlices()` and `.watch(send)`."""
    folder = files("upay3food_html") / "script"
    modules = [(folder / f"{name}.js").read_text(encoding="utf-8") for name in _MODULES.split()]
    body = _MODULE_SYNTAX.sub("", "\n".join(modules))
    body = body.replace('JSON.parse("__FROM_THE_READERS_TABLES__")', json.dumps(vocabulary()))
    return f'(() => {{\n"use strict";\n{body}}})();\n'
