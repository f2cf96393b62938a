"""What one row of a summary means: a fee, a discount, a charge of the shop's own, or nothing."""

import re
from dataclasses import dataclass

from upay3food_domain.reading import labels
from upay3food_domain.reading.labels import Role, stands_for_amount
from upay3food_domain.reading.payable import is_a_minimum, neighbours, prices_among
from upay3food_domain.reading.pieces import Piece
from upay3food_domain.reading.rows import Row, is_words
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import phrase

_FREE = phrase("free")
_PICKUP = phrase("pickup")
_UNDECIDED = phrase("undecided")
_CARRIER = phrase("carrier")
_PICKER = phrase("picker")
_SAVINGS = phrase("savings")
_DISCOUNT = phrase("discount", "coupon")
_SENTENCE_GOES_ON = re.compile(r"[a-z] ?[a-z]")
_LONGEST_LABEL_IN_WORDS = 9
_FIELDS = {Role.DELIVERY: "delivery_fee", Role.SERVICE: "service_fee"}


@dataclass(frozen=True, slots=True)
class Entry:
    """A row that counts toward `field`. With no `values` it is present but has no amount yet.

    A `bare` one may be only a heading, a link or a sentence, and yields to a row that has the amount.
    """

    field: str
    row: Row
    values: tuple[int, ...]
    prices: tuple[Piece, ...] = ()
    bare: bool = False


def entry_of(row: Row) -> Entry | None:
    prices = prices_among(row.screen, row.indexes)
    if len(prices) > 1 and all(piece.traits & Trait.BUTTON for piece in prices):
        prices = []  # A tip's choices.
    negative = [piece for piece in prices if piece.amount and piece.amount.sign == "-"]
    words = " ".join(
        piece.key for piece in row.pieces[:20] if not piece.amount and not piece.traits & Trait.UNCHOSEN
    )
    if row.role in (Role.DISCOUNT, Role.COUPON):
        if not prices:  # A code such as "SAVE" does not make the amount after it a remark.
            negative = [piece for piece in row.pieces if (amount := piece.live_amount) and amount.sign == "-"]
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
    carried = labels.mentions_delivery(words) or _CARRIER.match(words)
    is_delivery = row.role is None and carried and not labels.NOT_DELIVERY.search(words)
    return _priced("delivery_fee" if is_delivery else "other_fees", row, prices)


def _priced(field: str, row: Row, prices: list[Piece]) -> Entry:
    values = dict.fromkeys(piece.amount.cents for piece in prices if piece.amount)
    return Entry(field, row, tuple(values), tuple(prices))


def _fee(row: Row, prices: list[Piece], words: str) -> Entry | None:
    assert row.role is not None
    field = _FIELDS[row.role]
    if prices:
        return Entry(field, row, ()) if _is_provisional(row, prices, words) else _priced(field, row, prices)
    pending = is_pending(row)
    if not pending and not labels.NOTICE.search(words):
        picked_up = _PICKUP.search(words) and not _UNDECIDED.search(words)
        if _FREE.search(words) or picked_up or labels.INCLUDED.search(words):
            return Entry(field, row, (0,))
        if labels.NOT_DELIVERY.search(row.label_pieces[0].key):
            return None
    return Entry(field, row, (), bare=not pending or _is_link_or_sentence(row))


def _is_provisional(row: Row, prices: list[Piece], words: str) -> bool:
    """A fee "a partir de" some amount, or a zero that stands in for one still to be worked out."""
    if all(is_a_minimum(row.screen, at) for at in row.indexes if row.screen.pieces[at] in prices):
        return True
    zero = all(piece.amount and not piece.amount.cents and not piece.amount.free for piece in prices)
    return zero and bool(labels.PENDING.search(words) or labels.DELIVERY_APART.search(words))


def _discount(row: Row, prices: list[Piece], words: str, *, signed: bool) -> Entry | None:
    pressable = all(piece.traits & (Trait.ACTION | Trait.OPTION) for piece in row.label_pieces)
    offers = pressable or _PICKER.search(words) is not None
    if prices:
        is_offer = offers and not signed and (row.role is not Role.DISCOUNT or _is_prose(row) or pressable)
        return None if is_offer else _priced("discount", row, prices)
    if offers or any(piece.amount for piece in row.pieces):
        return None
    if labels.PENDING.search(words) or (row.role is Role.DISCOUNT and len(row.label_pieces) == 1):
        return Entry("discount", row, (), bare=not is_pending(row))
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
        unknown = is_pending(row) or (row.role is Role.TAX and len(row.label.split()) <= 4)
    return Entry("other_fees", row, ()) if unknown else None


def is_pending(row: Row) -> bool:
    """A link to "Calcular", beside a fee that is already free, only offers to do it again."""
    shown = [piece for piece in row.pieces if not piece.traits & Trait.UNCHOSEN]
    if any(_FREE.search(piece.key) for piece in shown):
        shown = [piece for piece in shown if not piece.traits & Trait.ACTION and len(piece.key) > 1]
    return any(labels.PENDING.search(piece.key) or labels.DASHES.match(piece.key) for piece in shown)


def _is_link_or_sentence(row: Row) -> bool:
    pending = [piece for piece in row.pieces if labels.PENDING.search(piece.key)]
    return bool(pending) and all(
        piece.traits & Trait.ACTION or piece in row.label_pieces for piece in pending
    )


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
