"""Whose page it is: on a marketplace, the shop's id from the address or a link, or else its name."""

import re

from upay3food_domain.folding import fold
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.reading.rows.items.titles import could_be_title
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

_SHOP_LINK = r"\W*<shop_link>\W*$"
_LONGEST_NAME = 120


def shop_of_page(screen: Screen) -> Merchant | None:
    """The shop whose menu this is."""
    address, headings = screen.text.origin, screen.marked(Trait.HEADING)
    first = next((h for h in headings if h.tag == "h1" and not _traits(screen, h) & Trait.DIALOG), None)
    name = _marked_name(screen, Trait.SHOP_NAME) or (_text(screen, first) if first else None)
    path = sites.shop_in(address.path)
    if path is None and not address.host:
        links = (sites.shop_in(href) for _, href in screen.links() if sites.dish_in(href))
        path = next(filter(None, links), None)
    return _merchant(path, name)


def shop_of_order(
    screen: Screen, summary: Element | None, order_at: list[int], beneath: Merchant | None
) -> Merchant | None:
    """The shop that the bag or the checkout names, which need not be the shop whose page is beneath it."""
    name = _marked_name(screen, Trait.BAG_SHOP_NAME) or _name_after_label(screen, summary, order_at)
    link, path = _nearest_shop_link(screen, summary, beyond_dialog=beneath is None)
    if (
        link is not None
        and not name
        and link in screen.spans
        and not screen.words[_SHOP_LINK].match(fold(_text(screen, link)))
    ):
        name = _text(screen, link)
    if beneath is not None:
        same_link = path is not None and path["id"].lower() == beneath.id
        same_name = path is None and (not name or not beneath.name or fold(name) == fold(beneath.name))
        if same_link or same_name:
            return Merchant(beneath.id, name or beneath.name, beneath.city)
    return _merchant(path, name)


def _merchant(path: re.Match[str] | None, name: str | None) -> Merchant | None:
    name = name[:_LONGEST_NAME] if name else None
    if path is not None:
        return Merchant(path["id"].lower(), name, path["city"].lower())
    return Merchant(f"name:{fold(name)}", name) if name else None


def _nearest_shop_link(
    screen: Screen, summary: Element | None, *, beyond_dialog: bool
) -> tuple[Element | None, re.Match[str] | None]:
    """The link in the smallest panel that has any. Links to several shops are a listing, and name none."""
    links = [(link, path) for link, href in screen.links() if (path := sites.shop_in(href))]
    links = [(link, path) for link, path in links if not sites.dish_in(path.string)]
    for panel, (start, end) in screen.outward(summary or screen.text.root) if links else ():
        near = [(link, path) for link, path in links if start <= _position(screen, link) < end]
        if near:
            return near[0] if len({path["id"].lower() for _, path in near}) == 1 else (None, None)
        if not beyond_dialog and panel in screen.marked(Trait.DIALOG | Trait.BAG):
            break
    return None, None


def _position(screen: Screen, element: Element) -> int:
    return next(screen.outward(element))[1][0]


def _name_after_label(screen: Screen, summary: Element | None, order_at: list[int]) -> str | None:
    if not order_at:
        return None
    anchor = screen.spans[summary][0] if summary else 0
    at = min(order_at, key=lambda index: abs(index - anchor))
    piece = screen.pieces[at]
    label = screen.words["<order_at>"].search(piece.key)
    rest = " ".join(piece.text.split()[len(piece.key[: label.end()].split()) :]) if label else ""
    titles = (
        screen.pieces[index]
        for index in range(len(screen.pieces))[at + 1 : at + 3]
        if could_be_title(screen, index)
    )
    following = (p.text for p in titles if not screen.words[_SHOP_LINK].match(p.key))
    return rest.strip(" :") or next(following, None)


def _marked_name(screen: Screen, trait: int) -> str | None:
    marked = [
        piece for name in screen.marked(trait)[:1] for piece in screen.pieces[slice(*screen.spans[name])]
    ]
    own = [
        p.text
        for p in marked[:4]
        if not screen.words[_SHOP_LINK].match(p.key) and not screen.words["<order_at>"].fullmatch(p.key)
    ]
    return own[0] if own else None


def _traits(screen: Screen, element: Element) -> int:
    return screen.pieces[screen.spans[element][0]].traits


def _text(screen: Screen, element: Element) -> str:
    start, end = screen.spans[element]
    return next((piece.text for piece in screen.pieces[start:end] if piece.text), "")
