"""A page's visible words and amounts, whatever its language and whether or not it has a total."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import category

from upay3food_domain.currencies import CODES, SIGNS
from upay3food_domain.reading.page import Element

# Cents that stand in an element of their own are on the next line.
_NUMBER = re.compile(
    r"(?<![\w.,:/])([^\W\d]{0,3})(\d+(?:[.,'’ \u00a0\u202f]\d{3})*(?:[.,]\n?\d{1,2})?)(?![\d%:/])"
)
_CENTS = re.compile(r"[.,]\d\d$")
_WORD_BEFORE, _WORD_AFTER = (
    re.compile(r"([^\s\d(+−–-]+)[\s−–-]*$"),
    re.compile(r"(?:[.,]-)?\s?([^\s\d.,)/*]+)"),
)
_NEAR = 8


def visible_texts(root: Element) -> Iterator[str]:
    ahead: list[Element | str] = [root]
    while ahead:
        node = ahead.pop()
        if isinstance(node, str):
            if text := " ".join(node.split()):
                yield text
        elif not node.hidden:
            if node.tag == "input" and node.attrs.get("type") in ("submit", "button"):
                yield node.attrs.get("value", "")
            ahead += reversed(node.children)


def amounts_in(text: str) -> tuple[str, ...]:
    """Each number that has cents or stands beside a currency's sign, with that sign, once."""
    amounts = []
    for found in _NUMBER.finditer(text):
        start, number = found.start(2), found[2].replace("\n", "")
        before = _WORD_BEFORE.search(text[max(start - _NEAR, 0) : start])
        after = _WORD_AFTER.match(text, found.end(), found.end() + _NEAR)
        if before and _is_a_sign(before[1]):
            amounts.append(f"{before[1]} {number}")
        elif after and _is_a_sign(after[1]):
            amounts.append(f"{number} {after[1]}")
        elif _CENTS.search(number) and not found[1] and not re.match(r"[.,]\d", text[found.end() :][:2]):
            amounts.append(number)
    return tuple(dict.fromkeys(amounts))


def normalised_amounts(amounts: Iterable[str]) -> frozenset[str]:
    """Each amount's digits in cents, so that `$29`, `29.00` and `29,00 €` are equal. Zero is left out."""
    numbers = (re.sub(r"^\D+|\D+$", "", amount) for amount in amounts)
    whole = (number if _CENTS.search(number) else f"{number}00" for number in numbers)
    return frozenset(filter(None, (re.sub(r"\D", "", number).lstrip("0") for number in whole)))


def _is_a_sign(word: str) -> bool:
    is_lettered = word in CODES or (word.rstrip(".") in SIGNS and (len(word) > 1 or not word.isascii()))
    return is_lettered or "Sc" in map(category, word)
