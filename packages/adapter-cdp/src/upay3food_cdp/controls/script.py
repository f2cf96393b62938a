"""The modules of this folder, joined into one classic script.

A script that is added to every new document cannot load modules. Joined, they share one scope, so their
top-level names must differ.
"""

import json
import re
from functools import cache
from importlib.resources import files

from upay3food_domain.checkout.press_words import press_words

# A module's constants are made as it loads, so it comes after those whose constants they use.
_MODULES = (
    "memo words elements page_text languages addresses captions order_words meaning fields buttons payment"
    " confirmation page_kind pressed options side_controls links step_lists sections bags steps commitments"
    " judge keys errors chosen destination chosen_payment recurring main"
)
_MODULE_SYNTAX = re.compile(r"^(?:import [^;]*;\n|export )", re.MULTILINE)
_COMMENTS = re.compile(r"^ *(?:/\*\*(?:[^*]|\*(?!/))*\*/|//.*)\n", re.MULTILINE)


@cache
def controls_script() -> str:
    """JavaScript that defines `upay3foodControls`, as `main.js` describes it."""
    folder = files("upay3food_cdp.controls")
    modules = [(folder / f"{name}.js").read_text(encoding="utf-8") for name in _MODULES.split()]
    body = _COMMENTS.sub("", _MODULE_SYNTAX.sub("", "\n".join(modules)))
    # The words stay one string until a press needs them, so that a frame that is never pressed pays nothing.
    words = json.dumps(json.dumps(press_words(), ensure_ascii=False), ensure_ascii=False)
    body = body.replace('"__FROM_THE_LANGUAGE_TABLES__"', words)
    return f'(() => {{\n"use strict";\n{body}}})();\n'
