"""Whether an `inert` or `aria-hidden` element is still seen behind a dialog, or is a closed panel."""

from itertools import takewhile

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import ancestry, hinted

_MOST_RUNS_OF_AN_ORNAMENT = 6


def is_a_panel(texts: list[str]) -> bool:
    return len(texts) > _MOST_RUNS_OF_AN_ORNAMENT or sum(len(text) > 3 for text in texts) > 3


def behind_a_dialog(inert: Element, dialogs: list[Element]) -> bool:
    is_drawer = hinted(inert, "drawer") or inert.attrs.get("role") == "dialog"
    if not dialogs or (is_drawer and "open" not in inert.attrs.get("class", "")):
        return False
    around_dialog = set(ancestry(dialogs[-1].parent))
    wrappers = list(takewhile(lambda one: one not in around_dialog, ancestry(inert.parent)))
    if any("inert" in one.attrs or one.attrs.get("aria-hidden") == "true" for one in wrappers):
        return False
    return inert.tag == "main" or (inert.parent is not None and len(wrappers) < 2)
