"""An order's date as iFood writes it, or as a spreadsheet saves it. A date with no zone is local."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, TypeAlias

from dateutil.parser import parser, parserinfo

from upay3food_domain.folding import fold

DayFirst: TypeAlias = bool | None
"""Whether 03/11 is the third of November. None if the column does not show it."""

_PORTUGUESE = "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro"
_TIME = re.compile(
    r"(?<![0-9])([0-9]{1,2})[:h]([0-9]{2})(?::[0-9]{2}(?:[.,][0-9]+)?)?"
    r"( ?(?:[ap]\.? ?m\.?)? ?(?:z|utc|[+-][0-9:]{2,5})?)$"
)
_YEAR_LAST = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-](?:[0-9]{2}){1,2}\b")
_YEAR_FIRST = re.compile(r"\D*[0-9]{4}")
# A spreadsheet counts days from this one, and saves the count if the cell's format was lost.
_SERIAL, _SERIAL_ZERO = re.compile(r"[45][0-9]{4}(?:[.,][0-9]+)?"), datetime(1899, 12, 30)  # noqa: DTZ001
# dateutil takes what a date lacks from a default, so a whole date is one that no default changes.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)  # noqa: DTZ001
_YEARS = range(2000, 2100)


class _Months(parserinfo):
    MONTHS = [  # noqa: RUF012
        (*english, name, name[:3])  # type: ignore[misc]
        for english, name in zip(parserinfo.MONTHS, _PORTUGUESE.split(), strict=True)
    ]


_parser = parser(_Months())


def day_comes_first(cells: Iterable[str]) -> DayFirst:
    """A number over 12 decides. Failing that, AM or PM means the USA's order, and padded numbers Brazil's."""
    dates = {
        (found[1], found[2], cell.endswith(("am", "pm")))
        for cell in map(fold, cells)
        if (found := _YEAR_LAST.match(cell))
    }
    proved = {int(first) > 12 for first, second, _ in dates if (int(first) > 12) != (int(second) > 12)}
    if proved:
        return proved.pop() if len(proved) == 1 else None
    if any(has_am for _, _, has_am in dates):
        return False
    return all(len(first + second) == 4 for first, second, _ in dates) or None


def moment_of(cell: str, day_first: DayFirst) -> tuple[datetime, bool] | Literal["date", "ambiguous_date"]:
    """The moment to the minute and whether the cell gave a time, or else the fault. No time means noon."""
    text = fold(cell)
    if _SERIAL.fullmatch(text):
        at = _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
        text = f"{at:%Y-%m-%d %H:%M}" if at.time() != time.min else f"{at:%Y-%m-%d}"
    clock = _TIME.search(text)
    try:
        day, *others = _days(text[: clock.start()] if clock else text, day_first)
        if others:
            return "ambiguous_date"
        moment = datetime.combine(day, _time(*clock.groups()) if clock else time(12))
        return (moment.astimezone(), clock is not None) if moment.year in _YEARS else "date"
    except (ValueError, ArithmeticError):
        return "date"


# The day and the time are parsed apart because each repeats in a long table, and dateutil is slow.
@lru_cache(maxsize=4096)
def _days(text: str, day_first: DayFirst) -> frozenset[date]:
    """Each day that the text may mean. Unknown words, such as a weekday's name, are skipped."""
    orders = [False] if _YEAR_FIRST.match(text) else [True, False] if day_first is None else [day_first]
    days = set()
    for order in orders:
        one, other = (_parser.parse(text, each, True, dayfirst=order, fuzzy=True) for each in _DEFAULTS)
        if one != other or one.time() != time.min:
            raise ValueError("not a whole date alone")
        days.add(one.date())
    return frozenset(days)


@lru_cache(maxsize=4096)
def _time(hour: str, minute: str, suffix: str) -> time:
    return _parser.parse(f"{hour}:{minute} {re.sub('[. ]', '', suffix).upper()}", _DEFAULTS[0]).timetz()
