"""Lexbor's tree as the domain's, with declarative shadow roots shown in their hosts' place."""

from typing import cast

from selectolax.lexbor import LexborNode

from upay3food_domain.reading.page import Element
from upay3food_html.inline_style import hidden_and_struck
from upay3food_html.limits import MAX_DEPTH, too_deep

_NEVER_SHOWN = frozenset({"head", "script", "style", "noscript", "svg", "iframe", "link", "meta"})
_SPECIAL = _NEVER_SHOWN | {"template", "slot", "dialog", "details"}

Slots = dict[str, list[Element | str]]


def build(root: LexborNode) -> Element:
    element = Element("html", _attributes(root))
    _fill(element, root, 1, None)
    return element


def _attributes(node: LexborNode) -> dict[str, str]:
    return {name: value or "" for name, value in node.attributes.items()}


def _fill(parent: Element, source: LexborNode, depth: int, slots: Slots | None) -> None:
    children = parent.children
    shadow = None
    after_text = False
    for node in source.iter(include_text=True):
        tag = node.tag
        if tag == "-text":
            text = node.text_content or ""
            if after_text:  # Frameworks cut a text with comments: `R$ <!-- -->31,99`.
                children[-1] = f"{children[-1]}{text}"
            else:
                children.append(text)
            after_text = True
            continue
        if tag is None or tag[0] in "-!_#":
            continue
        if depth >= MAX_DEPTH:
            raise too_deep()
        after_text = False
        attrs = cast("dict[str, str]", node.attributes)
        element = Element(tag, attrs, parent)
        if attrs:
            if None in attrs.values():
                attrs = element.attrs = _attributes(node)
            if "style" in attrs:
                element.hidden, element.struck = hidden_and_struck(attrs["style"])
            if "hidden" in attrs:
                element.hidden = True
        if tag not in _SPECIAL:
            _fill(element, node, depth + 1, slots)
        elif tag == "template":
            shadow = shadow or (node if "shadowrootmode" in attrs or "shadowmode" in attrs or "shadowroot" in attrs else None)
            continue
        elif tag in _NEVER_SHOWN:
            continue
        else:
            _fill(element, node, depth + 1, slots)
            _apply_own_rules(element, slots)
        children.append(element)
    if shadow is not None:
        assigned: Slots = {}
        for child in children:
            assigned.setdefault("" if isinstance(child, str) else child.attrs.get("slot", ""), []).append(child)
        parent.children = []
        for fragment in shadow.template_fragments()[:1]:
            _fill(parent, fragment, depth + 1, assigned)
        if children and _depth(parent) + depth > MAX_DEPTH + 1:
            raise too_deep()


def _apply_own_rules(element: Element, slots: Slots | None) -> None:
    if element.tag == "slot":
        if slots and (given := slots.pop(element.attrs.get("name", ""), None)):
            element.children = given
            for child in given:
                if isinstance(child, Element):
                    child.parent = element
    elif "open" in element.attrs:
        return
    elif element.tag == "dialog":
        element.hidden = True
    else:
        element.children = [child for child in element.children if isinstance(child, Element)]
        for child in element.children:
            if isinstance(child, Element) and child.tag != "summary":
                child.hidden = True


def _depth(element: Element) -> int:
    """Slotted content lies deeper than it was written."""
    levels, layer = 0, [element]
    while layer:
        levels += 1
        layer = [child for one in layer for child in one.children if isinstance(child, Element)]
    return levels
