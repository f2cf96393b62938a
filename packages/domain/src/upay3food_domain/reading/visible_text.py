"""One pass over a page that keeps what the buyer can see, in reading order."""

import re
from collections.abc import Collection
from unicodedata import is_normalized

from upay3food_domain.folding import fold, tidy
from upay3food_domain.reading.amounts import cut
from upay3food_domain.reading.class_names import class_traits
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.pieces import Amount, Piece
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import openings, whole

_LANDMARKS = (
    Trait.DIALOG
    | Trait.LINK
    | Trait.HEADING
    | Trait.CARD
    | Trait.DISH
    | Trait.BAG
    | Trait.SHOP_NAME
    | Trait.BAG_SHOP_NAME
)
_CONTROLS = frozenset({"input", "select", "textarea", "br"})
_TELLING_WHEN_EMPTY = _CONTROLS | {"a"}
_ENDS_LIKE_A_PRICE = re.compile(r"[.,][0-9]{2}(?: ?[A-Z]{3})?$")
_FREE = whole("free")
_FREE_OPENINGS = openings("free")
_NOT_A_COUNTER = re.compile(
    r"cep|zip|postal|cv[vc]|c[ou]+pom?|phone|month|year|parcel|install|size|tamanho", re.I
)
_MOST_PIECES_OF_AN_ORNAMENT = 6


class VisibleText:
    """`behind_dialog` are the elements that count as seen although they are `inert` or `aria-hidden`."""

    def __init__(self, page: Page, behind_dialog: Collection[Element] = ()) -> None:
        self.pieces: list[Piece] = []
        self.spans: dict[Element, tuple[int, int]] = {}
        self.landmarks: list[tuple[Element, int]] = []
        self.priced: list[int] = []
        self.radios: list[int] = []
        self.unseen: list[Element] = []
        self.veiled: list[Element] = []
        self._measured = page.measured
        self._behind_dialog = behind_dialog
        self._traits_of_class: dict[str, int] = {}
        self._line_broken = False
        self._visit(page.root, 0)

    def _visit(self, element: Element, traits: int) -> None:
        tag, attrs, pieces = element.tag, element.attrs, self.pieces
        start = len(pieces)
        own = markup.TAGS.get(tag, 0)
        if attrs:
            classes = attrs.get("class", "")
            known = self._traits_of_class.get(classes)
            if known is None:
                known = self._traits_of_class[classes] = class_traits(classes, measured=self._measured)
            own |= known
            if "role" in attrs or "inert" in attrs:
                own |= self._stated_traits(element)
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
                    if child.children or child.tag in _TELLING_WHEN_EMPTY or "role" in child.attrs:
                        self._visit(child, traits)
                elif child != " ":
                    self._text(child, element, traits)
        if (end := len(pieces)) > start:
            self.spans[element] = (start, end)
            if "aria-hidden" in attrs:
                self._drop_if_closed(element, start, own)

    def _text(self, text: str, element: Element, traits: int) -> None:
        pieces = self.pieces
        text = text.replace("\xa0", " ")
        if not (text.isprintable() and is_normalized("NFC", text)) or "  " in text:
            text = tidy(text)
        if not (text := text.strip()):
            return
        if self._line_broken:
            traits, self._line_broken = traits | Trait.NEW_LINE, False
        short = len(text) < 24
        if (
            "$" in text
            or "€" in text
            or "£" in text
            or (short and ("," in text or "." in text) and _ENDS_LIKE_A_PRICE.search(text))
        ):
            for piece in cut(text, element, traits):
                if piece.amount or len(piece.text) < 7:
                    self.priced.append(len(pieces))
                pieces.append(piece)
        elif short and text[:3].lower() in _FREE_OPENINGS and _FREE.match(fold(text)):
            self.priced.append(len(pieces))
            pieces.append(Piece(text, element, traits, Amount(0, None, free=True)))
        else:
            pieces.append(Piece(text, element, traits))

    def _stated_traits(self, element: Element) -> int:
        attrs = element.attrs
        role = attrs.get("role", "")
        traits = markup.ROLES.get(role, 0)
        if role in ("radio", "checkbox", "switch", "option"):
            chosen = "true" in (attrs.get("aria-checked"), attrs.get("aria-selected"))
            traits |= Trait.CHOSEN if chosen else Trait.UNCHOSEN
            if not element.children:
                self._radio(element, traits)
        if "inert" in attrs and element not in self._behind_dialog:
            self.veiled.append(element)
            traits |= Trait.HIDDEN
        return traits

    def _drop_if_closed(self, element: Element, start: int, own: int) -> None:
        """`aria-hidden` marks both ornaments, which are seen, and closed panels. A browser knows which."""
        if self._measured or element.attrs["aria-hidden"] != "true" or element in self._behind_dialog:
            return
        inside = self.pieces[start : start + _MOST_PIECES_OF_AN_ORNAMENT + 1]
        is_panel = own & Trait.DIALOG or len(inside) > _MOST_PIECES_OF_AN_ORNAMENT
        if not is_panel and not any("subtotal" in piece.key for piece in inside):
            return
        del self.pieces[start:]
        for indexes in (self.priced, self.radios):
            while indexes and indexes[-1] >= start:
                indexes.pop()
        while self.spans and next(reversed(self.spans.values()))[0] >= start:
            self.spans.popitem()
        self.veiled.append(element)
        self.unseen.append(element)

    def _control(self, element: Element, traits: int) -> None:
        """Of a form, only a counter, an option, a button's caption and a Pix code are read."""
        attrs = element.attrs
        kind, value = attrs.get("type", "text").lower(), attrs.get("value", "").strip()
        if element.tag == "br":
            self._line_broken = True
        elif kind in ("radio", "checkbox"):  # Often styled away behind its label, and still the choice.
            self._radio(element, traits | (Trait.CHOSEN if "checked" in attrs else Trait.UNCHOSEN))
        elif element.hidden or traits & Trait.HIDDEN or kind in ("hidden", "password"):
            return
        elif kind in ("submit", "button"):
            self._text(value, element, traits | Trait.BUTTON)
        else:
            value = _shown_option(element) if element.tag == "select" else value or _own_text(element).strip()
            if not value:
                return
            named = f"{attrs.get('name', '')} {attrs.get('id', '')}"
            if value.isascii() and value.isdigit() and len(value) < 5 and not _NOT_A_COUNTER.search(named):
                self.pieces.append(Piece(value, element, traits | Trait.COUNTER))
            elif element.tag == "select":
                self._text(value, element, traits | Trait.CHOSEN)
            elif value.startswith("000201"):
                self.pieces.append(Piece(value, element, traits))

    def _radio(self, element: Element, traits: int) -> None:
        self.radios.append(len(self.pieces))
        self.pieces.append(Piece("", element, traits | Trait.RADIO))


def _own_text(element: Element) -> str:
    return "".join(child for child in element.children if isinstance(child, str))


def _shown_option(select: Element) -> str:
    groups = [select, *(c for c in select.children if isinstance(c, Element) and c.tag == "optgroup")]
    options = [c for group in groups for c in group.children if isinstance(c, Element) and c.tag == "option"]
    chosen = [option for option in options if "selected" in option.attrs] or options[:1]
    return _own_text(chosen[-1]).strip() if chosen else select.attrs.get("value", "")
