"""What a title sells. Portuguese names the thing first, so the first known term that is no flavour wins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from upay3food_domain.folding import fold
from upay3food_domain.prices.product_words import (
    ALONG_WITH,
    ANY_DRINK,
    CONTAINERS,
    FILLERS,
    FLAVOURED,
    KINDS,
    LINKS,
    LOOK_ALIKES,
    OFFERS,
    SIDES,
    VOLUMES,
    WEIGHTS,
)

_WORD = re.compile(r"[^\W_]+")
_PLURALS = (("oes", "ao"), ("aes", "ao"), ("eis", "el"), ("res", "r"), ("ns", "m"), ("s", ""))
_NO_PRODUCT = CONTAINERS.union(OFFERS, FILLERS, VOLUMES, WEIGHTS)


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind in the table, or else the title's first noun, which has no `course`."""

    code: str
    label: str
    course: str | None = None


def singular(word: str) -> str:
    for plural, ending in _PLURALS if len(word) > 3 and word[-1] == "s" else ():
        if word.endswith(plural):
            return word.removesuffix(plural) + ending
    return word


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in _WORD.findall(fold(text)))


_ALONG_WITH, _FLAVOURED = words_of(ALONG_WITH), words_of(FLAVOURED)
_KINDS = {code: Kind(code, words.label, words.course) for code, words in KINDS.items()}
_TERMS: dict[tuple[str, ...], Kind | None] = {words_of(term): None for term in LOOK_ALIKES} | {
    words_of(term): _KINDS[code]
    for code, words in KINDS.items()
    for term in f"{words.names},{words.brands}".split(",")
    if term
}
_FIRST_WORDS = {term[0] for term in _TERMS}
_LONGEST_TERM = max(map(len, _TERMS))


def _terms(words: tuple[str, ...]) -> Iterator[tuple[int, Kind]]:
    """Each known term with its position, the longest where several start at one word."""
    at = 0
    while at < len(words):
        term: tuple[str, ...] = ()
        if words[at] in _FIRST_WORDS:
            spans = (words[at : at + length] for length in range(_LONGEST_TERM, 0, -1))
            term = next((span for span in spans if span in _TERMS), ())
        if kind := _TERMS.get(term):
            yield at, kind
        at += len(term) or 1


def _is_noun(word: str) -> bool:
    return word not in _NO_PRODUCT and not word[0].isdigit() and len(word) > 1


def leading_kind(text: str) -> Kind | None:
    """The known kind that `text` starts with."""
    return next((kind for at, kind in _terms(words_of(text)[:_LONGEST_TERM]) if at == 0), None)


def kind_of(title: str, *, weighed: bool = False) -> Kind | None:
    """`weighed` titles are in grams, which no drink is: "Água e Sal 164g" is a cracker."""
    words = words_of(title.lstrip("+ ").partition("+")[0])
    noun = next((at for at, word in enumerate(words) if _is_noun(word)), len(words))
    link = next((at for at in range(noun + 1, len(words)) if words[at] in LINKS), len(words))
    found = [kind for at, kind in _terms(words) if at < link and not (weighed and kind.course == "drink")]
    if len(found) > 1 and found[0].code == "marmita" and found[1].course == "scoop":
        return found[1]
    if found:
        return found[0]
    if noun == len(words):
        return None
    label = next((word for word in _WORD.findall(title) if words_of(word) == (words[noun],)), words[noun])
    return Kind(f"other:{words[noun]}", label.capitalize())


def main_dish_in(description: str) -> Kind | None:
    """The first known thing that a description names, if it is a main dish: "para hambúrguer" is a sauce."""
    words = words_of(description)
    at, kind = next(_terms(words), (0, None))
    return kind if kind and KINDS[kind.code].main and "para" not in words[:at] else None


def is_combo(title: str) -> bool:
    """Whether the title sells different things together. Toppings after a plus sign are one thing."""
    first, *others = title.split("+")
    for part in others:
        kind = kind_of(part)
        if (kind and kind.course) or (SIDES | ANY_DRINK).intersection(words_of(part)):
            return True
    kind, words = kind_of(first), words_of(first)
    if kind is None or kind.course in ("drink", "scoop"):
        return False
    drinks = [at for at, term in _terms(words) if term.course == "drink"]
    drinks += [at for at, word in enumerate(words) if word in ANY_DRINK]
    if kind.course == "dish":
        return any(at and words[at - 1] not in _FLAVOURED for at in drinks)
    return any(at > 1 and words[at - 1] in _ALONG_WITH for at in drinks)
