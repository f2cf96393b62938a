"""The summaries and item lines of a page as a small HTML file, without personal details.

Text is kept by what it was read as: a label, a title, a quantity, an amount. Any other text, which is where
names, addresses and notes are, becomes a placeholder, so that the structure still reads as it did.
"""

import re
from html import escape

from upay3food_domain.reading.class_names import class_traits
from upay3food_domain.reading.item_lines import COMPLEMENT_TEXT
from upay3food_domain.reading.labels import (
    DELIVERY_APART,
    NOTICE,
    Role,
    is_filler,
    role_of,
    stands_for_amount,
)
from upay3food_domain.reading.order import Order, read_order
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.payable import BEFORE_ASIDE
from upay3food_domain.reading.pieces import Piece
from upay3food_domain.reading.redaction import REMOVED, redact, redact_destination
from upay3food_domain.reading.screen import Screen, Span
from upay3food_domain.reading.signals import Address, Labels
from upay3food_domain.reading.titles import is_caption
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import phrase

_REMINDER = "Personal details were removed automatically. Read this file and check it before you share it."
_VOCABULARY = phrase(
    "picker", "included", "pending", "free", "pickup", "savings", "suggestions", "not_delivery"
)
_SAFE_NAME = re.compile(r"[A-Za-z_][\w:-]{0,79}")
_KEPT_TAG = re.compile(
    "[abipsu]|abbr|article|aside|bdi|button|caption|d[dlt]|del|em|fieldset|footer|h[1-6]|header|ins|label|li"
    "|main|nav|[ou]l|section|small|span|strong|su[bp]|table|tbody|t[dhr]|tfoot|thead"
)
_NO_TITLE = "REMOVED-0"  # Shaped like a stock code, so that it is not taken for the title after it.
_BY_STYLE = Trait.HIDDEN | Trait.STRUCK | Trait.FORMER


def order_excerpt(page: Page) -> str:
    """`upay3food read` gives the same quote from the result as from the page."""
    screen = Screen(page)
    address = Address.of(page.url)
    hint = address.hint()
    labels = Labels(screen)
    buttons = labels.buttons(hint[0] if hint else None)
    order = read_order(screen, buttons)
    body = _Writer(screen, order, buttons, measured=page.measured).write(screen.root) if order else ""
    return (
        f"<!DOCTYPE html>\n<!-- {_REMINDER} -->\n"
        f'<html><head><meta charset="utf-8"><title>Order excerpt</title>'
        f"{_canonical(address)}</head>\n<body>{body}\n</body></html>\n"
    )


def _canonical(address: Address) -> str:
    """A shop's path is public. Any other may hold an order's id or a token, and keeps only its hint."""
    if not address.host:
        return ""
    shop, hint = sites.SHOP_PATH.match(address.path), address.hint()
    path = shop[0] if shop else hint[1].removeprefix("url:") if hint else ""
    path = "/pedido/0" + path if path == "/acompanhar" else path
    return f'<link rel="canonical" href="{escape(f"https://{address.host}{path}")}">'


class _Writer:
    def __init__(self, screen: Screen, order: Order, buttons: list[int], *, measured: bool) -> None:
        self._screen = screen
        self._measured = measured
        choice = order.choice
        spans: list[Span] = [(item.line.start, item.line.end) for item in order.items]
        spans += [screen.spans[summary.element] for summary in (choice.summary, *choice.others)]
        spans += [(entry.row.start, entry.row.end) for entry in order.entries]
        self._kept = {at for span in spans for at in range(*span)} | {*choice.echoes, *buttons}
        self._read = {screen.pieces[at] for item in order.items for at in item.used}
        self._read.update(screen.pieces[at] for at in buttons)
        self._labels: set[Piece] = set()
        for entry in order.entries:
            if entry.field in ("subtotal", "total", "other_fees"):
                self._read.update(entry.row.label_pieces[:3])
            else:  # The rest of a delivery's label may say where to.
                self._labels.update(entry.row.label_pieces[:1])
        self._in_line = {at for item in order.items for at in range(item.line.start, item.line.end)}
        self._before_title = {
            screen.pieces[at] for item in order.items for at in range(item.line.start, item.used[0])
        }
        self._elements: set[Element] = set()
        for at in self._kept:
            element: Element | None = screen.pieces[at].element
            while element is not None and element not in self._elements:
                self._elements.add(element)
                element = element.parent

    def write(self, element: Element) -> str:
        screen = self._screen
        at, end = screen.spans[element]
        parts: list[str] = []
        while at < end:
            child = screen.branch(at, element)
            if child is element:
                parts.append(self._piece(at) if at in self._kept else "")
                at += 1
            else:
                parts.append(self.write(child) if child in self._elements else "")
                at = screen.spans[child][1]
        inner = "".join(parts)
        if element.tag in ("html", "body", "input", "select", "textarea"):
            return inner
        tag = element.tag if _KEPT_TAG.fullmatch(element.tag) else "div"
        # A stepper's buttons often show only an icon, and still mark the number between them.
        empty = [
            c.tag
            for c in element.children
            if isinstance(c, Element) and c not in screen.spans and c.tag == "button"
        ]
        inner += "<button></button>" * len(empty) if tag != "button" else ""
        return f"\n<{tag}{self._attributes(element)}>{inner}</{tag}>"

    def _attributes(self, element: Element) -> str:
        """Class names that would hide or strike in a plain file go: the browser has judged them."""
        names = [
            name
            for name in element.attrs.get("class", "").split()
            if _SAFE_NAME.fullmatch(name) and redact(name) == name
        ]
        if self._measured and class_traits(" ".join(names), measured=False) & _BY_STYLE:
            names = [
                name
                for name in names
                if name != "fade" and not class_traits(name, measured=False) & _BY_STYLE
            ]
        role = "dialog" if element.tag == "dialog" else element.attrs.get("role", "")
        attributes = {"class": " ".join(names), "role": role if _SAFE_NAME.fullmatch(role) else ""}
        for state in ("aria-checked", "aria-selected"):
            attributes[state] = "true" if element.attrs.get(state) == "true" else ""
        if element.struck or class_traits(element.attrs.get("class", ""), measured=True) & Trait.STRUCK:
            attributes["style"] = "text-decoration: line-through"
        return "".join(f' {name}="{value}"' for name, value in attributes.items() if value)

    def _piece(self, at: int) -> str:
        piece = self._screen.pieces[at]
        if piece.traits & Trait.RADIO:
            return f'<input type="radio"{" checked" if piece.traits & Trait.CHOSEN else ""}>'
        if piece.traits & Trait.COUNTER:
            return f'<input value="{piece.text}">' if piece in self._read else ""
        text = escape(self._text(piece, in_line=at in self._in_line), quote=False)
        if piece.element.tag == "input":
            return f"<button>{text}</button>"
        joined = piece.traits & Trait.SAME_NODE
        apart = "<br>" if piece.traits & Trait.NEW_LINE and not joined else " " if joined else "<wbr>"
        follows_own_text = at > 0 and self._screen.pieces[at - 1].element is piece.element
        return (apart if follows_own_text or apart != "<wbr>" else "") + text

    def _text(self, piece: Piece, *, in_line: bool) -> str:
        key = piece.key
        if piece.traits & Trait.PRIVATE:
            return REMOVED
        if piece.amount or not piece.text:
            return piece.text
        if piece in self._read:
            return redact(piece.text)
        if is_filler(key):
            return re.sub(r"\d+(?![\d.,]*%)", "0", redact(piece.text).replace(REMOVED, "0"))
        if is_caption(key):
            return redact(piece.text)
        if apart := DELIVERY_APART.fullmatch(key):
            return apart[0]
        if COMPLEMENT_TEXT.match(key):
            return f"+ {REMOVED}"
        if piece in self._before_title:
            return _NO_TITLE
        if in_line or piece.traits & Trait.COMPLEMENT:
            return REMOVED
        return self._label(piece)

    def _label(self, piece: Piece) -> str:
        """A known label stays. Of any other text, only the words that the rules go by."""
        role = role_of(piece.key)
        if (role not in (None, Role.NOTICE) or piece in self._labels) and len(piece.key.split()) <= 8:
            label = redact(redact_destination(piece.text))
        elif role is not None and role is not Role.NOTICE:
            label = " ".join(piece.text.split()[:3])
        else:
            label = "" if stands_for_amount(piece.key) else REMOVED
        words = [found[0] for pattern in (NOTICE, _VOCABULARY) for found in pattern.finditer(piece.key)]
        missing = [word for word in words if word not in Piece(label, piece.element, 0).key]
        aside = BEFORE_ASIDE.search(piece.key[-40:])
        ending = [aside[0]] if aside and not Piece(label, piece.element, 0).key.endswith(aside[0]) else []
        return " ".join([label, *missing, *ending]).strip()
