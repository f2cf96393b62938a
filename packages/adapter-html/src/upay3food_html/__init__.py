"""Saved pages and live captures as upay3food page trees."""

from importlib import import_module
from typing import TYPE_CHECKING

from upay3food_html.capture import parse_capture
from upay3food_html.limits import MAX_BYTES
from upay3food_html.script_text import capture_script

__version__ = "0.3.0"
__all__ = [
    "MAX_BYTES",
    "SavedPage",
    "capture_script",
    "parse_capture",
    "parse_saved_page",
    "prepare_for_rendering",
]

# Loaded on first use, as these need selectolax, which the engine inside the extension does not have.
if TYPE_CHECKING:
    from upay3food_html.saved_page import SavedPage, parse_saved_page, prepare_for_rendering
else:
    _MODULE_OF = {
        "SavedPage": ".saved_page",
        "parse_saved_page": ".saved_page",
        "prepare_for_rendering": ".saved_page",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
