"""A dialog veils the page around it, which is still seen. A panel that is veiled for being closed is not."""

from itertools import takewhile

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import ancestry, hinted

_MOST_RUNS_OF_AN_ORNAMENT = 6


def is_a_panel(texts: list[str]) -> bool:
    return len(texts) > _MOST_RUNS_OF_AN_ORNAMENT or sum(len(text) > 3 for text in texts) > 3


def behind_a_dialog(veiled: Element, dialogs: list[Element]) -> bool:
    is_drawer = hinted(veiled, "drawer") or veiled.attrs.get("role") == "dialog"
    if not dialogs or (is_drawer and "open" not in veiled.attrs.get("class", "")):
        return False
    around_dialog = set(ancestry(dialogs[-1].parent))
    wrappers = list(takewhile(lambda one: one not in around_dialog, ancestry(veiled.parent)))
    if any("inert" in one.attrs or one.attrs.get("aria-hidden") == "true" for one in wrappers):
        return False
    return veiled.tag == "main" or (veiled.parent is not None and len(wrappers) < 2)
