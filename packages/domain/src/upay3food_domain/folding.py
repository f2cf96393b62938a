"""Text reduced to what a reader would call the same words."""

import re
import unicodedata

# With no `+`, `re` skips from one to the next without trying a match at each character.
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_INVISIBLES = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]+"
)


def fold(text: str) -> str:
    """Lower case, without accents, and with single spaces: `Taxa  de SERVIÇO` is `taxa de servico`."""
    return " ".join(unaccented(text).lower().split())


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS_AND_INVISIBLES.sub("", unicodedata.normalize("NFKD", text))


def tidy(text: str) -> str:
    """As it is shown: composed accents, single spaces and nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_INVISIBLES.sub("", text).split())
