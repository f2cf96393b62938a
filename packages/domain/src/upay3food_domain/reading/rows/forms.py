"""How a row is written: in brackets, as waived, as an offer, or as part of a sentence."""

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.labels import Label
from upay3food_domain.reading.rows.roles import REDUCTIONS, SUMS, Role, role_of
from upay3food_domain.reading.text.elements import ancestry
from upay3food_domain.reading.words.markup import INLINE_TAGS, Trait


def is_bracketed(screen: Screen, price: int) -> bool:
    """A row's whole value in brackets is an accountant's minus."""
    key_of = screen.key_of
    return key_of(price - 1, price) == "(" and key_of(price + 1, price + 2) == ")"


def is_waived(screen: Screen, price: int) -> bool:
    """As in "$5.00 Free", all in one text."""
    after = (one for one in screen.pieces[price + 1 : price + 2] if one.traits & Trait.SAME_NODE)
    return any(screen.words[r"<free>\W*$"].match(one.key) for one in after)


def is_an_offer(screen: Screen, label: Label, prices: list[int], end: int) -> bool:
    """Amounts to pick from, or a coupon that is still to be used."""
    pieces = screen.pieces
    if label.meaning.role in SUMS or not label.pieces:
        return False
    if all(pieces[at].traits & ~pieces[label.pieces[0]].traits & Trait.BUTTON for at in prices):
        return len(prices) > 1
    if label.meaning.role is None and len(prices) > 2:
        return True
    if label.meaning.role not in REDUCTIONS or any(a.sign for at in prices if (a := pieces[at].amount)):
        return False
    end += end < screen.spans[label.element][1]
    said = (piece.key for piece in pieces[label.pieces[0] : end] if not piece.traits & Trait.ACTION)
    return any(map(screen.words["<picker>"].search, said))


def runs_on(screen: Screen, label: Label, own: list[int]) -> bool:
    """Many words before the price, or a few after it, in one flow of text."""
    pieces = screen.pieces

    def flows(at: int, price: int) -> bool:
        outward = ancestry(pieces[price].element)
        holder = next(one for one in outward if one is pieces[at].element or one.tag not in INLINE_TAGS)
        return holder is pieces[at].element and not pieces[max(at, price)].traits & Trait.NEW_LINE

    before, after = own[0] - 1, own[-1] + 1
    if before >= 0 and flows(before, own[0]):
        paragraph = (at for at in range(max(before - 5, 0), len(pieces))[:12] if flows(at, own[0]))
        wordy = before in label.pieces and len(pieces[before].key.split()) > 8
        if wordy or sum(len(pieces[at].key) for at in paragraph) > 160:
            return True
    if after == len(pieces) or screen.amounts_in(after, after + 2) or not flows(after, own[-1]):
        return False
    key = pieces[after].key
    role = role_of(screen.words, key)
    return len(key.split()) > 2 and key[0] != "(" and role in (None, Role.NOTICE)
