"""Someone else's text, made safe to show on one line."""

import re

# Control characters drive a terminal, and direction marks reorder what stands beside them.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: str) -> str:
    return _NOT_TEXT.sub(" ", text)
