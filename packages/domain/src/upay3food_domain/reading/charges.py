"""The rows between the subtotal and the total: delivery, service, discounts and the shop's own charges."""

import re
from dataclasses import dataclass

from upay3food_domain.reading import labels
from upay3food_domain.reading.labels import CHARGES, SUMS, Role, role_of, stands_for_amount
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.payable import neighbours, prices_among
from upay3food_domain.reading.pieces import Piece, hinted_within, shape
from upay3food_domain.reading.quantities import LINE_ACTION, states_quantity
from upay3food_domain.reading.rows import Row, Rows, is_words
from upay3food_domain.reading.summaries import Summary
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import phrase

_FREE = phrase("free")
_PICKUP = phrase("pickup")
_PICKER = phrase("picker")
_SAVINGS = phrase("savings")
_DISCOUNT = phrase("discount", "coupon")
_SENTENCE_GOES_ON = re.compile(r"[a-z]{2}")
_LONGEST_LABEL_IN_WORDS = 9
_PIECES_NEARBY = 8
_FIELDS = {Role.DELIVERY: "delivery_fee", Role.SERVICE: "service_fee"}


@dataclass(frozen=True, slots=True)
class Entry:
    """A row that counts toward `field`. With no `values` it is present but has no amount yet.

    A `bare` label, which may be only a heading, is forgiven when another row gives the field an amount.
    """

    field: str
    row: Row
    values: tuple[int, ...]
    prices: tuple[Piece, ...] = ()
    bare: bool = False


def entries_of(rows: Rows, summary: Summary, total: Row | None) -> list[Entry]:
    screen, subtotal = summary.subtotal.screen, summary.subtotal
    closed = total is not None and total.start > subtotal.start
    end = total.start if total is not None and closed else screen.spans[summary.element][1]
    inside: list[Entry] = []
    outside: list[Entry] = []
    for row in rows.within(*screen.spans[summary.element]):
        if row.role in SUMS or row.role is Role.NOTICE:
            continue
        if subtotal.start < row.start < end and (closed or row.role or _is_fellow(row, subtotal)):
            if not _is_item(row, summary) and (entry := _entry(row)):
                inside.append(entry)
        elif row.role is Role.EXTRA and row.start < subtotal.start:
            continue  # "Embalagem" above the subtotal is an item.
        elif row.role in CHARGES and (_is_fellow(row, subtotal) or (total and _is_fellow(row, total))):
            if not _is_item(row, summary) and (entry := _entry(row)) and not entry.bare:
                outside.append(entry)
    # A row above the subtotal or below the total counts only when the summary has no such row of its own.
    present = {entry.field for entry in inside}
    entries = inside + [entry for entry in outside if entry.field not in present]
    priced = {entry.field for entry in entries if entry.values} - {"other_fees"}
    entries = [entry for entry in entries if not (entry.bare and entry.field in priced)]
    if all(entry.field != "delivery_fee" for entry in entries):
        entries += _delivery_pending_nearby(summary)
    return entries


def _entry(row: Row) -> Entry | None:
    prices = prices_among(row.screen, row.indexes)
    if len(prices) > 1 and all(piece.traits & Trait.BUTTON for piece in prices):
        prices = []  # A tip's choices.
    negative = [piece for piece in prices if piece.amount and piece.amount.sign == "-"]
    words = " ".join(
        piece.key for piece in row.pieces[:20] if not piece.amount and not piece.traits & Trait.UNCHOSEN
    )
    if row.role in (Role.DISCOUNT, Role.COUPON):
        return _discount(row, negative or prices, words, signed=bool(negative))
    if negative and len(negative) == len(prices) and row.label_pieces:
        return _priced("discount", row, negative)
    if row.role in (Role.DELIVERY, Role.SERVICE):
        return _fee(row, prices, words)
    if labels.INCLUDED.search(words) or _SAVINGS.match(words):
        return None
    if not prices:
        return _unpriced_charge(row, words)
    if row.role is None and _is_prose(row):
        return None
    if row.role is None and _DISCOUNT.search(words):
        return _discount(row, prices, words, signed=False)
    is_delivery = (
        row.role is None and labels.mentions_delivery(words) and not labels.NOT_DELIVERY.search(words)
    )
    return _priced("delivery_fee" if is_delivery else "other_fees", row, prices)


def _priced(field: str, row: Row, prices: list[Piece]) -> Entry:
    values = dict.fromkeys(piece.amount.cents for piece in prices if piece.amount)
    return Entry(field, row, tuple(values), tuple(prices))


def _fee(row: Row, prices: list[Piece], words: str) -> Entry | None:
    assert row.role is not None
    field = _FIELDS[row.role]
    if prices:
        return _priced(field, row, prices)
    # "Calcular" on a link beside a fee that is already free only offers to do it again.
    pending = _is_pending(row)
    if not pending and not labels.NOTICE.search(words):
        if _FREE.search(words) or _PICKUP.search(words) or labels.INCLUDED.search(words):
            return Entry(field, row, (0,))
        if labels.NOT_DELIVERY.search(row.label_pieces[0].key):
            return None
    return Entry(field, row, (), bare=not pending or _is_only_a_link(row))


def _discount(row: Row, prices: list[Piece], words: str, *, signed: bool) -> Entry | None:
    pressable = all(piece.traits & (Trait.ACTION | Trait.OPTION) for piece in row.label_pieces)
    offers = pressable or _PICKER.search(words) is not None
    if prices:
        is_offer = offers and not signed and (row.role is not Role.DISCOUNT or _is_prose(row) or pressable)
        return None if is_offer else _priced("discount", row, prices)
    if offers or any(piece.amount for piece in row.pieces):
        return None
    if labels.PENDING.search(words) or (row.role is Role.DISCOUNT and len(row.label_pieces) == 1):
        return Entry("discount", row, (), bare=not _is_pending(row))
    return None


def _unpriced_charge(row: Row, words: str) -> Entry | None:
    if any(piece.traits & (Trait.ACTION | Trait.OPTION) for piece in row.label_pieces):
        return None
    if _FREE.search(words) and row.role is not None:
        return None
    if row.role is None and labels.PENDING.search(words) and labels.mentions_delivery(words):
        return Entry("delivery_fee", row, (), bare=True)
    answered = len(row.pieces) > 1 and any(stands_for_amount(piece.key) for piece in row.pieces[1:])
    if row.role is None:
        is_label = len(row.label_pieces) == 1 and len(row.label.split()) <= 4 and len(row.pieces) <= 3
        unknown = answered and is_label and not any(piece.traits & Trait.ACTION for piece in row.pieces)
    else:
        unknown = _is_pending(row) or (row.role is Role.TAX and len(row.label.split()) <= 4)
    return Entry("other_fees", row, ()) if unknown else None


def _is_pending(row: Row) -> bool:
    shown = [piece for piece in row.pieces if not piece.traits & Trait.UNCHOSEN]
    if any(_FREE.search(piece.key) for piece in shown):
        shown = [piece for piece in shown if not piece.traits & Trait.ACTION and len(piece.key) > 1]
    return any(labels.PENDING.search(piece.key) or labels.DASHES.match(piece.key) for piece in shown)


def _is_only_a_link(row: Row) -> bool:
    return all(piece.traits & Trait.ACTION for piece in row.label_pieces)


def _is_prose(row: Row) -> bool:
    """An amount inside a sentence, or with no label at all."""
    if not row.label_pieces or len(row.label_pieces[0].key.split()) > _LONGEST_LABEL_IN_WORDS:
        return True
    at = next(at for at in row.indexes if row.screen.pieces[at].live_amount)
    goes_on = at + 1 < row.end and _SENTENCE_GOES_ON.match(neighbours(row.screen, at)[1])
    after = [piece for piece in row.screen.pieces[at + 1 : row.end] if is_words(piece)]
    in_text = (
        bool(after) and not after[0].traits & Trait.ACTION and after[0].element is row.label_pieces[0].element
    )
    return bool(goes_on) and in_text


def _is_fellow(row: Row, other: Row) -> bool:
    """Rows of one list: children of the same element, or built alike and close together."""
    if _list_of(row) is _list_of(other):
        return True
    near = max(row.start - other.end, other.start - row.end) <= _PIECES_NEARBY
    return near and shape(row.element) == shape(other.element) and shape(row.element) != ("div", "")


def _list_of(row: Row) -> Element | None:
    for element, span in row.screen.outward(row.element):
        if span[0] < row.start or span[1] > row.end:
            return element
    return None


def _is_item(row: Row, summary: Summary) -> bool:
    """Items may stand among the rows. They show a quantity, or are marked up as products."""
    screen = row.screen
    if row.role in (Role.DELIVERY, Role.SERVICE, Role.DISCOUNT, Role.COUPON, Role.TAX):
        return False
    pieces = row.pieces
    for _, (start, end) in screen.outward(row.element):
        around = screen.pieces[start : min(end, start + 40)]
        if end - start > 40 or any(
            role_of(piece.key) in (*SUMS, *CHARGES) for piece in around if is_words(piece)
        ):
            break
        pieces = around
        if len(screen.amounts_in(start, end)) > 2:
            break
    if any(states_quantity(piece) for piece in pieces):
        return True
    removable = row.role is None and any(LINE_ACTION.match(piece.key) for piece in pieces)
    signed = any(piece.amount and piece.amount.sign for piece in row.pieces)
    marked = hinted_within(row.element, summary.element, "product")
    return (removable and not signed) or (
        marked and not hinted_within(summary.subtotal.element, summary.element, "product")
    )


def _delivery_pending_nearby(summary: Summary) -> list[Entry]:
    """ "Frete calculado no checkout", just outside the summary, says that its sum is not final."""
    screen = summary.subtotal.screen
    last = summary.totals[-1].end if summary.totals else summary.subtotal.end
    start, end = (
        max(0, summary.subtotal.start - _PIECES_NEARBY),
        min(len(screen.pieces), last + _PIECES_NEARBY),
    )
    for at in range(start, end):
        key = screen.pieces[at].key
        if not labels.mentions_delivery(key):
            continue
        indexes = list(range(at, min(at + 3, end)))
        split = " ".join(screen.pieces[index].key for index in indexes)
        answered = role_of(key) is Role.DELIVERY and any(
            stands_for_amount(screen.pieces[i].key) for i in indexes[1:2]
        )
        if answered or labels.PENDING.search(key) or (len(key) < 12 and labels.PENDING.search(split)):
            return [
                Entry("delivery_fee", Row(screen, summary.element, indexes[:2] if answered else [at]), ())
            ]
    return []
