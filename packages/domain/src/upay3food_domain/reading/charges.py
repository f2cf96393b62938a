"""Which rows count toward the total: those between the subtotal and it, and their fellows."""

from upay3food_domain.reading import labels
from upay3food_domain.reading.entries import Entry, entry_of, is_pending
from upay3food_domain.reading.labels import CHARGES, SUMS, Role, role_of, stands_for_amount
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.pieces import hinted_within, shape
from upay3food_domain.reading.quantities import LINE_ACTION, states_quantity
from upay3food_domain.reading.rows import Row, Rows, is_words
from upay3food_domain.reading.summaries import Summary, values_of
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import phrase

_ON_TERMS = phrase("after_terms")
_FEE = phrase("fee")
_MINIMUM = phrase("minimum")
_PIECES_NEARBY = 8


def entries_of(rows: Rows, summary: Summary, total: Row | None) -> list[Entry]:
    screen, subtotal = summary.subtotal.screen, summary.subtotal
    closed = total is not None and total.start > subtotal.start
    end = total.start if total is not None and closed else screen.spans[summary.element][1]
    inside: list[Entry] = []
    outside: list[Entry] = []
    all_rows = rows.within(*screen.spans[summary.element])
    for previous, row in zip([None, *all_rows], all_rows, strict=False):
        if row.role in SUMS or row.role is Role.NOTICE:
            continue
        among = subtotal.start < row.start < end and (closed or row.role or _is_fellow(row, subtotal))
        charge = row.role in CHARGES or (row.start > subtotal.start and _is_own_fee(row))
        beside = charge and any(_is_fellow(row, other) for other in (subtotal, total) if other)
        entry = entry_of(row) if (among or beside) and not _is_item(row, summary) else None
        if entry is not None and among:
            inside.append(entry)
        elif entry is not None and _counts_from_outside(entry, previous, subtotal):
            outside.append(entry)
    # A row above the subtotal or below the total counts only when the summary has no such row of its own.
    present = {entry.field for entry in inside}
    entries = _each_once(inside + [entry for entry in outside if entry.field not in present])
    if all(entry.field != "delivery_fee" for entry in entries):
        entries += _delivery_pending_nearby(summary, {at for entry in entries for at in entry.row.indexes})
    return entries


def _is_own_fee(row: Row) -> bool:
    """A label of the shop's own that is called a fee, or whose amount has a plus sign."""
    added = any(piece.amount and piece.amount.sign == "+" for piece in row.pieces)
    return row.priced and (added or any(_FEE.search(piece.key) for piece in row.label_pieces[:1]))


def _counts_from_outside(entry: Entry, previous: Row | None, subtotal: Row) -> bool:
    row = entry.row
    if entry.bare and not is_pending(row):
        return False
    if row.start > subtotal.start:  # Below the total, "Desconto no Pix" is an offer.
        return not (entry.field == "discount" and _ON_TERMS.search(row.label_pieces[0].key))
    if entry.field == "discount" and previous is not None and previous.role is None:
        # A former price, its discount, then the subtotal: the saving is already in the price.
        return [sum(values_of(previous)) - sum(entry.values)] != values_of(subtotal)
    return row.role is not Role.EXTRA  # "Embalagem" above the subtotal is an item.


def _each_once(entries: list[Entry]) -> list[Entry]:
    """A fee's heading, its chosen option and its echo for screen readers all restate its row."""
    shown = {entry.field for entry in entries if entry.prices} - {"other_fees"}
    known = {entry.field for entry in entries if entry.values} - {"other_fees"}
    fees = {entry.values for entry in entries if entry.field == "delivery_fee" and not _is_option(entry)}
    kept: dict[object, Entry] = {}
    for previous, entry in zip([None, *entries], entries, strict=False):
        if previous is not None and _is_echo(previous, entry):
            continue
        if entry.bare and entry.field in (shown if is_pending(entry.row) else known):
            continue
        if _is_option(entry) and entry.field != "discount" and entry.values in fees:
            continue
        is_fee = entry.field in ("delivery_fee", "service_fee")
        kept.setdefault((entry.row.label, entry.values) if is_fee else entry.row, entry)
    return list(kept.values())


def _is_echo(first: Entry, second: Entry) -> bool:
    """One row written twice, for screen readers and for the eye. Two like rows are built alike."""
    one, other = first.row, second.row
    if not first.values or (one.label, first.values, one.end) != (other.label, second.values, other.start):
        return False
    alone = one.screen.spans[one.screen.around(one.start, other.end)] == (one.start, other.end)
    return alone and shape(one.element) != shape(other.element)


def _is_option(entry: Entry) -> bool:
    return any(piece.traits & Trait.CHOSEN for piece in entry.prices)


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


def _delivery_pending_nearby(summary: Summary, counted: set[int]) -> list[Entry]:
    """A "Frete calculado no checkout" just outside the summary says that its sum is not final."""
    screen = summary.subtotal.screen
    last = summary.totals[-1].end if summary.totals else summary.subtotal.end
    start, end = (
        max(0, summary.subtotal.start - _PIECES_NEARBY),
        min(len(screen.pieces), last + _PIECES_NEARBY),
    )
    for at in range(start, end):
        key = screen.pieces[at].key
        if at in counted or not labels.mentions_delivery(key):
            continue
        indexes = list(range(at, min(at + 3, end)))
        split = " ".join(screen.pieces[index].key for index in indexes)
        answered = role_of(key) is Role.DELIVERY and any(
            stands_for_amount(screen.pieces[i].key) for i in indexes[1:2]
        )
        sentence = screen.pieces[max(0, at - 2) : at + 1]
        apart = labels.DELIVERY_APART.search(key) and not any(_MINIMUM.search(part.key) for part in sentence)
        if (
            answered
            or apart
            or labels.PENDING.search(key)
            or (len(key) < 12 and labels.PENDING.search(split))
        ):
            return [
                Entry("delivery_fee", Row(screen, summary.element, indexes[:2] if answered else [at]), ())
            ]
    return []
