"""The options that are chosen on a page: ticked boxes, lists' entries and pressed buttons."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.proof.chosen.styled import recalled_choices, styled_choices
from upay3food_domain.reading.text.controls import stated_traits
from upay3food_domain.reading.text.elements import Span, ancestry
from upay3food_domain.reading.words.markup import Trait

OF_NO_ORDER = Trait.DISH | Trait.CARD | Trait.DECOY | Trait.NAVIGATION


class Option(NamedTuple):
    """Options with one `group` exclude each other. A checkbox is in a group of its own."""

    control: Element
    span: Span
    chosen: bool
    group: object

    @property
    def is_a_checkbox(self) -> bool:
        attrs = self.control.attrs
        return attrs.get("type") == "checkbox" or attrs.get("role") in ("checkbox", "switch")


def groups_with_a_choice(screen: Screen, near: int) -> list[list[Option]]:
    """Each group's options in the page's order. A menu's are no part of the order, which is `near`."""
    found = sorted(_controls(screen, near), key=lambda one: one[1])
    names = Counter(control.attrs.get("name") for control, _, _ in found)
    groups: dict[object, list[Option]] = {}
    for control, span, traits in found:
        if span[0] < span[1] and not traits & OF_NO_ORDER:
            option = Option(control, span, bool(traits & Trait.CHOSEN), _group_of(control, names))
            groups.setdefault(control if option.is_a_checkbox else option.group, []).append(option)
    return [group for group in groups.values() if any(one.chosen for one in group)]


def heading_of(screen: Screen, group: list[Option]) -> str:
    """The words that stand before a group's first option."""
    start = group[0].span[0]
    before = screen.pieces[max(start - 2, 0) : start]
    return " ".join(piece.key for piece in before if not piece.amount and not piece.traits & Trait.OPTION)


def _controls(screen: Screen, near: int) -> Iterator[tuple[Element, Span, int]]:
    for box, chosen in styled_choices(screen, near):
        span = screen.spans[box]
        yield box, span, screen.pieces[span[0]].traits | (Trait.CHOSEN if chosen else Trait.UNCHOSEN)
    for span in recalled_choices(screen):
        yield screen.pieces[span[1] - 1].element, span, screen.pieces[span[0]].traits | Trait.CHOSEN
    for at, span in screen.options:
        yield screen.pieces[at].element, span, screen.pieces[at].traits
    for element in screen.marked(Trait.OPTION):
        span = screen.spans[element]
        traits = screen.pieces[span[0]].traits
        if not traits & Trait.RADIO or span[1] - span[0] > 1:
            yield (
                element,
                span,
                traits & ~Trait.OPTION | (stated_traits(element) & Trait.OPTION or Trait.CHOSEN),
            )


def _group_of(control: Element, names: Counter[str | None]) -> object:
    """Some frameworks number each radio's name, and a saved page may then have all of them ticked."""
    if control.tag == "select":
        return control
    if name := control.attrs.get("name"):
        return name if names[name] > 1 else re.sub(r"\d+$", "", name)
    lists = (one for one in ancestry(control) if one.attrs.get("role") in ("radiogroup", "listbox"))
    return next(lists, control if control.tag == "input" else control.parent)
