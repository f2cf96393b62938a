"""A dialog veils the page around it, which is still seen. A panel that is veiled for being closed is not."""

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import hinted


def behind_a_dialog(veiled: Element, dialogs: list[Element]) -> bool:
    is_panel = hinted(veiled, "drawer") or veiled.attrs.get("role") == "dialog"
    if not dialogs or (is_panel and "open" not in veiled.attrs.get("class", "")):
        return False
    around_dialog: set[Element] = set()
    step = dialogs[-1].parent
    while step is not None:
        around_dialog.add(step)
        step = step.parent
    if veiled.parent in around_dialog:
        return True
    ancestor = veiled.parent
    while ancestor is not None and ancestor not in around_dialog:
        if "inert" in ancestor.attrs or ancestor.attrs.get("aria-hidden") == "true":
            return False
        ancestor = ancestor.parent
    return veiled.tag == "main" or (veiled.parent is not None and veiled.parent.parent in around_dialog)
