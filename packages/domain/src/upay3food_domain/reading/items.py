"""The items of an order: each line's title, quantity and total."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from upay3food_domain.reading.complements import Line, is_line_element
from upay3food_domain.reading.item_lines import COMPLEMENT_TEXT, LineFinder
from upay3food_domain.reading.labels import TOTALS, Role, is_about_the_order, role_of
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.payable import is_on_terms, neighbours
from upay3food_domain.reading.pieces import hinted, hinted_within
from upay3food_domain.reading.quantities import LINE_ACTION, bare_quantity, split_title, stated_quantity
from upay3food_domain.reading.quote import ItemLine
from upay3food_domain.reading.screen import Screen, Span, count
from upay3food_domain.reading.titles import could_be_title, text_of, title_among, whole_title
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import any_of, whole

_EACH_AFTER = re.compile(rf"\(?{any_of('each')}\W*$|[x×] ?\d+$")
_EACH_BEFORE = re.compile(rf"(?<![a-z]){any_of('unit_price')}\W*$|@$")
_ADD = whole("add")


@dataclass(frozen=True, slots=True)
class Item:
    """`settled` is false where a lone price could be the line's total or one unit's."""

    line: Line
    title: str
    quantity: int
    cents: int
    settled: bool
    counted: bool
    marked: bool
    used: tuple[int, ...]

    def as_line(self, *, per_unit: bool) -> ItemLine:
        times = self.quantity if per_unit and not self.settled else 1
        return ItemLine(self.title, self.quantity, self.cents * times)


def item_lines(items: list[Item], subtotal_cents: int | None) -> tuple[ItemLine, ...]:
    """All prices as line totals, or all as unit prices: never a mixture that happens to fit."""
    as_units = tuple(item.as_line(per_unit=True) for item in items)
    if sum(line.line_total_cents for line in as_units) == subtotal_cents:
        return as_units
    return tuple(item.as_line(per_unit=False) for item in items)


def find_items(
    screen: Screen, summary: Element, finder: LineFinder, other_panels: list[Span], subtotal_cents: int | None
) -> list[Item]:
    """The lines nearest to the summary. Titled prices with no quantity give way to lines that have one."""
    uncounted: list[Item] = []
    uncounted_is_list = False
    in_dialog = screen.pieces[screen.spans[summary][0]].traits & Trait.DIALOG
    for panel, spans in _widening(screen, summary, other_panels):
        items = [item for line in finder.within(panel, spans) if (item := _read(screen, line, panel))]
        if in_dialog:  # Beneath a bag lies a menu, so a price there needs a quantity to be an item.
            items = [
                item for item in items if item.counted or screen.pieces[item.used[0]].traits & Trait.DIALOG
            ]
        if counted := [item for item in items if item.counted]:
            return _with_their_kin(counted, items)
        marked = [item for item in items if item.marked]
        nearest = _with_their_kin(marked, items) if marked else _nearest_list(screen, items, summary)
        is_list = (
            len(nearest) > 1 or bool(marked) or any(is_line_element(item.line.element) for item in nearest)
        )
        if nearest and (not uncounted or (is_list and not uncounted_is_list)):
            uncounted, uncounted_is_list = nearest, is_list
            if is_list and sum(item.cents for item in nearest) == subtotal_cents:
                break
    return uncounted


def _widening(screen: Screen, summary: Element, others: list[Span]) -> Iterator[tuple[Element, list[Span]]]:
    """What each wider element adds. A repeated summary's own panel comes last."""
    done: Span | None = None
    for element, (start, end) in screen.outward(summary):
        spans = [(start, done[0]), (done[1], end)] if done else [(start, end)]
        for first, last in others:
            spans = [
                part
                for a, b in spans
                for part in ((a, min(b, first)), (max(a, last), b))
                if part[0] < part[1]
            ]
        yield element, spans
        done = (start, end)
    for span in others:
        yield screen.around(*span), [span]


def _with_their_kin(sure: list[Item], items: list[Item]) -> list[Item]:
    """A line with no quantity is an item too when it is built like one that has."""
    builds = {build for item in sure for build in _builds(item.line.element)}
    return [item for item in items if not builds.isdisjoint(_builds(item.line.element))]


def _builds(element: Element) -> list[tuple[object, ...]]:
    within = element.parent.tag if element.parent else ""
    return [(within, element.tag, name) for name in element.attrs.get("class", "").split() or [""]]


def _nearest_list(screen: Screen, items: list[Item], summary: Element) -> list[Item]:
    priced = [item for item in items if item.cents]
    if not priced:
        return []
    start = screen.spans[summary][0]
    nearest = min(priced, key=lambda item: abs(item.line.start - start))
    return _with_their_kin([nearest], items)


def _read(screen: Screen, line: Line, panel: Element) -> Item | None:
    pieces = screen.pieces
    apart = {at for span in line.complements for at in range(*span)}
    indexes = [
        at
        for at in range(line.start, line.end)
        if at not in apart
        and not pieces[at].traits & (Trait.COMPLEMENT | Trait.DECOY)
        and not COMPLEMENT_TEXT.match(pieces[at].key)
        and (line.flat or not hinted_within(pieces[at].element, line.element, "complement"))
    ]
    title_at = title_among(screen, indexes, line.element)
    if title_at is None:
        return None
    title_pieces = whole_title(screen, title_at, line.end)
    title, in_title = split_title(text_of(screen, title_pieces))
    rest = [at for at in indexes if at not in title_pieces and not _counts_a_complement(screen, at, title_at)]
    stated = stated_quantity(screen, rest)
    if stated and not (in_title and title != text_of(screen, title_pieces)[: len(title)]):
        title = text_of(screen, title_pieces) if stated[0] != in_title else title
    found = stated or (None if in_title else bare_quantity(screen, rest, line.element, title_at, line.prices))
    quantity = found[0] if found else in_title or 1
    counted = bool(found or in_title)
    removable = any(LINE_ACTION.match(pieces[at].key) for at in indexes)
    if not removable and _is_on_offer(screen, line, panel, counted=bool(stated or in_title)):
        return None
    if not (counted or removable) and is_about_the_order(pieces[title_at].key):
        return None
    cents, settled = _price(screen, line.prices, quantity)
    marked = removable or hinted(line.element, "product")
    used = (*title_pieces, *line.prices, *(found[1:] if found else ()))
    return Item(line, title.strip() or title, quantity, cents, settled, counted, marked, used)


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
    if not could_be_title(pieces[at + 1]) or pieces[at + 1].traits & Trait.ACTION:
        return False
    start, end = screen.spans[screen.around(at, at + 2)]
    return start > title and (start == at or not count(screen.amounts, start, end))


def _is_on_offer(screen: Screen, line: Line, panel: Element, *, counted: bool) -> bool:
    """A card that links to a dish or offers "Adicionar" is for sale, and not in the bag."""
    if counted:
        return False
    element: Element | None = screen.pieces[line.prices[0]].element
    while element is not None and element is not panel:
        if sites.DISH_QUERY.search(element.attrs.get("href", "")):
            return True
        element = element.parent
    keys = [piece.key for piece in screen.pieces[line.start : line.end]]
    only_plus = "+" in keys and not any(key.isdigit() for key in keys)
    return any(map(_ADD.match, keys)) or (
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
        if role_of(before) in (Role.SUBTOTAL, *TOTALS):
            labelled.append(amount.cents)
        elif len(paid) > 1 and (
            _EACH_AFTER.match(after) or (at - 2 not in paid and _EACH_BEFORE.search(before))
        ):
            each.append(amount.cents)
        else:
            plain.append(amount.cents)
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
    together = not any(could_be_title(piece) for piece in screen.pieces[box[0] : box[1]])
    return (min(values) if together else plain[-1]), True
