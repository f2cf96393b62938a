"""A search as a list of wishes, and the city that it is made in."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.search.matches import ITSELF, closest_matches
from upay3food_domain.prices.search.wishes import UnclearSearch, Wish
from upay3food_domain.prices.sizes import LONGEST_TITLE

_AND = re.compile(r"(?<!litro)(?<!quilo) e | e (?!meio\b|1/2)| and |[+;]|,(?![0-9])|(?<![0-9]),")


def wishes_in(text: str, menus: Sequence[SeenMenu]) -> list[Wish]:
    """ "Frango e catupiry" is one thing where a menu sells it as one, and "pizza e coca" is two."""
    if len(text) > LONGEST_TITLE:
        raise UnclearSearch("too_long")
    parts: list[str] = []
    for part in filter(str.strip, _AND.split(fold(text))):
        if parts and _is_one_thing(parts[-1], part, menus):
            parts[-1] += f" e {part}"
        else:
            parts.append(part)
    return [Wish.parse(part) for part in parts or [text]]


def _is_one_thing(first: str, second: str, menus: Sequence[SeenMenu]) -> bool:
    with suppress(InvalidInput):
        whole = Wish.parse(f"{first} e {second}")
        if any(match.closeness == ITSELF for match in closest_matches(whole, menus)):
            return len(set(whole.words)) == len(whole.words)
    return not (_names_a_product(first) and _names_a_product(second))


def _names_a_product(text: str) -> bool:
    try:
        Wish.parse(text)
    except UnclearSearch as unclear:
        return unclear.code != "no_product"
    return True


def city_of(text: str, menus: Sequence[SeenMenu], cart_cities: Sequence[str]) -> tuple[str | None, str]:
    """The city named after "em", else that of her latest bag, else the one with most menus; and the rest.

    Only a city with a menu counts. Anyone can open a far shop's menu, but a bag needs an address nearby.
    """
    cities = Counter(seen.merchant.city for seen in menus if seen.merchant.city)
    for city in cities:
        *words, last = map(re.escape, re.split(r"\W+", fold(city)))
        name = (
            r"\W+".join(words) + rf"(?:\W+{last})?"
            if words and len(last) == 2
            else r"\W+".join([*words, last])
        )
        if named := re.search(rf" (?:em|in) {name}\b", folded := fold(text[: 2 * LONGEST_TITLE])):
            return city, folded[: named.start()] + folded[named.end() :]
    likeliest = [*(city for city in cart_cities if city in cities), *dict(cities.most_common())]
    return next(iter(likeliest), None), text
