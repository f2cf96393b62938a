"""One file a site, whose `SITE` says what its addresses and class names mean. Most shops need none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pkgutil import iter_modules


@dataclass(frozen=True, slots=True, kw_only=True)
class Site:
    """What one site's addresses and class names mean.

    All but `own_paths` apply on any host, as a saved file or a practice copy keeps a site's markup.
    """

    host: str
    paths: tuple[tuple[str, str], ...] = ()
    """A context's name, and what fires it in an address's path. The first match wins."""
    own_paths: tuple[tuple[str, str], ...] = ()
    shop_path: re.Pattern[str] | None = None
    """Of a marketplace: a shop's path, with the groups `city` and `id`."""
    dish_query: re.Pattern[str] | None = None
    """What an address adds while a dish is open, with the group `id`."""
    order_time: re.Pattern[str] | None = None
    """A past order's time, with the groups `year`, `month`, `day` and `time`."""
    wording: str | None = None
    """A label that gives away a saved page of this site."""
    classes: Mapping[str, int] = field(default_factory=dict)
    open_only_with: Mapping[str, str] = field(default_factory=dict)
    """An element with the first class is off screen unless it also has the second."""
    closing_classes: frozenset[str] = frozenset()


@cache
def known_sites() -> tuple[Site, ...]:
    return tuple(import_module(f"{__name__}.{module.name}").SITE for module in iter_modules(__path__))


def site_at(host: str) -> Site | None:
    return next((site for site in known_sites() if f".{host}".endswith(f".{site.host}")), None)


def shop_in(address: str) -> re.Match[str] | None:
    for site in known_sites():
        if site.shop_path and (found := site.shop_path.search(address)):
            return found
    return None


def dish_in(address: str) -> re.Match[str] | None:
    for site in known_sites() if "?" in address else ():
        if site.dish_query and (found := site.dish_query.search(address)):
            return found
    return None
