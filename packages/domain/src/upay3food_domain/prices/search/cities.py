"""Cities as people name them. iFood's addresses have only a slug, such as `armacao-dos-buzios-rj`."""

import re
from collections import Counter
from collections.abc import Sequence

from upay3food_domain.folding import fold
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.sizes import LONGEST_TITLE

_LINKS = frozenset({"de", "do", "da", "dos", "das", "e"})
_NO_NAME = _LINKS | {"sao", "santa", "santo", "nova", "novo", "grande"}
_NICKNAMES = {
    "belo horizonte": "bh",
    "florianopolis": "floripa",
    "porto alegre": "poa",
    "rio de janeiro": "rj",
    "sao paulo": "sp|sampa",
}
_WITH_ACCENTS = """Águas André Antônio Balneário Belém Brasília Búzios Camaçari Camboriú Chapecó Criciúma
    Goiânia Gonçalo Gravataí Guarujá Iguaçu Ilhéus Itajaí Jacareí José Jundiaí Luís Macaé Macapá Maceió Marabá
    Marília Maringá Mauá Mossoró Niterói Poços Santarém Sumaré Taubaté Uberlândia Várzea Vitória
    Cuiabá"""
_ACCENTED = {fold(word): word for word in _WITH_ACCENTS.split()}
_ENDINGS = (("cao", "ção"), ("ao", "ão"), ("opolis", "ópolis"))


def city_of(text: str, menus: Sequence[SeenMenu], cart_cities: Sequence[str]) -> tuple[str | None, str]:
    """The city named after "em", else that of her latest bag, else the one with most menus; and the rest.

    Only a city with a menu counts. Anyone can open a far shop's menu, but a bag needs an address nearby.
    """
    cities = Counter(seen.merchant.city for seen in menus if seen.merchant.city)
    likeliest = dict.fromkeys(
        [*(city for city in cart_cities if city in cities), *dict(cities.most_common())]
    )
    folded = fold(text[: 2 * LONGEST_TITLE])
    named = [(found, city) for city in likeliest if (found := re.search(_naming(city), folded))]
    if not named:
        return next(iter(likeliest), None), text
    found, city = max(named, key=lambda pair: len(pair[0][0]))
    return city, f"{folded[: found.start()]} {folded[found.end() :]}"


def city_name(slug: str) -> str:
    """Accents are put back where they are known."""
    words, state = _parts(slug)
    return " ".join(map(_written, words)) + f", {state.upper()}" * bool(state)


def _parts(slug: str) -> tuple[list[str], str]:
    words = re.findall(r"\w+", fold(slug))
    return (words[:-1], words[-1]) if words[1:] and len(words[-1]) == 2 else (words, "")


def _written(word: str) -> str:
    ended = (word.removesuffix(bare) + ending for bare, ending in _ENDINGS if word.endswith(bare))
    return word if word in _LINKS else _ACCENTED.get(word) or next(ended, word).capitalize()


def _naming(slug: str) -> str:
    """The whole name, its start or its end: "no Rio", "em Búzios"."""
    words, state = _parts(slug)
    spans = [span for at in range(len(words)) for span in (words[at:], words[: len(words) - at])]
    names = [r"\W+".join(span) for span in spans if span == words or not _NO_NAME.issuperset(span)]
    names.append(_NICKNAMES.get(" ".join(words), "(?!)"))
    return rf"\b(?:em|no|na|in) (?:{'|'.join(names)})\b" + rf"(?:\W+{state}\b)?" * bool(state)
