"""A number's value, in thousandths, so that no currency has to be known yet."""

import re
from collections.abc import Iterable

RAISED = "\x01"
"""Stands for the decimal mark that a page leaves out before cents in an element of their own."""

NUMBER = re.compile(
    rf"[0-9]{{1,3}}(?:[ '’][0-9]{{3}}){{1,4}}(?![0-9])(?:[.,{RAISED}][0-9]+)?|[0-9]+(?:[.,{RAISED}][0-9]+)*"
)
DECIMALS = re.compile(rf"([.,{RAISED}])[0-9]{{1,2}}$")
_GROUPED = re.compile(r"[0-9]{1,12}|[1-9][0-9]{0,2}([., '’])(?:[0-9]{2}\1){0,3}[0-9]{3}(?:\1[0-9]{3}){0,2}")
_THREE_AFTER_A_MARK = re.compile(r"[0-9]{1,3}([.,])[0-9]{3}")


def decimal_mark(numbers: Iterable[str]) -> str | None:
    """The mark that the page's plain cases use. A translated page may use both, and has none."""
    marks = {found[1] for number in numbers if (found := DECIMALS.search(number))} - {RAISED}
    return marks.pop() if len(marks) == 1 else None


def mills_of(number: str, mark: str | None, *, thousandths: bool) -> int | None:
    """`1.226` is a thousand and more, unless the page's decimal mark, or the currency, says otherwise."""
    whole, fraction, used = number, "", ""
    if found := DECIMALS.search(number):
        whole, fraction, used = number[: found.start()], found[0][1:], found[1]
    elif number[-4:-3] in (".", ","):
        used = number[-4]
        alone = _THREE_AFTER_A_MARK.fullmatch(number)
        if used not in number[:-4] and (not alone or used == mark or thousandths or number[0] == "0"):
            whole, fraction = number[:-4], number[-3:]
    parts = _GROUPED.fullmatch(whole)
    # A translation may change the mark of thousands alone, as in `1,371,90`. Two decimals are then no group.
    if parts is None or (parts[1] == used and len(fraction) not in (0, 2)):
        return None
    return int(whole.replace(parts[1] or " ", "") + fraction.ljust(3, "0"))
