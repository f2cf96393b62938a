"""A search as a list of wishes, and the ways to buy it at one shop."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold
from upay3food_domain.prices.kinds import kind_of
from upay3food_domain.prices.menus import SeenMenu, on_sale
from upay3food_domain.prices.products import product_on
from upay3food_domain.prices.search.matches import ITSELF, Match, closest_matches
from upay3food_domain.prices.search.wishes import UnclearSearch, Wish
from upay3food_domain.prices.sizes import LONGEST_TITLE
from upay3food_domain.reading.page_reading import Menu, MenuItem

_AND = re.compile(r"(?<!litro)(?<!quilo) e | e (?!meio\b|1/2)| and |[+;]|,(?![0-9])|(?<![0-9]),")
_WITH = re.compile(r" (?:com|c/|with|mais) (?!barat)")
_PARTS = re.compile(rf"{_AND.pattern}|{_WITH.pattern}|\b(?:combo|kit)\b")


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
    things = [thing for part in parts for thing in _apart(part, menus)]
    return [Wish.parse(thing) for thing in things or [text]]


def _apart(text: str, menus: Sequence[SeenMenu]) -> list[str]:
    """ "Pizza com coca" is two known kinds of thing, and "açaí com granola" is one."""
    for found in _WITH.finditer(text):
        first, second = text[: found.start()], text[found.end() :]
        main, side = kind_of(first), kind_of(second)
        differ = main and side and side.course and side != main and main.course != "drink"
        if differ and not _is_one_thing(first, second, menus):
            return [first, *_apart(second, menus)]
    return [text]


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


def ways_to_buy(wishes: Sequence[Wish], matches: Sequence[Sequence[Match]]) -> list[list[tuple[Wish, Match]]]:
    """At each shop that has it all, the cheapest item for each wish."""
    cheapest = [
        {
            match.seen.key: match
            for match in sorted(found, key=lambda one: -one.cents)
            if match.gap(wish) == 0 and (match.closeness == ITSELF or match.product.form != "combo")
        }
        for wish, found in zip(wishes, matches, strict=True)
    ]
    return [
        [(wish, by_shop[shop]) for wish, by_shop in zip(wishes, cheapest, strict=True)]
        for shop in cheapest[0]
        if all(shop in by_shop for by_shop in cheapest)
    ]


def combos_of(wishes: Sequence[Wish], menus: Sequence[SeenMenu]) -> Iterator[list[tuple[Wish, Match]]]:
    """Each "Pizza grande + Coca 2L" in which every wish has a part of its own."""
    if len({wish.quantity for wish in wishes}) > 1:
        return
    for seen in menus:
        for item, cents in on_sale(seen.menu):
            if (product := product_on(item)).form != "combo":
                continue
            parts = (MenuItem(part, part, price_cents=cents) for part in _PARTS.split(fold(item.title)))
            apart = [replace(seen, menu=Menu(tuple(parts)))]
            fitting = [
                {
                    one.item.id
                    for one in closest_matches(wish, apart)
                    if one.closeness == ITSELF and one.gap(wish) == 0
                }
                for wish in wishes
            ]
            if all(fitting) and len(set().union(*fitting)) >= len(wishes):
                yield [(replace(wishes[0], size=None), Match(ITSELF, seen, item, cents, product))]
