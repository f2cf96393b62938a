"""The languages of one page, joined. A table is loaded, and a pattern compiled, when first needed."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules
from unicodedata import normalize

from upay3food_domain.folding import unaccented
from upay3food_domain.reading.words import languages

# Scripts that are written without spaces are left out, so a word in them is found anywhere.
LETTER = "[a-zßæøœłđıа-яα-ω]"
# What may not touch a word. `re` compiles two ranges ten times as fast as three, and a page needs hundreds.
_LATIN = "[a-zß-œ]"
_NOT_LATIN = "[^a-zß-œ]"
_WITH_OTHER_LETTERS = ("bg", "el")
_TELLING = "<subtotal|total|delivery|delivery_step|quantity|address_field|bag_heading|place_order|next_step>"
_LONGEST_LABEL = 40
_ENTRIES = re.compile(r"(?<!\?P)<(\w+(?:\|\w+)*)>")


class Words(dict[str, re.Pattern[str]]):
    """The word tables of a page's languages.

    `words[r"<free|pickup>$"]` is that pattern, in which `<…>` stands for those entries as whole words.
    """

    # Compared by identity, as it is a key of the caches of labels.
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, codes: tuple[str, ...]) -> None:
        self.codes = codes

    def __missing__(self, template: str) -> re.Pattern[str]:
        pattern = self[template] = re.compile(_ENTRIES.sub(self._alternatives, template))
        return pattern

    def in_page(self, template: str) -> re.Pattern[str]:
        """For a search of a whole page. Led by the character before the word, `re` skips the letters."""
        return self[_NOT_LATIN + template if template[0] == "<" else template]

    def pairs(self, name: str) -> dict[str, str]:
        """An entry that is written as `key=value key=value`."""
        return dict(pair.split("=") for entry in self._entries(name) for pair in entry.split())

    def _entries(self, name: str) -> list[str]:
        return [entry for code in self.codes if (entry := table_of(code).get(name))]

    def _alternatives(self, names: re.Match[str]) -> str:
        entries = [entry for name in names[1].split("|") for entry in self._entries(name)]
        edge = LETTER if any(code in _WITH_OTHER_LETTERS for code in self.codes) else _LATIN
        return f"(?<!{edge})(?:{_by_first_letter(bare('|'.join(entries)))})(?!{edge})" if entries else "(?!)"


def spelling(text: str) -> str:
    """A page's text as the tables spell it. Its spaces and line breaks stay."""
    return bare(text).lower().replace("’", "'")


def bare(text: str) -> str:
    """Marks that are no accents, as in Japanese and Arabic, are put back on their letters."""
    return text if text.isascii() else normalize("NFC", unaccented(text))


def _by_first_letter(pattern: str) -> str:
    """The same alternatives, gathered so that a search tries only those that could start at a place."""
    gathered: dict[str, list[str]] = {}
    depth = start = 0
    for mark in re.finditer(r"\\.|\[[^]]*]|[()|]|$", pattern):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] in ("|", "") and not depth:
            one, start = pattern[start : mark.start()], mark.end()
            first = one[:1] if one[:1].isalpha() and one[1:2] not in ("?", "*", "+", "{") else ""
            gathered.setdefault(first, []).append(one[len(first) :])
    return "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in gathered.items())


@cache
def known_languages() -> tuple[str, ...]:
    return tuple(module.name for module in iter_modules(languages.__path__))


def words_of(codes: Iterable[str]) -> Words:
    """Those of these languages that have a table, after the ones that every page is read in."""
    own = sorted(set(codes).intersection(known_languages()).difference(languages.ALWAYS))
    return _joined((*languages.ALWAYS, *own))


def language_of(texts: list[str], beside: Words, page: str) -> str | None:
    """The language, other than `beside`'s, in which most of these folded labels are a sum or a delivery."""
    telling = r"\W*(?:\w+ ){0,2}<subtotal|total|final_total|delivery>"
    unread = [text for text in texts if not beside[telling].match(text)]
    others = [code for code in known_languages() if code not in beside.codes] if unread else []
    counts = {code: sum(bool(_joined((code,))[telling].match(text)) for text in unread) for code in others}
    best = [code for code in counts if counts[code] == max(counts.values()) > 0]
    return (clearest_of(best, page) or best[0]) if len(best) > 1 else next(iter(best), None)


def clearest_of(codes: Iterable[str], page: str) -> str | None:
    """Of languages that share many words, the only one that has words of its own in the page's text."""
    lines = {line for line in page.split("\n") if len(line) < _LONGEST_LABEL}
    hits = {code: set(filter(_joined((code,))[_TELLING].search, lines)) for code in codes}
    shared = Counter(line for own in hits.values() for line in own)
    alone = [code for code, own in hits.items() if sum(shared[line] == 1 for line in own) > 1]
    return alone[0] if len(alone) == 1 else None


@lru_cache(maxsize=128)
def _joined(codes: tuple[str, ...]) -> Words:
    return Words(codes)


@cache
def table_of(code: str) -> Mapping[str, str]:
    table: Mapping[str, str] = import_module(f"{languages.__name__}.{code}").WORDS
    return table
