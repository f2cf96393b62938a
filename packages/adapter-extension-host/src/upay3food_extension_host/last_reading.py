"""Opening the popup captures a page anew, and most often finds it as it was last read."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.reading.reader import read_page

# As the capture script opens a capture. One that opens in any other way is read in full.
_OPENING = re.compile(r'\{"format":1,"time":([1-9][0-9]{0,12}),')
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class LastReading:
    """A reading depends on nothing but its capture, so it holds for one that differs only in its time."""

    def __init__(self) -> None:
        self._last: tuple[str, PageReading] | None = None

    def read(self, capture: str, parse_capture: Callable[[str], Page]) -> PageReading:
        opening = _OPENING.match(capture)
        if opening is None:
            return read_page(parse_capture(capture))
        content, last = capture[opening.end() :], self._last
        if last and last[0] == content:
            return replace(last[1], observed_at=_EPOCH + timedelta(milliseconds=int(opening[1])))
        reading = read_page(parse_capture(capture))
        self._last = content, reading
        return reading
