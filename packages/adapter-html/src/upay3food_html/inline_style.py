"""What an element's own `style` attribute says about seeing it."""

import re
from functools import lru_cache

_LENGTH = re.compile(r"(-?\d*\.?\d+)(px|%|vw|vh|r?em)?")
_SHIFT = re.compile(r"translate(?:x|y|3d)?\(([^)]*)\)")
_NO_OPACITY = re.compile(r"(?:0+\.?0*|\.0+)%?")
_NARROWEST_DRAWER = 250
_FAR_AWAY = 2000


@lru_cache(maxsize=1024)
def hidden_and_struck(style: str) -> tuple[bool, bool]:
    rules = {}
    for declaration in style.lower().split(";"):
        name, _, value = declaration.partition(":")
        rules[name.strip()] = value.partition("!")[0].strip()
    hidden = (
        rules.get("display") == "none"
        or rules.get("visibility") in ("hidden", "collapse")
        or _NO_OPACITY.fullmatch(rules.get("opacity", "")) is not None
        or _is_collapsed(rules)
        or _is_off_canvas(rules)
    )
    decoration = rules.get("text-decoration", "") + rules.get("text-decoration-line", "")
    return hidden, "line-through" in decoration


def _is_collapsed(rules: dict[str, str]) -> bool:
    flat = any(rules.get(name) in ("0", "0px") for name in ("height", "max-height", "width", "max-width"))
    return flat and rules.get("overflow") in ("hidden", "clip")


def _is_off_canvas(rules: dict[str, str]) -> bool:
    """A drawer is closed by a shift of its whole width, or by an offset past the edge."""
    position = rules.get("position")
    pinned = position in ("fixed", "absolute")
    shifts = [part for found in _SHIFT.findall(rules.get("transform", "")) for part in found.split(",")]
    for size, unit in map(_length, [*shifts, *rules.get("translate", "").split()]):
        if abs(size) >= (100 if unit != "px" else _NARROWEST_DRAWER if position == "fixed" else _FAR_AWAY):
            return True
    for side in ("left", "right", "top") if pinned else ():
        size, unit = _length(rules.get(side, ""))
        if -size >= (100 if unit != "px" else _NARROWEST_DRAWER):
            return True
        if (
            side != "top"
            and size >= (_FAR_AWAY if unit == "px" else 100)
            and (position == "fixed" or unit != "%")
        ):
            return True
    return False


def _length(text: str) -> tuple[float, str]:
    found = _LENGTH.fullmatch(text.strip()[:24])
    if found is None:
        return 0, "px"
    size, unit = float(found[1]), found[2] or "px"
    return (size * 16, "px") if unit.endswith("em") else (size, unit)
