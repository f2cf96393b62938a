"""Of a form, only a counter, a choice, a caption, a Pix code and whether a field is empty are read."""

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait

PIX_OPENING = "000201"


def shown_value(control: Element, traits: int) -> tuple[str, int] | None:
    """A control's text and its own traits. With neither, it is a field to type in; None is not to be read."""
    attrs = control.attrs
    kind, value = attrs.get("type", "text").lower(), attrs.get("value", "").strip()
    if kind in ("radio", "checkbox"):  # Often styled away behind its label, and still the choice.
        return "", Trait.RADIO | (Trait.CHOSEN if "checked" in attrs else Trait.UNCHOSEN)
    if control.hidden or traits & Trait.HIDDEN or kind in ("hidden", "password"):
        return None
    if kind in ("submit", "button"):
        return value, Trait.BUTTON
    value = _shown_option(control) if control.tag == "select" else value or own_text(control).strip()
    named = f"{attrs.get('name', '')} {attrs.get('id', '')}"
    if value.isascii() and value.isdigit() and len(value) < 5 and not markup.NOT_A_COUNTER.search(named):
        return value, Trait.COUNTER
    if control.tag == "select":
        return value, Trait.CHOSEN
    return value if value.startswith(PIX_OPENING) else "", 0


def is_blank(field: Element) -> bool:
    return not (field.attrs.get("value", "").strip() or own_text(field).strip())


def stated_traits(element: Element) -> int:
    """What an element's role and state say, as any element may stand for a control."""
    attrs = element.attrs
    role = attrs.get("role", "")
    traits = markup.ROLES.get(role, 0)
    if role in ("radio", "checkbox", "switch", "option", "menuitemradio", "menuitemcheckbox"):
        chosen = "true" in (attrs.get("aria-checked"), attrs.get("aria-selected"))
        traits |= Trait.CHOSEN if chosen else Trait.UNCHOSEN
    elif role == "combobox" and element.tag != "input":
        traits |= Trait.CHOSEN * _has_text(element)
    elif "true" in (attrs.get("aria-pressed"), attrs.get("aria-selected")) and _has_text(element):
        traits |= Trait.CHOSEN
    return traits | Trait.DISABLED if "disabled" in attrs or attrs.get("aria-disabled") == "true" else traits


def styled_traits(button: Element) -> int:
    """A row of plain buttons, as for a tip, may show the choice by a class alone."""
    return Trait.CHOSEN if markup.CHOSEN_CLASS.search(button.attrs.get("class", "")) else 0


def is_a_bare_control(element: Element) -> bool:
    """It has its caption beside it, as a native box does, and is not just the face of such a box."""
    if not element.children:
        return True
    return not _has_text(element) and not _has_a_box(element.parent or element)


def _has_a_box(element: Element) -> bool:
    inner = (child for child in element.children if isinstance(child, Element))
    return element.attrs.get("type") in ("radio", "checkbox") or any(map(_has_a_box, inner))


def _has_text(element: Element) -> bool:
    return any(child.strip() if isinstance(child, str) else _has_text(child) for child in element.children)


def own_text(element: Element) -> str:
    return "".join(child for child in element.children if isinstance(child, str))


def _shown_option(select: Element) -> str:
    groups = [select, *(c for c in select.children if isinstance(c, Element) and c.tag == "optgroup")]
    options = [c for group in groups for c in group.children if isinstance(c, Element) and c.tag == "option"]
    chosen = [option for option in options if "selected" in option.attrs] or options[:1]
    return own_text(chosen[-1]).strip() if chosen else select.attrs.get("value", "")
