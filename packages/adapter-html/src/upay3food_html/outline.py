"""A rough count of a page's tags, for the checks that must come before the parse."""

import re
from collections import Counter
from itertools import accumulate

_RAW_TEXT = b"script|style|textarea|title|noscript|iframe|xmp|noembed|noframes"
_SHAPES = b"svg|g|path|use|circle|rect|line|polygon|polyline|ellipse|stop|image"
# Comments, raw text and self-closed shapes hold no tags. One that never ends takes the rest of the file.
_LEAVES = re.compile(
    rb"<(?:!--(?:[^-]++|-(?!->))*+(?:-->)?|(?:%b)\b[^<>]*+(?<=/)>" % _SHAPES
    + rb"|(%b)(?=[\s>])(?:[^<>]*+(?<=/)>|(?:[^<]++|<(?!/\1))*+(?:<[^<>]*+>)?))" % _RAW_TEXT
)
_NAME = re.compile(rb"<(/?[a-z][^\s/>]*+)")
# Void tags, and those that the next of their kind closes.
_NEVER_NEST = frozenset(
    b"area base br col embed hr img input keygen link meta param source track wbr "
    b"html head body a p li option td th tr thead tbody tfoot caption colgroup".split()
)


def without_leaves(utf8: bytes) -> bytes:
    """The page in lower case, less what holds no tags."""
    return _LEAVES.sub(b"", utf8.lower())


class Outline:
    """A page's tags, counted without parsing it."""

    def __init__(self, utf8: bytes) -> None:
        self.markup = without_leaves(utf8)
        self._names: list[bytes] = _NAME.findall(self.markup)
        self.counts = Counter(self._names)

    def left_open(self) -> dict[bytes, int]:
        """How many more times each tag that needs an end is opened than closed."""
        return {
            name: count - self.counts[b"/" + name]
            for name, count in self.counts.items()
            if _step(name) > 0 and count > self.counts[b"/" + name]
        }

    def depth(self) -> int:
        steps = {name: _step(name) for name in self.counts}
        deepest = max(accumulate(map(steps.__getitem__, self._names)), default=0)
        # A stray end tag lowers the running count, but closes nothing.
        return max(deepest, sum(self.left_open().values()))


def _step(name: bytes) -> int:
    if name.lstrip(b"/") in _NEVER_NEST:
        return 0
    return -1 if name.startswith(b"/") else 1
