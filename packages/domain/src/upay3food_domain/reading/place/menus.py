"""A shop's menu, each item once, and the dish that is open."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from urllib.parse import urljoin

from upay3food_domain.folding import fold
from upay3food_domain.reading.amounts.currency import NO_CURRENCY, Currency, currency_of
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.page_reading import Menu, MenuItem
from upay3food_domain.reading.place.cards import is_in_sentence
from upay3food_domain.reading.place.rates import rate_of
from upay3food_domain.reading.place.shop_terms import with_terms
from upay3food_domain.reading.rows.asides import is_a_minimum, is_aside, mills_at, preferred, said_before
from upay3food_domain.reading.rows.items.titles import could_be_title, text_of, whole_title
from upay3food_domain.reading.text.elements import Span
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

_NOT_THE_PRICE = Trait.TITLE | Trait.DETAILS | Trait.COMPLEMENT | Trait.OPTION


def read_menu(screen: Screen, cards: list[Element], url: str | None) -> Menu | None:
    spans = [screen.spans[card] for card in cards]
    in_cards = {at for span in spans for at in range(*span)}
    headings = [screen.spans[one] for one in screen.marked(Trait.HEADING) if one.tag != "h1"]
    headings = [span for span in headings if span[0] not in in_cards]
    sections = [None, *(text_of(screen, range(*span)) for span in headings)]
    highlights = {one for one in sections if one and screen.words[r"\W*<highlights>\W*$"].match(fold(one))}
    items: dict[str, MenuItem] = {}
    currency = _currency(screen, (spans[0][0], spans[-1][1]))
    for card, span in zip(cards, spans, strict=True):
        item = _item(screen, span, currency, _link(card, url), sections[bisect_left(headings, span[:1])])
        if item and (item.id not in items or items[item.id].section in highlights):
            items[item.id] = item
    known = currency.code != NO_CURRENCY or all(item.price_cents is None for item in items.values())
    menu = Menu(tuple(items.values()), currency=currency.code)
    return with_terms(menu, screen, spans[0][0], currency) if items and known else None


def read_dish(screen: Screen, dialog: Element | None, url: str | None, menu: Menu | None) -> MenuItem | None:
    """The open dish, under its id in the menu where the URL or its title tells which item it is."""
    items, in_url = menu.items if menu else (), sites.dish_in(url or "")
    known = [item for item in items if in_url and item.id == in_url["id"]]
    if dialog is None:
        return known[0] if known else None
    dish = _item(screen, screen.spans[dialog], _currency(screen, screen.spans[dialog]), url or "", None)
    if dish is None:
        return None
    same_price = (item for item in items if item.price_cents == dish.price_cents)
    known += [item for item in same_price if fold(item.title) == fold(dish.title)]
    if not known:
        return dish if in_url else replace(dish, url=None)
    return replace(dish, id=known[0].id, section=known[0].section, url=known[0].url)


def _currency(screen: Screen, span: Span) -> Currency:
    """That of the first price, or of the page's first where these show none."""
    return currency_of(screen, screen.units_of((*screen.amounts_in(*span)[:8], *screen.amounts[:8]))[:1])


def _link(card: Element, url: str | None) -> str:
    """The address of the card, of its parent or of a child."""
    for near in (card, card.parent, *card.children):
        if isinstance(near, Element) and (href := near.attrs.get("href")):
            return _absolute(href, url)
    return ""


@lru_cache(maxsize=4096)  # A page is read again at each change, and its links are the same each time.
def _absolute(href: str, url: str | None) -> str:
    """In a file with no address, a marketplace's own paths still tell the host."""
    homes = (site.host for site in sites.known_sites() if site.shop_path and site.shop_path.match(href))
    base = url or next((f"https://www.{host}" for host in homes), "")
    try:
        return href if href.startswith(("https://", "http://")) else urljoin(base, href)
    except ValueError:
        return ""


def _item(screen: Screen, span: Span, currency: Currency, link: str, section: str | None) -> MenuItem | None:
    pieces = screen.pieces[slice(*span)]

    def marked(trait: int) -> str:
        return " ".join([piece.text for piece in pieces if piece.traits & trait and piece.text])[:500]

    title, details = marked(Trait.TITLE), marked(Trait.DETAILS)
    if not title:
        texts = [at for at in range(*span) if could_be_title(screen, at)]
        if not texts:
            return None
        first = preferred(texts, lambda at: screen.pieces[at].traits & Trait.HEADING)[0]
        title = text_of(screen, whole_title(screen, first, span[1]))
        others = (screen.pieces[at].text for at in texts if not screen.pieces[at].traits & Trait.BUTTON)
        details = details or next((text for text in others if text not in title), "")
    *values, from_price, rate = _prices(screen, *span)
    price, original = (mills and currency.cents(mills) for mills in values)
    found, gone = sites.dish_in(link), screen.words[r"\W*<sold_out>\W*$"].match
    short = (piece.key for piece in pieces if len(piece.key) < 22 and not piece.amount)
    return MenuItem(
        id=found["id"] if found else f"{fold(title)}:{price}",
        title=title,
        details=details or None,
        section=section,
        price_cents=price,
        original_price_cents=original,
        from_price=bool(from_price),
        sold_out=bool(pieces[0].traits & Trait.SOLD_OUT) or any(map(gone, short)),
        url=link if link.startswith(("https://", "http://")) else None,
        size_text=marked(Trait.SIZE)[:40].strip("()") or None,
        rate=rate,
    )


def _prices(screen: Screen, start: int, end: int) -> tuple[int | None, int | None, bool, str | None]:
    """The current price, the former one, whether the current one is only a starting price, and its rate."""
    pieces = screen.pieces
    priced = (at for at in screen.amounts_in(start, end) if not pieces[at].traits & _NOT_THE_PRICE)
    shown = [at for at in priced if (amount := pieces[at].amount) and amount.unit and not amount.sign]
    shown = preferred(shown, lambda at: pieces[at].traits & Trait.DISH_PRICE)
    live = preferred(
        [at for at in shown if not pieces[at].traits & Trait.STRUCK],
        lambda at: not (pieces[at].traits & (Trait.FORMER | Trait.BUTTON) or is_aside(screen, at)),
        lambda at: (
            not (pieces[at].traits & Trait.FORMER or said_before(screen, at, r"<before_aside>[ .:]*$"))
            or is_a_minimum(screen, at)
        ),
        lambda at: not rate_of(screen, at, start, end),
        lambda at: not is_in_sentence(screen, at),
    )
    if not live:
        return None, None, False, None
    # Further prices that nothing strikes are of a larger portion, or of many units.
    own, mills = live[0], mills_at(screen, live[0])
    dearer = [at for at in shown if mills_at(screen, at) > mills and abs(at - own) <= 4]
    former = [at for at in dearer if at < own or pieces[at].traits & (Trait.STRUCK | Trait.FORMER)]
    before = (piece.key for piece in pieces[max(start, shown[0] - 1, own - 3) : own] if len(piece.key) < 40)
    said = any(map(screen.words[r"<from_price>\W*$"].search, before))
    rate = rate_of(screen, own, start, end)
    # The price of a kilogram beside that of a tray is no former price.
    former = [at for at in former if rate_of(screen, at, start, end) in (None, rate)]
    return (
        mills,
        mills_at(screen, former[0]) if former else None,
        said or any(at in live for at in dearer),
        rate,
    )
