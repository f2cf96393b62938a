"""One line's title, quantity and total."""

from dataclasses import dataclass

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.asides import is_on_terms, neighbours
from upay3food_domain.reading.rows.items.complements import Line
from upay3food_domain.reading.rows.items.lines import COMPLEMENT_TEXT
from upay3food_domain.reading.rows.items.quantities import (
    LINE_ACTION,
    bare_quantity,
    split_title,
    stated_quantity,
)
from upay3food_domain.reading.rows.items.titles import (
    could_be_title,
    is_about_the_order,
    text_of,
    title_among,
    whole_title,
)
from upay3food_domain.reading.rows.roles import TOTALS, Role, role_of
from upay3food_domain.reading.text.elements import count, hinted, hinted_within
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

_EACH_AFTER = r"\(?<each>\W*$|[x×] ?\d+$"
_EACH_BEFORE = r"<unit_price>\W*$|@$"


@dataclass(frozen=True, slots=True)
class Item:
    """`settled` is false where a lone price could be the line's total or one unit's."""

    line: Line
    title: str
    quantity: int
    mills: int
    former: int
    settled: bool
    counted: bool
    marked: bool
    used: tuple[int, ...]


def item_of(screen: Screen, line: Line, panel: Element) -> Item | None:
    pieces, words = screen.pieces, screen.words
    apart = {at for span in line.complements for at in range(*span)}
    indexes = [
        at
        for at in range(line.start, line.end)
        if at not in apart
        and not pieces[at].traits & (Trait.COMPLEMENT | Trait.DECOY)
        and not words[COMPLEMENT_TEXT].match(pieces[at].key)
        and (line.flat or not hinted_within(pieces[at].element, line.element, "complement"))
    ]
    title_at = title_among(screen, indexes, line.element)
    if title_at is None:
        return None
    title_pieces = whole_title(screen, title_at, line.end)
    title, in_title = split_title(words, text_of(screen, title_pieces))
    rest = [at for at in indexes if at not in title_pieces and not _counts_a_complement(screen, at, title_at)]
    stated = stated_quantity(screen, rest)
    if stated and not (in_title and title != text_of(screen, title_pieces)[: len(title)]):
        title = text_of(screen, title_pieces) if stated[0] != in_title else title
    found = stated or (None if in_title else bare_quantity(screen, rest, line.element, title_at, line.prices))
    quantity = found[0] if found else in_title or 1
    counted = bool(found or in_title)
    removable = any(words[LINE_ACTION].match(pieces[at].key) for at in indexes)
    if not removable and _is_on_offer(screen, line, panel, counted=bool(stated or in_title)):
        return None
    if not (counted or removable) and is_about_the_order(words, pieces[title_at].key):
        return None
    mills, settled = _price(screen, line.prices, quantity)
    beside = (
        pieces[at] for at in screen.amounts_in(line.prices[0] - 3, line.prices[-1] + 3) if at in indexes
    )
    former = max(piece.amount.mills if piece.amount else 0 for piece in [pieces[line.prices[0]], *beside])
    marked = removable or hinted(line.element, "product")
    used = (*title_pieces, *line.prices, *(found[1:] if found else ()))
    return Item(
        line, title.strip() or title, quantity, mills, max(former, mills), settled, counted, marked, used
    )


def _counts_a_complement(screen: Screen, at: int, title: int) -> bool:
    """In `<li><b>2x</b> Morango</li>` under a title, the number is the topping's."""
    pieces = screen.pieces
    if (
        at < title
        or at + 1 >= len(pieces)
        or not pieces[at].text[:1].isdigit()
        or pieces[at].traits & Trait.COUNTER
    ):
        return False
    if not could_be_title(screen, at + 1) or pieces[at + 1].traits & Trait.ACTION:
        return False
    start, end = screen.spans[screen.around(at, at + 2)]
    return start > title and (start == at or not count(screen.amounts, start, end))


def _is_on_offer(screen: Screen, line: Line, panel: Element, *, counted: bool) -> bool:
    """A card that links to a dish or offers "Adicionar" is for sale, and not in the bag."""
    if counted:
        return False
    element: Element | None = screen.pieces[line.prices[0]].element
    while element is not None and element is not panel:
        if sites.dish_in(element.attrs.get("href", "")):
            return True
        element = element.parent
    keys = [piece.key for piece in screen.pieces[line.start : line.end]]
    only_plus = "+" in keys and not any(key.isdigit() for key in keys)
    return any(map(screen.words[r"\W*<add>\W*$"].match, keys)) or (
        only_plus and screen.pieces[line.start + keys.index("+")].traits & Trait.BUTTON > 0
    )


def _price(screen: Screen, prices: list[int], quantity: int) -> tuple[int, bool]:
    """The line's price, and whether it is surely the line's total."""
    each: list[int] = []
    labelled: list[int] = []
    plain: list[int] = []
    paid = [at for at in prices if (amount := screen.pieces[at].amount) and not amount.free] or prices
    paid = [at for at in paid if not is_on_terms(screen, at)] or paid
    for at in paid:
        before, after = neighbours(screen, at)
        amount = screen.pieces[at].amount
        assert amount is not None
        if role_of(screen.words, before) in (Role.SUBTOTAL, *TOTALS):
            labelled.append(amount.mills)
        elif len(paid) > 1 and (
            screen.words[_EACH_AFTER].match(after)
            or (at - 2 not in paid and screen.words[_EACH_BEFORE].search(before))
        ):
            each.append(amount.mills)
        else:
            plain.append(amount.mills)
    if labelled:
        return labelled[-1], True
    if not plain:
        return each[-1] * quantity, True
    values = list(dict.fromkeys(plain))
    if len(values) == 1:
        return values[0], bool(each)
    if quantity > 1:
        multiples = [value for value in values if value % quantity == 0 and value // quantity in values]
        return (multiples[-1] if multiples else max(values)), True
    # A former price whose stroke is in a missing stylesheet shares its box with the current one.
    box = screen.spans[screen.around(paid[0], paid[-1] + 1)]
    together = not any(could_be_title(screen, at) for at in range(*box))
    return (min(values) if together else plain[-1]), True
