"""Whether a card's price is for a measure, as in "R$ 12,90/kg", and not for the item."""

from upay3food_domain.reading.amounts.screen import Screen

_MEASURE = (
    r"(?:(?P<count>[1-9][0-9]{0,3}) ?)?(?:(?P<kg><kilogram>)|(?P<g><gram>)|(?P<l><litre>)|(?P<ml>ml\b))"
)
# With no "per", "500g" after a price is the item's size, and "G" its letter.
_AFTER = rf"[ (]*(?:/ ?|<per> ?|(?=<kilogram>\W*$)){_MEASURE}"
_BEFORE = rf"(?:/ ?|<per> |^(?=<kilogram>)){_MEASURE}[ :)]*$"


def rate_of(screen: Screen, at: int, start: int, end: int) -> str | None:
    """The measure that the amount at `at` pays for, written like `1 kg` or `100 g`."""
    found = screen.words[_AFTER].match(screen.key_of(at + 1, min(at + 3, end))[:40]) if at + 1 < end else None
    # Words between two amounts belong to the first.
    if not found and at > start and not (at - 1 > start and screen.pieces[at - 2].amount):
        found = screen.words[_BEFORE].search(screen.pieces[at - 1].key[-20:])
    return f"{found['count'] or 1} {found.lastgroup}" if found else None
