"""When a past order was placed, and whether it was cancelled."""

from contextlib import suppress
from datetime import datetime

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page_reading import OrderRecord
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait


def order_record(screen: Screen) -> OrderRecord:
    """Of several times the first is the order's, as the others are of its steps. Her note is no evidence."""
    own = [piece for piece in screen.pieces if not piece.traits & (Trait.COMPLEMENT | Trait.ACTION)]
    text, times = " ".join(piece.text for piece in own), []
    patterns = (site.order_time for site in sites.known_sites() if site.order_time)
    for found in (one for pattern in patterns for one in pattern.finditer(text)):
        with suppress(ValueError):
            times.append(datetime.fromisoformat(found.expand(r"\g<year>-\g<month>-\g<day>T\g<time>")))
    cancelled = any(screen.words[r"\W*<cancelled>"].match(piece.key) for piece in own)
    return OrderRecord(min(times, default=None), cancelled)
