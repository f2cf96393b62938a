"""The lock's script: the modules in this folder joined into one, after the classifier that they call."""

from functools import cache

from upay3food_cdp.controls.script import controls_script
from upay3food_cdp.js_modules import joined

SOURCE_URL = "upay3food://lock"
"""Our frames of a stack have this address, and an agent's have none."""


@cache
def lock_script() -> str:
    lock = joined("upay3food_cdp.lock", "world page running delivery judging forms presses main")
    return f"{controls_script()}{lock}//# sourceURL={SOURCE_URL}\n"
