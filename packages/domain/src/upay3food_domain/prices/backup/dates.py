"""An order's date as iFood writes it, or as a spreadsheet writes it back. With no zone, it is local."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from upay3food_domain.folding import fold

DayFirst: TypeAlias = bool | None

_MONTHS = "jan feb|fev mar apr|abr may|mai jun jul aug|ago sep|set oct|out nov dec|dez"
_MONTH_OF = {name: number for number, names in enumerate(_MONTHS.split(), 1) for name in names.split("|")}
_TIME = re.compile(
    r"(?<![0-9])(?P<hour>[0-9]{1,2})[:h](?P<minute>[0-9]{2})(?::[0-9]{2}(?:[.,][0-9]+)?)?"
    r" ?(?P<half>[ap]\.? ?m\.?)? ?(?P<zone>z|utc|[+-][0-9]{2}(?::?[0-9]{2})?)?$"
)
_NUMERIC = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-](?:[0-9]{2}){1,2}\b")
_SERIAL = re.compile(r"[45][0-9]{4}(?:[.,][0-9]+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001
_YEARS = range(2000, 2100)


def day_comes_first(cells: Iterable[str]) -> DayFirst:
    """As the column's own dates prove. Else Brazil pads with zeros and has no AM, and the USA the reverse."""
    dates = {
        (found[1], found[2], cell.endswith(("am", "pm")))
        for cell in map(fold, cells)
        if (found := _NUMERIC.match(cell))
    }
    proved = {int(first) > 12 for first, second, _ in dates if (int(first) > 12) != (int(second) > 12)}
    if proved:
        return proved.pop() if len(proved) == 1 else None
    if any(has_am for _, _, has_am in dates):
        return False
    return all(len(first + second) == 4 for first, second, _ in dates) or None


def moment_of(cell: str, day_first: DayFirst) -> tuple[datetime, bool] | Literal["date", "ambiguous_date"]:
    """The moment to the minute, and whether the cell tells the time."""
    text = fold(cell)
    try:
        if _SERIAL.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * 86400)
            at = _SERIAL_ZERO + timedelta(minutes=seconds // 60)
            text = f"{at:%Y-%m-%d %H:%M}" if seconds % 86400 else f"{at:%Y-%m-%d}"
        time = _TIME.search(text)
        day = _day(text[: time.start()] if time else text, day_first)
        if day is None:
            return "ambiguous_date"
        moment = datetime.fromisoformat(f"{day}T{_clock(time) if time else '12:00'}")
    except ValueError:
        return "date"
    return (moment.astimezone(), time is not None) if moment.year in _YEARS else "date"


def _day(text: str, day_first: DayFirst) -> str | None:
    named = [_MONTH_OF[word[:3]] for word in re.findall(r"[a-z]{3,}", text) if word[:3] in _MONTH_OF]
    numbers = re.findall(r"[0-9]+", text)
    if named:
        (day, year), month = sorted(numbers, key=lambda number: len(number) == 4), str(named[-1])
    elif numbers and len(numbers[0]) == 4:
        year, month, day = numbers
    else:
        day, month, year = numbers
        if day_first is None and max(int(day), int(month)) <= 12 and int(day) != int(month):
            return None
        if day_first is False or int(month) > 12:
            day, month = month, day
    return f"{year if len(year) > 2 else '20' + year}-{month:0>2}-{day:0>2}"


def _clock(time: re.Match[str]) -> str:
    hour = int(time["hour"]) % 12 + 12 * time["half"].startswith("p") if time["half"] else int(time["hour"])
    return f"{hour:02}:{time['minute']}{(time['zone'] or '').replace('utc', 'z').upper()}"
