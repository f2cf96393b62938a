"""The reader's words and signs, as the patterns that `script/vocabulary.js` takes."""

from upay3food_domain.reading.words.javascript import for_javascript, lettered_signs
from upay3food_domain.reading.words.lexicon import LETTER, known_languages, table_of

_ENTRIES = {
    "sum": "subtotal total final_total",
    "fee": "delivery pickup service tax fee",
    "unpriced": "free pending",
    "quantity": "quantity",
}


def vocabulary() -> dict[str, str]:
    tables = [table_of(code) for code in known_languages()]
    words = {
        kind: for_javascript(
            "|".join(table[name] for table in tables for name in names.split() if name in table)
        )
        for kind, names in _ENTRIES.items()
    }
    return words | {"letter": LETTER, "signs": lettered_signs()}
