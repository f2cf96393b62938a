"""What a shop says above its menu: the delivery's fee and time, the minimum order, and whether it is open."""

from dataclasses import replace

from upay3food_domain.reading.amounts.currency import Currency, currency_of
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page_reading import Menu
from upay3food_domain.reading.place.cards import NOT_THE_MENU
from upay3food_domain.reading.rows.asides import is_aside
from upay3food_domain.reading.rows.roles import Role, role_of
from upay3food_domain.reading.words.markup import Trait

_SHOPS_MINIMUM = r"\W*(?:\w{1,5} ){0,3}(?=<notice>)<minimum>"
_MINUTES = r"(?<![0-9])(?:([0-9]{1,3})\W{1,3}|([0-9]{1,3}) \w{1,2} )?([0-9]{1,3}) ?<minutes>"


def with_terms(menu: Menu, screen: Screen, first_card: int, currency: Currency) -> Menu:
    words = screen.words
    above = [p for p in screen.pieces[max(0, first_card - 60) : first_card] if not p.traits & NOT_THE_MENU]
    short = (piece.key for piece in above if len(piece.text) < 20 and not piece.traits & Trait.HEADING)
    modes = [key for key in short if role_of(words, key) is Role.DELIVERY]
    delivering = [key for key in modes if not words["<pickup>"].search(key)]
    free = 0 if any(map(words["<free>"].search, delivering)) else None
    cents = {term: currency.cents(mills) for term, mills in reversed(_amounts(screen, first_card))}
    # With pickup chosen, the time on show is the pickup's.
    timed = (piece.key for piece in above if len(piece.text) < 40 and (delivering or not modes))
    time = next(filter(None, map(words[_MINUTES].search, timed)), None)
    return replace(
        menu,
        delivery_fee_cents=cents.get("delivery", free),
        minimum_order_cents=cents.get("minimum"),
        delivery_minutes=(int(time[1] or time[2] or time[3]), int(time[3])) if time else None,
        closed=any(p.traits & Trait.CLOSED or words[r"\W*<closed>\W*$"].match(p.key) for p in above),
    )


def _amounts(screen: Screen, first_card: int) -> list[tuple[str, int]]:
    """Each minimum and each delivery fee, by the nearest label before it."""
    words, found = screen.words, []
    for at in screen.amounts_in(0, first_card):
        amount = screen.pieces[at].charged_amount
        if amount is None or screen.pieces[at].traits & NOT_THE_MENU or not (amount.unit or amount.free):
            continue
        for piece in reversed(screen.pieces[max(0, at - 6) : at]):
            role, is_minimum = role_of(words, piece.key), words["<minimum>"].search(piece.key)
            is_delivery = role is Role.DELIVERY and not words["<pickup>"].search(piece.key)
            if is_minimum or (is_delivery and not is_aside(screen, at)):
                found.append(("minimum" if is_minimum else "delivery", amount.mills))
            if is_minimum or role or piece.charged_amount:
                break
    return found


def minimum_of_bag(screen: Screen, *, over_a_menu: bool) -> int | None:
    """As in "O pedido mínimo para essa loja é de R$ 40,00". A coupon or a free delivery has its own."""
    words = screen.words
    for at in screen.amounts:
        amount, traits = screen.pieces[at].charged_amount, screen.pieces[at].traits
        if not (at and amount and amount.unit) or (over_a_menu and not traits & (Trait.BAG | Trait.DIALOG)):
            continue
        if words[_SHOPS_MINIMUM].match(screen.pieces[at - 1].key):
            start, end = screen.spans[screen.around(max(0, at - 2), at + 1)]
            said = screen.key_of(start, end) if end - start <= 5 else screen.key_of(at - 1, at + 2)
            if not words["<coupon|discount|free>"].search(said):
                return currency_of(screen, screen.units_of((at,))).cents(amount.mills)
    return None
