"""Norwegian, as pages that do not say which written form they use call it."""

from upay3food_domain.reading.words.languages.nb import WORDS

__all__ = ["WORDS"]
