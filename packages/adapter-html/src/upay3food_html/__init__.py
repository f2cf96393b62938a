"""Saved pages and live captures as upay3food page trees."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

__version__ = "0.1.0"
__all__ = [
    "MAX_BYTES",
    "SavedPage",
    "capture_script",
    "parse_capture",
    "parse_saved_page",
    "prepare_for_rendering",
]

if TYPE_CHECKING:
    from upay3food_html.capture import parse_capture
    from upay3food_html.limits import MAX_BYTES
    from upay3food_html.saved_page import SavedPage, parse_saved_page, prepare_for_rendering
    from upay3food_html.script_text import capture_script
else:
    __getattr__ = late_exports(
        __name__,
        {
            ".capture": "parse_capture",
            ".limits": "MAX_BYTES",
            ".saved_page": "SavedPage parse_saved_page prepare_for_rendering",
            ".script_text": "capture_script",
        },
    )
