"""Cells of a CSV that a spreadsheet reads as they were meant."""

import re
from decimal import Decimal

from upay3food_domain.currencies import minor_digits
from upay3food_domain.printable import printable

# A spreadsheet runs a cell that starts like a formula, and turns one of digits alone into a number or date.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\d\s.,/:%eE-]*\d[\d\s.,/:%-]*$")


def number_cell(cents: int, currency: str, decimal_mark: str = ",") -> str:
    return f"{Decimal(cents).scaleb(-minor_digits(currency)):f}".replace(".", decimal_mark)


def text_cell(text: str) -> str:
    text = printable(text)
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text
