"""What a shop says above its menu: the delivery's fee and time, the minimum order, and whether it is open."""

from typing import NamedTuple

from upay3food_domain.reading.amounts.screen import Piece, Screen
from upay3food_domain.reading.rows.asides import is_aside
from upay3food_domain.reading.rows.roles import Role, role_of
from upay3food_domain.reading.words.markup import Trait

NOT_THE_MENU = Trait.DIALOG | Trait.BAG | Trait.DISH | Trait.DECOY | Trait.NAVIGATION
_MINUTES = r"(?<![0-9])(?:([0-9]{1,3})\W{1,3}|([0-9]{1,3}) \w{1,2} )?([0-9]{1,3}) ?<minutes>"


class Terms(NamedTuple):
    """Amounts are in thousandths."""

    delivery: int | None
    minimum: int | None
    minutes: tuple[int, int] | None
    closed: bool


def shop_terms(screen: Screen, first_card: int) -> Terms:
    words = screen.words
    above = [p for p in screen.pieces[max(0, first_card - 60) : first_card] if not p.traits & NOT_THE_MENU]
    short = [piece for piece in above if len(piece.text) < 20 and not piece.traits & Trait.HEADING]
    delivery, minimum = _amounts(screen, first_card)
    if delivery is None and any(words["<free>"].search(p.key) and _is_delivery(screen, p) for p in short):
        delivery = 0
    modes = [_is_delivery(screen, piece) for piece in short if role_of(words, piece.key) is Role.DELIVERY]
    time = next(
        filter(None, (words[_MINUTES].search(piece.key) for piece in above if len(piece.text) < 40)), None
    )
    # With pickup chosen, the price and the time on show are the pickup's.
    minutes = (int(time[1] or time[2] or time[3]), int(time[3])) if time and any(modes or [True]) else None
    closed = any(p.traits & Trait.CLOSED or words[r"\W*<closed>\W*$"].match(p.key) for p in above)
    return Terms(delivery, minimum, minutes, closed)


def _is_delivery(screen: Screen, label: Piece) -> bool:
    return role_of(screen.words, label.key) is Role.DELIVERY and not screen.words["<pickup>"].search(
        label.key
    )


def _amounts(screen: Screen, first_card: int) -> tuple[int | None, int | None]:
    pieces = screen.pieces
    delivery = minimum = None
    for at in screen.amounts_in(0, first_card):
        amount = pieces[at].live_amount
        if amount is None or pieces[at].traits & NOT_THE_MENU or not (amount.unit or amount.free):
            continue
        for piece in reversed(pieces[max(0, at - 6) : at]):
            if piece.live_amount:
                break
            if screen.words["<minimum>"].search(piece.key):
                minimum = amount.mills if minimum is None else minimum
                break
            if role_of(screen.words, piece.key) is not None:
                if _is_delivery(screen, piece) and delivery is None and not is_aside(screen, at):
                    delivery = amount.mills
                break
    return delivery, minimum
