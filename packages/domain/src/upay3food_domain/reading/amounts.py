"""Amounts in a page's text, also where the sign, symbol, reais and cents are separate elements."""

import re
from collections.abc import Callable

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.pieces import Amount, Piece, hinted
from upay3food_domain.reading.words.markup import Trait

CURRENCY_CODES = "BRL|USD|EUR|GBP|CAD|AUD|NZD|MXN|SGD|HKD|ARS|CLP|COP"
_SYMBOLS = {
    "R$": "BRL",
    "US$": "USD",
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "CA$": "CAD",
    "C$": "CAD",
    "AU$": "AUD",
    "A$": "AUD",
    "NZ$": "NZD",
    "MX$": "MXN",
    "HK$": "HKD",
    "S$": "SGD",
}
_SIGN = "[-+−–‑]"
_SYMBOL = r"[Rr] ?\$|(?<![A-Za-z])(?:US|CA|AU|NZ|MX|HK|[CAS])\$|[$€£]"
_NUMBER = (
    r"(?:[0-9]{1,3}(?: [0-9]{3}){1,3},[0-9]{2}|[0-9]{1,3}(?:[.,][0-9]{3}){1,3}(?:[.,][0-9]{1,2})?"
    r"|[0-9]{1,12}(?:[.,][0-9]{1,2})?)(?![0-9]|[.,][0-9])"
)
_WITH_SYMBOL = re.compile(
    rf"(?:(?P<sign>{_SIGN})(?P<gap> ?))?(?P<unit>{_SYMBOL})"
    rf"(?: ?(?P<inner>{_SIGN})? ?(?P<number>{_NUMBER})|(?: ?(?P<dangling>{_SIGN}))?$)"
)
_WITHOUT_SYMBOL = re.compile(
    rf"(?P<sign>{_SIGN})? ?(?:(?P<before>{CURRENCY_CODES}) ?)?"
    rf"(?P<number>(?=[0-9., ]*[.,][0-9]{{2}}\b){_NUMBER})"
    rf"(?: ?(?P<after>{CURRENCY_CODES}|R\$|[$€£]))?"
)
_USUAL = re.compile(r"R\$ ?([0-9]{1,6}),([0-9]{2})")
_PARTS = re.compile(r"([0-9]+|[1-9][0-9]{0,2}([., ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]{1,2}))?")
_LEADING_DIGITS = re.compile(rf"({_SIGN})? ?([0-9.,](?:[0-9.,]|(?<=[.,]) (?=[0-9]))*)(?![0-9]*[x%×])")
_HAS_CENTS = re.compile(r"[.,][0-9]{1,2}$")
_LONE_SIGN = re.compile(_SIGN)


def cents_of(number: str, currency: str | None) -> int | None:
    """`1.226` is a thousand and more in reais; in dollars it is no amount at all."""
    parts = _PARTS.fullmatch(number)
    if parts is None or len(number) > 20:
        return None
    whole, mark, cents = parts.groups()
    if mark:
        if cents is None and currency != "EUR" and mark != ("." if currency == "BRL" else ","):
            return None
        whole = whole.replace(mark, "")
    return int(whole) * 100 + (int(cents.ljust(2, "0")) if cents else 0)


def cut(text: str, element: Element, traits: int) -> list[Piece]:
    """One text as pieces: its amounts, the words around them, and a symbol left waiting for its number."""
    if usual := _USUAL.fullmatch(text):
        return [Piece(text, element, traits, Amount(int(usual[1] + usual[2]), "BRL"))]
    if "$" not in text[:2] and (bare := _WITHOUT_SYMBOL.fullmatch(text)):
        unit = bare["before"] or bare["after"]
        currency = _SYMBOLS.get(unit, unit)
        return [Piece(text, element, traits, _amount(bare["number"], currency, bare["sign"]))]
    pieces: list[Piece] = []
    done = 0
    for found in _WITH_SYMBOL.finditer(text):
        start, sign = found.start(), found["sign"]
        before = text[done:start].strip()
        if sign and found["gap"] and before and before[-1] not in ":(":
            sign = None  # "Açaí - R$ 20,00": the dash only separates.
        amount = None
        if found["number"]:
            amount = _amount(found["number"], _currency(found["unit"]), sign or found["inner"])
            if amount is None:
                continue
        if before:
            pieces.append(Piece(before, element, traits))
            traits |= Trait.SAME_NODE
        pieces.append(Piece(found[0] if sign else found[0].lstrip("-+−–‑ "), element, traits, amount))
        traits |= Trait.SAME_NODE
        done = found.end()
    if rest := text[done:].strip():
        pieces.append(Piece(rest, element, traits))
    return pieces


def join_split_amount(pieces: list[Piece], at: int, stand_alone: Callable[[int, int], bool]) -> None:
    """Complete the amount that starts at `at` from its neighbours, which are left blank.

    `stand_alone(first, last)` says whether some element holds those pieces and nothing before them.
    """
    piece = pieces[at]
    if piece.amount is None or not (piece.text[-3:-2] == "," or _HAS_CENTS.search(piece.text)):
        _take_digits(pieces, at, stand_alone)
    if piece.amount and not piece.amount.sign and at and len(sign := pieces[at - 1].text) == 1:
        before = pieces[at - 1]
        own = not before.traits & ~piece.traits & Trait.ACTION
        if _LONE_SIGN.match(sign) and own and stand_alone(at - 1, at):
            piece.amount = piece.amount._replace(sign="+" if sign == "+" else "-")
            piece.text, before.text = sign + piece.text, ""


def _take_digits(pieces: list[Piece], at: int, stand_alone: Callable[[int, int], bool]) -> None:
    start = _WITH_SYMBOL.fullmatch(pieces[at].text)
    if start is None:
        return
    number, sign = start["number"] or "", start["sign"] or start["inner"] or start["dangling"]
    currency = _currency(start["unit"])
    left_over: list[str] = []
    for index, piece in enumerate(pieces[at + 1 : at + 9], at + 1):
        found = _LEADING_DIGITS.match(piece.text)
        if found is None or piece.traits & (Trait.COUNTER | Trait.SAME_NODE) or (number and found[1]):
            break
        digits, rest = found[2].replace(" ", ""), piece.text[found.end() :].strip()
        if number[-1:].isdigit() and digits[0].isdigit():
            raised = piece.element.tag in ("sup", "small") or hinted(piece.element, "cents")
            if len(digits) != 2 or rest or not (raised or stand_alone(at, index)):
                break
            digits = ("." if "," in number else ",") + digits
        number, sign = number + digits, sign or found[1]
        left_over.append(rest)
        if rest or _HAS_CENTS.search(number):
            break
    if left_over and (amount := _amount(number.rstrip(".,"), currency, sign)):
        pieces[at].amount = amount
        pieces[at].text = f"{sign or ''}{start['unit']} {number}"
        for piece, rest in zip(pieces[at + 1 : at + 9], left_over, strict=False):
            pieces[at].traits |= piece.traits & Trait.STRUCK
            piece.text, piece.amount = rest, None
            piece.traits |= Trait.SAME_NODE


def _currency(unit: str) -> str:
    return _SYMBOLS.get(unit, "BRL")


def _amount(number: str, currency: str | None, sign: str | None) -> Amount | None:
    cents = cents_of(number, currency)
    return None if cents is None else Amount(cents, currency, "" if not sign else "+" if sign == "+" else "-")
