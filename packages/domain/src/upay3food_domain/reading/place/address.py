"""What a page's address says about where the buyer is."""

import re

from upay3food_domain.folding import unaccented
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page_reading import PageContext
from upay3food_domain.reading.words import sites

Hint = tuple[PageContext, str]
"""A context, and its signal. A signal holds no id and no query value."""

_COMMON_PATHS = (
    ("ORDER_CONFIRMATION", r"/<confirmation_path>"),
    ("CART", r"/<cart_path>"),
    ("CHECKOUT", r"/<checkout_path>"),
    ("SEARCH_RESULTS", r"/<search_path>"),
    ("PRODUCT", r"/<product_path>"),
    ("RESTAURANT", r"/<menu_path>"),
)


def hint_of(screen: Screen) -> Hint | None:
    address = screen.text.origin
    site = sites.site_at(address.host)
    # A site's shapes are tried on any host, as a copy or a practice site keeps them.
    anywhere = [path for one in sites.known_sites() for path in one.paths]
    shapes = [*site.paths, *site.own_paths] if site else anywhere
    patterns = [(name, re.compile(pattern)) for name, pattern in shapes]
    if address.path and not site:
        patterns += [(name, screen.words[pattern]) for name, pattern in _COMMON_PATHS]
    for name, pattern in patterns:
        if found := pattern.search(unaccented(address.path)):
            if name == "RESTAURANT" and (dish := sites.dish_in(address.query)):
                return PageContext.PRODUCT, f"url:?{dish[0][1:].partition('=')[0]}"
            return PageContext(name), f"url:{found[0]}"
    return None
