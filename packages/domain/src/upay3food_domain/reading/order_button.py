"""Whether a button's caption says that it places the order."""

from upay3food_domain.folding import fold
from upay3food_domain.reading.rows.signals import caption
from upay3food_domain.reading.words.lexicon import words_of

# What follows the words may be an amount in any currency: "Pay R$ 40,00", "Zapłać 40,00 zł".
_AMOUNT = r"(?: ?[·•(:|-]? ?(?:\w{0,3}[^\w\s] ?|[a-z]{3} )?\d[\d., ]*(?:[^\d\s]{1,3})?\)?)"


def places_order(label: str, language: str | None) -> bool:
    """`language` is the page's `lang`."""
    words = words_of([(language or "").strip().lower().replace("_", "-").partition("-")[0]])
    return words[caption("place_order")].match(words[_AMOUNT].sub("", fold(label[:200]))) is not None
