"""Whose page it is: on a marketplace, the shop's id from the address or a link, or else its name."""

import re
from collections.abc import Iterable

from upay3food_domain.folding import fold
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.reading.rows.items.titles import could_be_title
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

_NO_NAME = r"\W*<shop_link|order_at>\W*$"
_LONGEST_NAME = 120


def shop_of_page(screen: Screen) -> Merchant | None:
    """The shop whose menu this is."""
    address = screen.text.origin
    headings = [one for one in screen.marked(Trait.HEADING) if one.tag == "h1"]
    own = [one for one in headings if not screen.pieces[screen.spans[one][0]].traits & Trait.DIALOG]
    dishes = (href for _, href in screen.links() if sites.dish_in(href))
    path = next(filter(None, map(sites.shop_in, [address.path] if address.host else dishes)), None)
    return _merchant(path, _name_in(screen, screen.marked(Trait.SHOP_NAME)) or _name_in(screen, own))


def shop_of_order(
    screen: Screen, summary: Element | None, order_at: list[int], beneath: Merchant | None
) -> Merchant | None:
    """The shop that the bag or the checkout names, which need not be the shop whose page is beneath it."""
    links = _nearest_shop_links(screen, summary, Trait.DIALOG | Trait.BAG if beneath else 0)
    path = next(iter(links.values()), None)
    name = _name_in(screen, screen.marked(Trait.BAG_SHOP_NAME))
    name = name or _name_after_label(screen, summary, order_at)
    name = name or _name_in(screen, [link for link in links if link in screen.spans])
    if beneath is not None:
        same_name = not name or not beneath.name or fold(name) == fold(beneath.name)
        if path["id"].lower() == beneath.id if path else same_name:
            return Merchant(beneath.id, name or beneath.name, beneath.city)
    return _merchant(path, name)


def _merchant(path: re.Match[str] | None, name: str | None) -> Merchant | None:
    name = name[:_LONGEST_NAME] if name else None
    if path is not None:
        return Merchant(path["id"].lower(), name, path["city"].lower())
    return Merchant(f"name:{fold(name)}", name) if name else None


def _nearest_shop_links(screen: Screen, summary: Element | None, edge: int) -> dict[Element, re.Match[str]]:
    """Those in the smallest panel that has any, up to one with an `edge` trait. A listing names no shop."""
    links = ((link, href) for link, href in screen.links() if not sites.dish_in(href))
    paths = {link: path for link, href in links if (path := sites.shop_in(href))}
    places = {link: next(screen.outward(link))[1][0] for link in paths}
    for panel, (start, end) in screen.outward(summary or screen.text.root) if paths else ():
        if near := {link: paths[link] for link, at in places.items() if start <= at < end}:
            return near if len({path["id"].lower() for path in near.values()}) == 1 else {}
        if panel in screen.marked(edge):
            break
    return {}


def _name_after_label(screen: Screen, summary: Element | None, order_at: list[int]) -> str | None:
    """The rest of the nearest "Seu pedido em", or else the text after it."""
    if not order_at:
        return None
    anchor = screen.spans[summary][0] if summary else 0
    at = min(order_at, key=lambda index: abs(index - anchor))
    label = screen.words[r"\W*<order_at>"].match(screen.pieces[at].key)
    rest = " ".join(screen.pieces[at].text.split()[len(label[0].split()) :]) if label else ""
    following = (index for index in range(at + 1, len(screen.pieces))[:2] if could_be_title(screen, index))
    return rest.strip(" :") or _name_among(screen, following)


def _name_in(screen: Screen, elements: list[Element]) -> str | None:
    return _name_among(screen, range(*screen.spans[elements[0]])[:4]) if elements else None


def _name_among(screen: Screen, indexes: Iterable[int]) -> str | None:
    pieces = (screen.pieces[at] for at in indexes)
    return next((one.text for one in pieces if one.text and not screen.words[_NO_NAME].match(one.key)), None)
