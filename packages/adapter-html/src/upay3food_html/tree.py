"""Lexbor's tree as the domain's, with declarative shadow roots shown in their hosts' place."""

from typing import Any

from selectolax.lexbor import LexborNode

from upay3food_domain.reading.page import Element
from upay3food_html.inline_style import hidden_and_struck
from upay3food_html.limits import MAX_DEPTH, MAX_ELEMENTS, too_deep, too_many_elements

_NEVER_SHOWN = frozenset({"head", "script", "style", "noscript", "svg", "iframe", "link", "meta"})
_LEFT_OUT = _NEVER_SHOWN | {None, "-comment", "-doctype", "-document", "template"}
_SPACES = " \t\n\r\f"
_EMPTY = frozenset({"br", "hr", "img", "input", "source", "wbr"})
_WITH_OWN_RULES = frozenset({"slot", "dialog", "details"})
_SHADOW_MODES = frozenset({"shadowrootmode", "shadowmode", "shadowroot"})

Slots = dict[str, list[Element | str]]


def build(root: LexborNode) -> Element:
    element = Element("html", _attributes(root))
    _fill(element, root, 1, None)
    return element


def _attributes(node: LexborNode) -> dict[str, str]:
    return {name: value or "" for name, value in node.attributes.items()}


def _fill(parent: Element, source: LexborNode, depth: int, slots: Slots | None) -> int:
    """Add the source's children to the parent, and return how many elements that made.

    This loop is most of the cost of opening a page, so a plain element takes the shortest way through it.
    """
    children = parent.children
    shadow = None
    made = 0
    after_text = False
    node = source.first_child
    while node is not None:
        tag: Any = node.tag
        if tag == "-text":
            text = node.text_content or ""
            if after_text:
                # Frameworks cut one text with comments: `R$ <!-- -->31,99`.
                children[-1] = f"{children[-1]}{text if text.strip(_SPACES) else ' '}"
            elif text.strip(_SPACES):
                children.append(text)
                after_text = True
        elif tag not in _LEFT_OUT:
            if depth >= MAX_DEPTH:
                raise too_deep()
            after_text = False
            attrs: Any = node.attributes
            element = Element(tag, attrs, parent)
            children.append(element)
            if attrs and ("style" in attrs or "hidden" in attrs or None in attrs.values()):
                _read_attributes(element, node)
            made += 1 if tag in _EMPTY else 1 + _fill(element, node, depth + 1, slots)
            if tag in _WITH_OWN_RULES:
                _apply_own_rules(element, slots)
            if made > MAX_ELEMENTS:
                raise too_many_elements()
        elif tag in _NEVER_SHOWN:
            after_text = False
        elif tag == "template" and shadow is None and not _SHADOW_MODES.isdisjoint(node.attributes):
            shadow = node
        node = node.next
    return made + _show_shadow(parent, shadow, depth) if shadow is not None else made


def _read_attributes(element: Element, node: LexborNode) -> None:
    element.attrs = attrs = _attributes(node)
    element.hidden, element.struck = hidden_and_struck(attrs.get("style", ""))
    element.hidden |= "hidden" in attrs


def _show_shadow(host: Element, template: LexborNode, depth: int) -> int:
    light, host.children = host.children, []
    assigned: Slots = {}
    for child in light:
        assigned.setdefault("" if isinstance(child, str) else child.attrs.get("slot", ""), []).append(child)
    made = sum(_fill(host, fragment, depth + 1, assigned) for fragment in template.template_fragments()[:1])
    if light and _depth(host) + depth > MAX_DEPTH + 1:
        raise too_deep()
    return made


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
