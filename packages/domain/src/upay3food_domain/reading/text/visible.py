"""One pass over a page that keeps what the buyer can see, in reading order."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, partial

from upay3food_domain.folding import tidy
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.text.behind_dialogs import behind_a_dialog, is_a_panel
from upay3food_domain.reading.text.class_names import class_traits
from upay3food_domain.reading.text.controls import (
    is_a_bare_control,
    shown_value,
    stated_traits,
    styled_traits,
)
from upay3food_domain.reading.text.elements import Span
from upay3food_domain.reading.text.origin import Origin, origin_of
from upay3food_domain.reading.words.markup import TAGS, Trait

_LANDMARKS = (Trait.DIALOG | Trait.HEADING | Trait.CARD | Trait.DISH | Trait.BAG | Trait.SHOP_NAME) | (
    Trait.BAG_SHOP_NAME | Trait.OPTION
)
_BUTTON_OR_OPTION = Trait.BUTTON | Trait.OPTION
_CONTROLS = frozenset({"input", "select", "textarea", "br"})
_TELLING = _CONTROLS | {"a"}  # Even when empty.
_STATES = frozenset({"role", "inert", "disabled", "aria-disabled", "aria-busy", "aria-pressed"})
_MOST_CHARACTERS = 24
# Latin letters and punctuation are shown as they are written.
_UNTIDY = re.compile("[^ -~¡-¬®-˿]")
_OTHER_DIGITS = re.compile("[٠-٩۰-۹０-９]")
_AS_ASCII = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹０１２３４５６７８９٫٬", "0123456789" * 3 + ".,")
_SPELLED_OUT = re.compile(r"(?=.*\d)(?:.|[^\d\0]{2,4})(?:\0.)+\0(?:.|[^\d\0]{2,4})")


@dataclass(frozen=True, slots=True)
class VisibleText:
    """The texts that a buyer can see. A run is one such text, and is an index into three lists."""

    root: Element
    origin: Origin
    texts: list[str] = field(default_factory=list)
    elements: list[Element] = field(default_factory=list)
    traits: list[int] = field(default_factory=list)
    spans: dict[Element, Span] = field(default_factory=dict)
    """The runs of each element that shows any."""
    landmarks: list[tuple[Element, int]] = field(default_factory=list)
    """The dialogs, headings, cards and options, each with its own traits."""
    links: list[Element] = field(default_factory=list)
    fields: list[tuple[int, Element]] = field(default_factory=list)
    """The fields to type in and the sliders, each with the run that follows it."""
    busy: list[tuple[int, Element]] = field(default_factory=list)
    """The elements that say that they are being updated, each with the run at which it starts."""
    unseen: list[Element] = field(default_factory=list)


def visible_text(page: Page) -> VisibleText:
    walk = _Walk(page)
    seen = walk.seen
    dialogs = [element for element, own in seen.landmarks if own & Trait.DIALOG and element in seen.spans]
    behind = {element for element in walk.inert if behind_a_dialog(element, dialogs)}
    return _Walk(page, behind).seen if behind else seen


def _is_a_foot(child: Element | str) -> bool:
    """A table's foot is shown last, wherever it is written."""
    return isinstance(child, Element) and child.tag == "tfoot"


class _Walk:
    """One walk over a page's elements.

    `behind_dialog` are the elements that count as seen although they are `inert` or `aria-hidden`.
    """

    def __init__(self, page: Page, behind_dialog: Collection[Element] = ()) -> None:
        self.seen = VisibleText(page.root, origin_of(page))
        self.inert: list[Element] = []
        self._measured = page.measured
        self._behind_dialog = behind_dialog
        self._traits_of_class = cache(partial(class_traits, measured=page.measured))
        self._new_line = 0
        self._visit(page.root, 0)

    def _visit(self, element: Element, traits: int) -> None:
        """This runs for every element, so a plain one takes the shortest way through it."""
        seen, tag, attrs = self.seen, element.tag, element.attrs
        texts = seen.texts
        start = len(texts)
        own = TAGS[tag] if tag in TAGS else 0  # noqa: SIM401  # Quicker than `get`.
        if "class" in attrs:
            own |= self._traits_of_class(attrs["class"])
        if attrs and not _STATES.isdisjoint(attrs):
            own |= self._states(element, traits)
        if own and own & _BUTTON_OR_OPTION == Trait.BUTTON:
            own |= styled_traits(element)
        if tag in _CONTROLS:
            self._control(element, traits | own)
        elif element.hidden or (own and own & Trait.HIDDEN):
            seen.unseen.append(element)
        else:
            if own & _LANDMARKS:
                seen.landmarks.append((element, own))
            if own & Trait.LINK:
                seen.links.append(element)
            traits |= own | Trait.STRUCK if element.struck else own
            for child in element.children if tag != "table" else sorted(element.children, key=_is_a_foot):
                if type(child) is not Element:
                    self._text(child, element, traits)  # type: ignore[arg-type]  # Quicker than isinstance.
                elif child.children or child.tag in _TELLING or not _STATES.isdisjoint(child.attrs):
                    self._visit(child, traits)
        if (end := len(texts)) > start:
            seen.spans[element] = (start, end)
            if 2 < end - start < _MOST_CHARACTERS and len(texts[start + 1]) == 1 and tag != "tr":
                self._join_if_spelled_out(element, start)
            if "aria-hidden" in attrs:
                self._drop_if_closed(element, start, own)

    def _text(self, text: str, element: Element, traits: int) -> None:
        if not (text := text.strip()):
            return
        if not text.isascii():
            text = text.replace("\xa0", " ")
        if "  " in text or not (text.isprintable() if text.isascii() else not _UNTIDY.search(text)):
            text = tidy(text)
            text = text.translate(_AS_ASCII) if _OTHER_DIGITS.search(text) else text
        if text:
            seen = self.seen
            seen.texts.append(text)
            seen.elements.append(element)
            seen.traits.append(traits | self._new_line)
            self._new_line = 0

    def _add(self, text: str, element: Element, traits: int) -> None:
        self.seen.texts.append(text)
        self.seen.elements.append(element)
        self.seen.traits.append(traits)

    def _control(self, element: Element, traits: int) -> None:
        if element.tag == "br":
            self._new_line = Trait.NEW_LINE
        elif (shown := shown_value(element, traits)) is not None:
            text, own = shown
            if own & Trait.RADIO:
                self._add("", element, traits | own)
            elif text or own:
                self.seen.landmarks.extend([(element, own)] if own & Trait.CHOSEN else [])
                self._text(text, element, traits | own)
            else:
                self.seen.fields.append((len(self.seen.texts), element))

    def _states(self, element: Element, inherited: int) -> int:
        traits = stated_traits(element)
        if traits & Trait.OPTION and is_a_bare_control(element):
            self._add("", element, inherited | traits & ~Trait.DISABLED | Trait.RADIO)
        if element.attrs.get("aria-busy") == "true" and not element.hidden:
            self.seen.busy.append((len(self.seen.texts), element))
        if element.attrs.get("role") == "slider" and element.tag != "input" and not element.hidden:
            self.seen.fields.append((len(self.seen.texts), element))
        if "inert" in element.attrs and element not in self._behind_dialog:
            self.inert.append(element)
            traits |= Trait.HIDDEN
        return traits

    def _join_if_spelled_out(self, element: Element, start: int) -> None:
        """An animated price has an element a character. Its sign, at either end, may have more."""
        texts, (traits, *others) = self.seen.texts[start:], set(self.seen.traits[start:])
        if not others and not traits & Trait.COUNTER and _SPELLED_OUT.fullmatch("\0".join(texts)):
            self._forget_from(start)
            self._add("".join(texts).translate(_AS_ASCII), element, traits)
            self.seen.spans[element] = (start, start + 1)

    def _drop_if_closed(self, element: Element, start: int, own: int) -> None:
        """`aria-hidden` marks both ornaments, which are seen, and closed panels. A browser knows which."""
        if self._measured or element.attrs["aria-hidden"] != "true" or element in self._behind_dialog:
            return
        if own & Trait.DIALOG or is_a_panel(self.seen.texts[start:]):
            self._forget_from(start)
            self.inert.append(element)
            self.seen.unseen.append(element)

    def _forget_from(self, start: int) -> None:
        seen = self.seen
        del seen.texts[start:], seen.elements[start:], seen.traits[start:]
        for marks in (seen.fields, seen.busy):
            while marks and marks[-1][0] > start:
                marks.pop()
        while seen.spans and next(reversed(seen.spans.values()))[0] >= start:
            seen.spans.popitem()
