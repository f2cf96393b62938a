"""Which elements are a menu's cards, and which is the dish that is open."""

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.titles import could_be_title, first_title, is_about_the_order
from upay3food_domain.reading.rows.roles import role_of
from upay3food_domain.reading.text.elements import ancestry, count
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

NOT_THE_MENU = Trait.DIALOG | Trait.BAG | Trait.DISH | Trait.DECOY | Trait.NAVIGATION
_SECTIONS = ("header", "li", "article", "main", "section")
_MOST_PIECES_OF_A_CARD = 30
# "Grande" and "Preço por kg" say what a price is for.
_NO_DISH = r"\W*(?:<portion>|(?:<column> )?(?:<per> )?<kilogram|litre>)\W*$"


def marked_cards(screen: Screen) -> list[Element]:
    """The site's own cards, or else the links to a dish."""
    links = (link for link, href in screen.links() if link in screen.spans and sites.dish_in(href))
    cards = screen.marked(Trait.CARD) or links
    return [card for card in cards if not screen.pieces[screen.spans[card][0]].traits & NOT_THE_MENU]


def plain_cards(screen: Screen) -> list[Element]:
    """Where nothing marks a card: each smallest element with a title and a price."""
    apart = [at for at in screen.amounts if not is_in_sentence(screen, at)]
    prices = apart if len(apart) * 2 > len(screen.amounts) else screen.amounts
    found = sorted({card for at in prices if (card := _card_of(screen, at))}, key=screen.spans.__getitem__)
    starts = [screen.spans[card][0] for card in found]
    return [card for card in found if count(starts, *screen.spans[card]) == 1]


def _card_of(screen: Screen, at: int) -> Element | None:
    price, is_a_portion = screen.pieces[at], screen.words[_NO_DISH].match
    typed_in_heading = price.traits & Trait.HEADING and price.traits & Trait.SAME_NODE
    if (
        not (price.charged_amount and price.charged_amount.unit)
        or price.traits & NOT_THE_MENU
        or typed_in_heading
    ):
        return None
    for element, (start, end) in screen.outward(price.element):
        if end - start > _MOST_PIECES_OF_A_CARD:
            break
        dishes = (index for index in range(start, at) if not is_a_portion(screen.pieces[index].key))
        if (title := first_title(screen, dishes)) is not None:
            section = next((one.tag for one in ancestry(element) if one.tag in _SECTIONS), "")
            apart = section == "header" or is_about_the_order(screen.words, screen.pieces[title].key)
            return None if apart else element
    return None


def is_in_sentence(screen: Screen, at: int) -> bool:
    return bool(screen.pieces[at].traits & Trait.SAME_NODE) and could_be_title(screen, at - 1)


def dish_dialog(screen: Screen, add_buttons: list[int], summary_at: int) -> Element | None:
    """The site's dish container, or an open dialog with a title, a price and "Adicionar", and no summary."""
    for dish in screen.marked(Trait.DISH):
        return dish
    for dialog in reversed(screen.marked(Trait.DIALOG)):
        span = screen.spans[dialog]
        if count(add_buttons, *span) and count(screen.amounts, *span) and summary_at not in range(*span):
            title = first_title(screen, range(*span))
            if title is not None and role_of(screen.words, screen.pieces[title].key) is None:
                return dialog
    return None
