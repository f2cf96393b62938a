"""Saved pages and live captures as upay3food page trees."""

from upay3food_html.capture import parse_capture
from upay3food_html.script_text import capture_script

__version__ = "0.1.0"
__all__ = ["capture_script", "parse_capture"]
