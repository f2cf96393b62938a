"""One table a language, in a file named by its code. `en.py` says what each entry means.

An entry is a pattern over lower-case text. Accents are optional on both sides, and any entry may be left out.
"""

ALWAYS = ("pt", "en")
"""Shops leave these in pages of any language, and leave `lang` at its default in pages of these."""

LANGUAGES_OF_REGION = {
    **dict.fromkeys(("AR", "CL", "CO", "EC", "ES", "MX", "PE", "UY"), ("es",)),
    **dict.fromkeys(("AE", "EG", "KW", "QA", "SA"), ("ar",)),
    **dict.fromkeys(("CN", "HK", "TW"), ("zh",)),
    **dict.fromkeys(("CA", "FR", "LU"), ("fr",)),
    "AT": ("de",),
    "BE": ("nl", "fr"),
    "CH": ("de", "fr", "it"),
    "CY": ("el",),
    "CZ": ("cs",),
    "DK": ("da",),
    "GR": ("el",),
    "JP": ("ja",),
    "NO": ("nb",),
    "SE": ("sv",),
}
"""A translated page keeps some of its shop's words. Elsewhere a region's code is its language's."""
