"""Lexbor's tree as the domain's, with declarative shadow roots shown in their hosts' place."""

import re
from typing import Any

from selectolax.lexbor import LexborNode

from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Element
from upay3food_html.inline_style import hidden_and_struck
from upay3food_html.limits import MAX_DEPTH, MAX_ELEMENTS

_NEVER_SHOWN = frozenset({"head", "script", "style", "noscript", "svg", "iframe", "link", "meta"})
_LEFT_OUT = _NEVER_SHOWN | {None, "-comment", "-doctype", "-document", "template"}
_MAY_BE_A_SUMMARY = re.compile(r"[.,][0-9][0-9]|otal|OTAL")
_WITH_OWN_RULES = frozenset({"slot", "dialog", "details"})
_SHADOW_MODES = frozenset({"shadowrootmode", "shadowmode", "shadowroot"})

Slots = dict[str, list[Element | str]]


def build(root: LexborNode) -> Element:
    element = Element("html", {name: value or "" for name, value in root.attributes.items()})
    _fill(element, root, 1, None)
    return element


def _fill(parent: Element, source: LexborNode, depth: int, slots: Slots | None) -> int:
    """Add the source's children to the parent, and return how many elements that made.

    This loop is most of the cost of opening a page, so a plain element takes the shortest way through it.
    """
    children = parent.children
    shadow = None
    made = 0
    after_text = False
    for node in source.iter(include_text=True, skip_empty=True):
        tag: Any = node.tag
        if tag == "-text":
            text = node.text_content or ""
            if after_text:
                # Frameworks cut one text with comments: `R$ <!-- -->31,99`.
                children[-1] = f"{children[-1]}{text}"
            else:
                children.append(text)
                after_text = True
        elif tag not in _LEFT_OUT:
            if depth >= MAX_DEPTH:
                raise UnreadablePage("saved_page.too_deep")
            after_text = False
            attrs: Any = node.attributes
            element = Element(tag, attrs, parent)
            children.append(element)
            made += 1
            if attrs and ("style" in attrs or "hidden" in attrs or not all(attrs.values())):
                _read_attributes(element)
                if element.hidden and not _is_worth_keeping(node):
                    continue
            made += _fill(element, node, depth + 1, slots)
            if tag in _WITH_OWN_RULES:
                _apply_own_rules(element, slots)
            if made > MAX_ELEMENTS:
                raise UnreadablePage("saved_page.too_many_elements")
        elif tag in _NEVER_SHOWN:
            after_text = False
        else:
            if tag == "template" and shadow is None and not _SHADOW_MODES.isdisjoint(node.attributes):
                shadow = node
            if after_text and (gap := node.next) and gap.is_empty_text_node:
                children[-1] = f"{children[-1]} "
    return made + _show_shadow(parent, shadow, depth) if shadow is not None else made


def _read_attributes(element: Element) -> None:
    attrs = element.attrs
    if None in attrs.values():
        element.attrs = attrs = {name: value or "" for name, value in attrs.items()}
    element.hidden, element.struck = hidden_and_struck(attrs.get("style", ""))
    element.hidden |= "hidden" in attrs


def _is_worth_keeping(hidden: LexborNode) -> bool:
    """As in a capture, hidden content matters only if it may be a summary or holds a choice."""
    return hidden.first_child is not None and bool(
        _MAY_BE_A_SUMMARY.search(hidden.text()) or hidden.css_first("input[checked], slot")
    )


def _show_shadow(host: Element, template: LexborNode, depth: int) -> int:
    light, host.children = host.children, []
    assigned: Slots = {}
    for child in light:
        assigned.setdefault("" if isinstance(child, str) else child.attrs.get("slot", ""), []).append(child)
    fragments = template.template_fragments()
    made = _fill(host, fragments[0], depth + 1, assigned) if fragments else 0
    if light and _depth(host) + depth > MAX_DEPTH + 1:
        raise UnreadablePage("saved_page.too_deep")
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
