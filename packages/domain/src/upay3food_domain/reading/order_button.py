"""Whether a button's caption says that it places the order."""

from upay3food_domain.folding import fold
from upay3food_domain.reading.words.phrases import phrase

_PLACES_ORDER = phrase("place_order")


def places_order(label: str, language: str | None) -> bool:
    return _PLACES_ORDER.match(fold(label)) is not None
