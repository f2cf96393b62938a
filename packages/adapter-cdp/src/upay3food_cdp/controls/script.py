"""The script that judges presses in a page, with the words of every language."""

import json
from functools import cache
from importlib.resources import files

from upay3food_cdp.js_modules import joined
from upay3food_domain.checkout.press_words import press_words

_PACKAGE = "upay3food_cdp.controls"
# Constants are made as the script loads, so a module's constants may use only those of earlier folders.
_FOLDERS = ("text", "dom", "page", "presses", "steps", "choices")


@cache
def controls_script() -> str:
    """JavaScript that defines `upay3foodControls`, as `main.js` describes it."""
    modules = ["memo", *(module for folder in _FOLDERS for module in _modules_in(folder)), "main"]
    # The words stay one string until a press needs them, so that a frame that is never pressed pays nothing.
    words = json.dumps(json.dumps(press_words(), ensure_ascii=False), ensure_ascii=False)
    return joined(_PACKAGE, " ".join(modules)).replace('"__FROM_THE_LANGUAGE_TABLES__"', words)


def _modules_in(folder: str) -> list[str]:
    names = sorted(file.name for file in (files(_PACKAGE) / folder).iterdir())
    return [f"{folder}/{name.removesuffix('.js')}" for name in names if name.endswith(".js")]
