"""What is shaped like money in one text: a number with a sign beside it, or alone with its cents."""

import re
from functools import lru_cache
from typing import NamedTuple

from upay3food_domain.reading.amounts.numbers import DECIMALS, NUMBER
from upay3food_domain.reading.amounts.signs import Signs

MINUS = "-−–‑"
STRANGE_SIGN = re.compile(r"[\u0100-\u1fff]")
USUAL = re.compile(r"(R\$|[$€£]) ?([0-9]{1,3}[.,][0-9]{2})")
_NO_CENTS = re.compile(rf"[.,][{MINUS}]{{1,2}}")
_ORNAMENTS = f" ()*+:{MINUS}"
_NEAR = 16


class Written(NamedTuple):
    """An amount as it stands in a text.

    `unit` is the currency's sign as written; `sign` is `-`, `+` or empty.
    """

    start: int
    end: int
    number: str
    unit: str
    sign: str


@lru_cache(maxsize=4096)  # Prices repeat within a page, and a watched page is read again at each change.
def written_in(text: str, signs: Signs) -> tuple[Written, ...]:
    if usual := USUAL.fullmatch(text):
        return (Written(0, len(text), usual[2], usual[1], ""),)
    amounts, done = [], 0
    for found in NUMBER.finditer(text):
        if found.start() >= done and (written := _around(text, done, found, signs)):
            amounts.append(written)
            done = written.end
    return tuple(amounts)


def _around(text: str, done: int, found: re.Match[str], signs: Signs) -> Written | None:
    number, (start, end) = found[0], found.span()
    dashed = _NO_CENTS.match(text, end)
    end = dashed.end() if dashed else end
    before, after = text[max(done, start - _NEAR) : start], text[end : end + _NEAR]
    if after[:1] == "%":
        return None
    is_all = len(before + after) + end - start == len(text)
    rest = (before + after).strip(_ORNAMENTS) if is_all else text[:_NEAR]
    has_cents = bool(dashed or DECIMALS.search(number))
    sure = has_cents or len(rest) <= 3

    head, sign = _without_minus(before)
    tail = after.lstrip(" " + MINUS if after[:1] in MINUS else " ")
    if unit := signs.ending(head, sure=sure):
        start -= len(before) - len(head) + len(unit)
    elif (unit := signs.opening(tail, sure=sure)) and (
        has_cents or not tail[len(unit) :].lstrip()[:1].isdigit()
    ):
        end += len(after) - len(tail) + len(unit)
        sign = "-" if after[0] in MINUS else ""
    else:
        priced = has_cents and (dashed or number[-3:-2] in (".", ","))
        alone = (priced or not after) if STRANGE_SIGN.fullmatch(rest) else (priced and not rest)
        return Written(0, len(text), number, rest, sign) if alone else None
    if end + 1 == len(text) and text[end] in MINUS:
        sign, end = "-", end + 1
    leading = text[max(done, start - _NEAR) : start]
    head, outer = _without_minus(leading)
    # In "Açaí - R$ 20,00" and in "5,90–15,90 €" the dash only separates.
    separates = head[-1:].isdigit() or (leading.endswith(" ") and head and head[-1] not in ":(")
    if outer and not separates:
        return Written(start - len(leading) + len(head), end, number, unit, outer)
    return Written(start, end, number, unit, sign)


def _without_minus(text: str) -> tuple[str, str]:
    text = text.rstrip()
    if text and text[-1] in "+" + MINUS:
        return text[:-1].rstrip(), "+" if text[-1] == "+" else "-"
    return text, ""
