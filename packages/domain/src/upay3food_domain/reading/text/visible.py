"""One pass over a page that keeps what the buyer can see, in reading order."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import is_normalized

from upay3food_domain.folding import tidy
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.text.class_names import class_traits
from upay3food_domain.reading.text.controls import shown_value
from upay3food_domain.reading.text.elements import Span
from upay3food_domain.reading.text.origin import Origin, origin_of
from upay3food_domain.reading.text.veils import behind_a_dialog
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait

_LANDMARKS = (Trait.DIALOG | Trait.LINK | Trait.HEADING | Trait.CARD | Trait.DISH | Trait.BAG) | (
    Trait.SHOP_NAME | Trait.BAG_SHOP_NAME
)
_CONTROLS = frozenset({"input", "select", "textarea", "br"})
_TELLING = _CONTROLS | {"a"}  # Even when empty.
_STATES = frozenset({"role", "inert", "disabled", "aria-disabled", "aria-busy"})
_MOST_RUNS_OF_AN_ORNAMENT = 6
_MOST_CHARACTERS = 24
_OTHER_DIGITS = re.compile("[٠-٩۰-۹０-９]")
_AS_ASCII = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹０１２３４５６７８９٫٬", "0123456789" * 3 + ".,")


class Run(NamedTuple):
    """One text as it is shown, with what the elements around it say of it."""

    text: str
    element: Element
    traits: int


@dataclass(frozen=True, slots=True)
class VisibleText:
    root: Element
    origin: Origin
    runs: Sequence[Run]
    spans: Mapping[Element, Span]
    """The runs of each element that shows any."""
    landmarks: Sequence[tuple[Element, int]]
    blanks: Sequence[tuple[int, Element]]
    """The fields with nothing in them, each with the run that follows it."""
    busy: Sequence[tuple[int, Element]]
    """The elements that say that they are being updated, each with the run at which it starts."""
    unseen: Sequence[Element]


def visible_text(page: Page) -> VisibleText:
    walk = _Walk(page)
    dialogs = [element for element, own in walk.landmarks if own & Trait.DIALOG and element in walk.spans]
    if behind := {element for element in walk.veiled if behind_a_dialog(element, dialogs)}:
        walk = _Walk(page, behind)
    found = (walk.runs, walk.spans, walk.landmarks, walk.blanks, walk.busy, walk.unseen)
    return VisibleText(page.root, origin_of(page), *found)


class _Walk:
    """`behind_dialog` are the elements that count as seen although they are `inert` or `aria-hidden`."""

    def __init__(self, page: Page, behind_dialog: Collection[Element] = ()) -> None:
        self.runs: list[Run] = []
        self.spans: dict[Element, Span] = {}
        self.landmarks: list[tuple[Element, int]] = []
        self.blanks: list[tuple[int, Element]] = []
        self.busy: list[tuple[int, Element]] = []
        self.unseen: list[Element] = []
        self.veiled: list[Element] = []
        self._measured = page.measured
        self._behind_dialog = behind_dialog
        self._traits_of_class: dict[str, int] = {}
        self._line_broken = False
        self._visit(page.root, 0)

    def _visit(self, element: Element, traits: int) -> None:
        tag, attrs, runs = element.tag, element.attrs, self.runs
        start = len(runs)
        own = markup.TAGS.get(tag, 0)
        if attrs:
            classes = attrs.get("class", "")
            known = self._traits_of_class.get(classes)
            if known is None:
                known = self._traits_of_class[classes] = class_traits(classes, measured=self._measured)
            own |= known if _STATES.isdisjoint(attrs) else known | self._stated_traits(element, traits)
        if tag in _CONTROLS:
            self._control(element, traits | own)
        elif element.hidden or (own and own & Trait.HIDDEN):
            self.unseen.append(element)
        else:
            traits |= own | Trait.STRUCK if element.struck else own
            if own & _LANDMARKS:
                self.landmarks.append((element, own))
            for child in element.children:
                if isinstance(child, Element):
                    if child.children or child.tag in _TELLING or not _STATES.isdisjoint(child.attrs):
                        self._visit(child, traits)
                elif child != " ":
                    self._text(child, element, traits)
        if (end := len(runs)) > start:
            self.spans[element] = (start, end)
            if 2 < end - start < _MOST_CHARACTERS and len(runs[start + 1][0]) == 1 and tag != "tr":
                self._join_if_spelled_out(element, start)
            if "aria-hidden" in attrs:
                self._drop_if_closed(element, start, own)

    def _text(self, text: str, element: Element, traits: int) -> None:
        text = " ".join(text.split())
        if not (text.isascii() and text.isprintable()):
            text = tidy(text) if not (text.isprintable() and is_normalized("NFC", text)) else text
            text = text.translate(_AS_ASCII) if _OTHER_DIGITS.search(text) else text
        if text:
            if self._line_broken:
                traits, self._line_broken = traits | Trait.NEW_LINE, False
            self.runs.append(tuple.__new__(Run, (text, element, traits)))

    def _stated_traits(self, element: Element, inherited: int) -> int:
        attrs = element.attrs
        role = attrs.get("role", "")
        traits = markup.ROLES.get(role, 0)
        if role in ("radio", "checkbox", "switch", "option"):
            chosen = "true" in (attrs.get("aria-checked"), attrs.get("aria-selected"))
            traits |= Trait.CHOSEN if chosen else Trait.UNCHOSEN
            if not element.children:
                self.runs.append(Run("", element, inherited | traits | Trait.RADIO))
        if "disabled" in attrs or attrs.get("aria-disabled") == "true":
            traits |= Trait.DISABLED
        if attrs.get("aria-busy") == "true" and not element.hidden:
            self.busy.append((len(self.runs), element))
        if "inert" in attrs and element not in self._behind_dialog:
            self.veiled.append(element)
            traits |= Trait.HIDDEN
        return traits

    def _join_if_spelled_out(self, element: Element, start: int) -> None:
        """An animated price has an element a character. Its sign, at either end, may have more."""
        parts = self.runs[start:]
        ends = [part.text for part in (parts[0], parts[-1]) if len(part.text) > 1]
        signs = all(len(end) < 5 and not any(map(str.isdigit, end)) for end in ends)
        spelled = (
            signs
            and all(len(part.text) == 1 for part in parts[1:-1])
            and any(p.text.isdigit() for p in parts)
        )
        if spelled and len({part.traits for part in parts}) == 1 and not parts[0].traits & Trait.COUNTER:
            self._forget_from(start)
            self.runs.append(
                Run("".join(part.text for part in parts).translate(_AS_ASCII), element, parts[0].traits)
            )
            self.spans[element] = (start, start + 1)

    def _forget_from(self, start: int) -> None:
        del self.runs[start:]
        for marks in (self.blanks, self.busy):
            while marks and marks[-1][0] > start:
                marks.pop()
        while self.spans and next(reversed(self.spans.values()))[0] >= start:
            self.spans.popitem()

    def _drop_if_closed(self, element: Element, start: int, own: int) -> None:
        """`aria-hidden` marks both ornaments, which are seen, and closed panels. A browser knows which."""
        if self._measured or element.attrs["aria-hidden"] != "true" or element in self._behind_dialog:
            return
        inside = self.runs[start : start + _MOST_RUNS_OF_AN_ORNAMENT + 1]
        wordy = sum(len(run.text) > 3 for run in inside) > 3
        if not (own & Trait.DIALOG or wordy or len(inside) > _MOST_RUNS_OF_AN_ORNAMENT):
            return
        self._forget_from(start)
        self.veiled.append(element)
        self.unseen.append(element)

    def _control(self, element: Element, traits: int) -> None:
        if element.tag == "br":
            self._line_broken = True
        elif (shown := shown_value(element, traits)) is not None:
            text, own = shown
            if own & Trait.RADIO or not (own or text.isspace() or not text):
                self.runs.append(Run(text, element, traits | own))
            elif own:
                self._text(text, element, traits | own)
            else:
                self.blanks.append((len(self.runs), element))
