"""A shop's menu, each item once, and the dish that is open."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from urllib.parse import urljoin

from upay3food_domain.folding import fold
from upay3food_domain.reading.amounts.currency import NO_CURRENCY, Currency, currency_of
from upay3food_domain.reading.amounts.screen import Piece, Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.page_reading import Menu, MenuItem
from upay3food_domain.reading.place.shop_terms import NOT_THE_MENU, shop_terms
from upay3food_domain.reading.rows.asides import is_aside
from upay3food_domain.reading.rows.items.titles import (
    could_be_title,
    is_about_the_order,
    text_of,
    whole_title,
)
from upay3food_domain.reading.rows.roles import role_of
from upay3food_domain.reading.text.elements import Span, count
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

_FORMER = Trait.STRUCK | Trait.FORMER
_NOT_THE_PRICE = Trait.TITLE | Trait.DETAILS | Trait.COMPLEMENT | Trait.OPTION
_MOST_PIECES_OF_A_CARD = 30


def marked_cards(screen: Screen) -> list[Element]:
    """The site's own cards, or else the links to a dish."""
    cards = screen.marked(Trait.CARD) or [
        link for link, href in screen.links() if sites.dish_in(href) and link in screen.spans
    ]
    return [card for card in cards if not screen.pieces[screen.spans[card][0]].traits & NOT_THE_MENU]


def plain_cards(screen: Screen) -> list[Element]:
    """Where nothing marks a card: each smallest element with a title and a price."""
    pieces = screen.pieces
    cards: dict[Element, None] = {}
    apart = [at for at in screen.amounts if not _is_in_sentence(screen, at)]
    for at in apart if len(apart) * 2 > len(screen.amounts) else screen.amounts:
        amount = pieces[at].live_amount
        if amount is None or not amount.unit or pieces[at].traits & NOT_THE_MENU:
            continue
        for element, (start, end) in screen.outward(pieces[at].element):
            if end - start > _MOST_PIECES_OF_A_CARD:
                break
            title = next((index for index in range(start, at) if _names_a_dish(screen, index)), None)
            if title is not None:
                typed_in_heading = pieces[at].traits & Trait.HEADING and pieces[at].traits & Trait.SAME_NODE
                if (
                    not is_about_the_order(screen.words, pieces[title].key)
                    and not typed_in_heading
                    and not _in_banner(element)
                ):
                    cards[element] = None
                break
    found = sorted(cards, key=lambda card: screen.spans[card])
    starts = [screen.spans[card][0] for card in found]
    return [card for card in found if count(starts, *screen.spans[card]) == 1]


def _names_a_dish(screen: Screen, at: int) -> bool:
    return could_be_title(screen, at) and not screen.words[r"\W*<portion>\W*$"].match(screen.pieces[at].key)


def _in_banner(element: Element | None) -> bool:
    while element is not None and element.tag not in ("li", "article", "main", "section"):
        if element.tag == "header":
            return True
        element = element.parent
    return False


def read_menu(screen: Screen, cards: list[Element], url: str | None) -> Menu | None:
    spans = [screen.spans[card] for card in cards]
    starts = [start for start, _ in spans]
    headings = [
        span
        for span in map(screen.spans.__getitem__, screen.marked(Trait.HEADING))
        if not _inside(spans, starts, span[0]) and screen.pieces[span[0]].element.tag != "h1"
    ]
    heading_starts = [start for start, _ in headings]
    sections = [None, *(text_of(screen, list(range(*span))) for span in headings)]
    items: dict[str, MenuItem] = {}
    currency = _currency(screen, (spans[0][0], spans[-1][1]))
    for card, span in zip(cards, spans, strict=True):
        item = _item(screen, span, currency, _link(card, url), sections[bisect_left(heading_starts, span[0])])
        if item is None:
            continue
        first = items.setdefault(item.id, item)
        if (
            first is not item
            and first.section
            and screen.words[r"\W*<highlights>\W*$"].match(fold(first.section))
        ):
            items[item.id] = item
    terms = shop_terms(screen, starts[0])
    delivery, minimum = (mills and currency.cents(mills) for mills in (terms.delivery, terms.minimum))
    known = currency.code != NO_CURRENCY or all(item.price_cents is None for item in items.values())
    menu = Menu(tuple(items.values()), delivery, minimum, currency.code, terms.minutes, terms.closed)
    return menu if items and known else None


def _currency(screen: Screen, span: Span) -> Currency:
    """That of the first price, or of the page's first where these show none."""
    return currency_of(screen, screen.units_of((*screen.amounts_in(*span)[:8], *screen.amounts[:8]))[:1])


def _inside(spans: list[Span], starts: list[int], at: int) -> bool:
    place = bisect_left(starts, at + 1)
    return place > 0 and at < spans[place - 1][1]


def _link(card: Element, url: str | None) -> str | None:
    href = card.attrs.get("href")
    if not href:
        near = [card.parent or card, *(child for child in card.children if isinstance(child, Element))]
        href = next(filter(None, (element.attrs.get("href") for element in near)), None)
    if href is None or href.startswith(("https://", "http://")):
        return href
    try:
        link = _joined(url or _home_of(href), href)
    except ValueError:
        return None
    return link if link.startswith(("https://", "http://", "?", "/")) else None


def _home_of(href: str) -> str:
    homes = (site.host for site in sites.known_sites() if site.shop_path and site.shop_path.match(href))
    return next((f"https://www.{host}" for host in homes), "")


@lru_cache(maxsize=4096)  # A page is read again at each change, and its links are the same each time.
def _joined(base: str, href: str) -> str:
    return urljoin(base, href)


def _item(
    screen: Screen, span: Span, currency: Currency, link: str | None, section: str | None
) -> MenuItem | None:
    start, end = span
    pieces = screen.pieces[start:end]
    title = _text_with(pieces, Trait.TITLE) or _text_with(pieces, Trait.HEADING, first_only=True)
    details = _text_with(pieces, Trait.DETAILS)
    if not any(piece.traits & Trait.TITLE for piece in pieces):
        texts = [at for at in range(start, end) if could_be_title(screen, at)]
        if not title and texts:
            title = text_of(screen, whole_title(screen, texts[0], end))
        plain = (screen.pieces[at] for at in texts)
        details = details or next(
            (p.text for p in plain if p.text not in title and not p.traits & Trait.BUTTON), ""
        )
    if not title:
        return None
    *values, from_price = _prices(screen, start, end)
    price, original = (mills and currency.cents(mills) for mills in values)
    found = sites.dish_in(link or "")
    short = [
        piece for piece in pieces if len(piece.text) < 22 and not (piece.amount or piece.traits & Trait.TITLE)
    ]
    return MenuItem(
        id=found["id"] if found else f"{fold(title)}:{price}",
        title=title,
        details=details or None,
        section=section,
        price_cents=price,
        original_price_cents=original,
        from_price=bool(from_price),
        sold_out=bool(pieces[0].traits & Trait.SOLD_OUT)
        or any(screen.words[r"\W*<sold_out>\W*$"].match(piece.key) for piece in short),
        url=link if link and link.startswith("http") else None,
        size_text=_text_with(pieces, Trait.SIZE)[:40].strip("()") or None,
    )


def _text_with(pieces: Sequence[Piece], trait: int, *, first_only: bool = False) -> str:
    marked = [piece for piece in pieces if piece.traits & trait]
    if marked and (first_only or trait == Trait.TITLE):
        parent = marked[0].element
        marked = [piece for piece in marked if parent in (piece.element, piece.element.parent)]
    return " ".join([piece.text for piece in marked if piece.text])[:500]


def _prices(screen: Screen, start: int, end: int) -> tuple[int | None, int | None, bool]:
    """The current price, the former one, and whether the current one is only a starting price."""
    pieces = screen.pieces
    shown = [
        (at, amount.mills)
        for at in screen.amounts_in(start, end)
        if (amount := pieces[at].amount)
        and amount.unit
        and not amount.sign
        and not pieces[at].traits & _NOT_THE_PRICE
    ]
    shown = [entry for entry in shown if pieces[entry[0]].traits & Trait.DISH_PRICE] or shown
    live = [entry for entry in shown if not pieces[entry[0]].traits & Trait.STRUCK]
    if len(live) > 1:
        live = [entry for entry in live if not pieces[entry[0]].traits & Trait.FORMER] or live
        live = [entry for entry in live if not is_aside(screen, entry[0])] or live
        live = [entry for entry in live if not pieces[entry[0]].traits & Trait.BUTTON] or live
        live = [entry for entry in live if not _is_in_sentence(screen, entry[0])] or live
    if not live:
        return None, None, False
    # Further prices that nothing strikes are of a larger portion, or of many units.
    at, cents = live[0]
    near = [(index, other) for index, other in shown if other > cents and abs(index - at) <= 4]
    former = [other for index, other in near if pieces[index].traits & _FORMER or index < at]
    before = pieces[max(start, shown[0][0] - 1, at - 3) : at]
    from_price = any(
        len(piece.text) < 40 and screen.words[r"<from_price>\W*$"].search(piece.key) for piece in before
    )
    return cents, former[0] if former else None, from_price or any(entry in live for entry in near)


def _is_in_sentence(screen: Screen, at: int) -> bool:
    piece = screen.pieces[at]
    return bool(piece.traits & Trait.SAME_NODE) and could_be_title(screen, at - 1)


def dish_dialog(screen: Screen, add_buttons: list[int], summary_at: int | None) -> Element | None:
    """The site's dish container, or an open dialog with a price and one "Adicionar" button."""
    for element in screen.marked(Trait.DISH):
        return element
    for dialog in reversed(screen.marked(Trait.DIALOG)):
        start, end = screen.spans[dialog]
        holds_summary = summary_at is not None and start <= summary_at < end
        first = next((screen.pieces[at] for at in range(start, end) if could_be_title(screen, at)), None)
        if holds_summary or first is None or role_of(screen.words, first.key) is not None:
            continue
        if count(add_buttons, start, end) and count(screen.amounts, start, end):
            return dialog
    return None


def read_dish(screen: Screen, dialog: Element, url: str | None, menu: Menu | None) -> MenuItem | None:
    """The open dish, under its id in the menu where the URL or its title tells which item it is."""
    dish = _item(screen, screen.spans[dialog], _currency(screen, screen.spans[dialog]), url, None)
    if dish is None:
        return None
    items = menu.items if menu else ()
    same_title = [item for item in items if fold(item.title) == fold(dish.title)]
    known = next((item for item in items if item.id == dish.id), None)
    known = known or next((item for item in same_title if item.price_cents == dish.price_cents), None)
    if known is None:
        return dish if sites.dish_in(url or "") else replace(dish, url=None)
    return replace(dish, id=known.id, section=known.section, url=known.url)
