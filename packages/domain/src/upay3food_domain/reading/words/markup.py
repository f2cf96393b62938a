"""What tags, roles and class names tell about an element, on any site."""

import re
from functools import lru_cache


class Trait:
    """Bits that an element hands down to the text inside it. Plain integers: `enum.Flag` is too slow here."""

    HIDDEN = 1
    STRUCK = 1 << 1
    BUTTON = 1 << 2
    LINK = 1 << 3
    HEADING = 1 << 4
    DIALOG = 1 << 5
    NAVIGATION = 1 << 6
    CHOSEN = 1 << 7
    UNCHOSEN = 1 << 8
    COUNTER = 1 << 9
    RADIO = 1 << 10
    SAME_NODE = 1 << 11  # Cut from the same text as the piece before.
    NEW_LINE = 1 << 12
    PRIVATE = 1 << 13
    DECOY = 1 << 14
    COMPLEMENT = 1 << 15
    SHOP_NAME = 1 << 16
    BAG_SHOP_NAME = 1 << 17
    CARD = 1 << 18
    TITLE = 1 << 19
    DETAILS = 1 << 20
    SOLD_OUT = 1 << 21
    DISH = 1 << 22
    DISH_PRICE = 1 << 23
    BAG = 1 << 24
    FORMER = 1 << 25  # Named as a former price, which it is only beside a current one.

    ACTION = BUTTON | LINK
    OPTION = CHOSEN | UNCHOSEN


TAGS = {
    **dict.fromkeys(("head", "script", "style", "template", "noscript", "datalist", "iframe"), Trait.HIDDEN),
    **dict.fromkeys(("s", "del", "strike"), Trait.STRUCK),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), Trait.HEADING),
    "button": Trait.BUTTON,
    "a": Trait.LINK,
    "dialog": Trait.DIALOG,
    "nav": Trait.NAVIGATION,
    "address": Trait.PRIVATE,
}
ROLES = {
    "button": Trait.BUTTON,
    "link": Trait.LINK,
    "heading": Trait.HEADING,
    "dialog": Trait.DIALOG,
    "alertdialog": Trait.DIALOG,
    "navigation": Trait.NAVIGATION,
    "tooltip": Trait.DECOY,
}

# These stand in for the stylesheet that a plain file lacks. A measured page needs none of them.
HIDING_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden", "ng-hide", "invisible", "u-hidden"})
SHOWN_WHEN_WIDE = re.compile(
    r"(?:^| )(?:d-(?:sm|md|lg|xl)-(?!none)|(?:sm|md|lg|xl):(?:block|flex|grid|inline|table))"
)
NARROW_ONLY_CLASSES = frozenset(
    {"d-sm-none", "d-md-none", "d-lg-none", "sm:hidden", "md:hidden", "lg:hidden", "visible-xs"}
)
CLOSED_UNLESS_SHOWN = frozenset({"dropdown-menu", "offcanvas-start", "offcanvas-end", "fade"})
FADING_PANELS = frozenset({"modal", "tab-pane"})
SHOWING_CLASSES = frozenset({"show", "in", "open", "active"})
ABOUT_A_PRICE = re.compile(r"pr[ie]c|through|strike|riscado|compare")
STRIKING_CLASS = re.compile(r"line-?through|strike|riscado")
FORMER_PRICE_CLASS = re.compile(
    r"compare-?at|(?:old|was|original|list)[-_]*price"
    r"|price[-_]+(?:old|was|original|compare)|preco[-_]+(?:de\b|antigo|original)"
)

_HINTS = {
    "line": r"(?:^|[-_ ])(?:(?:line|cart|order|basket|bag)?item|product"
    r"|produto)(?:[-_](?:row|line|wrapper|container))?(?: |$)",
    "layout": r"(?:grid|flex|accordion|nav|tab|step|carousel|collapse)[-_]*item",
    "product": r"product|produto|(?:cart|line|order|basket|bag)[-_]*item(?!s)",
    "name": r"name|title|nome|titulo",
    "quantity": r"quant|qty|qtd|\bqt\b|counter|stepper",
    "variant": r"variant|variation|size|tamanho|sku|attribute",
    "complement": r"garnish|complement(?!ary)|add-?ons?\b|topping|adiciona(?:l|is)|modifier"
    r"|(?:\b|_)(?:obs|notes?)\b",
    "badge": r"(?:\b|_)(?:tags?|badge|brand|vendor|icons?)(?: |$)",
    "cents": r"cent|fraction|decimal",
    "suggestion": r"suggest|sugest|recommend|recomend|up-?sell|cross-?sell|related|shelf|vitrine|saved-?for",
    "drawer": r"drawer|modal|off-?canvas|mini-?cart|flyout",
}
_HINT_PATTERNS = {name: re.compile(pattern) for name, pattern in _HINTS.items()}


@lru_cache(maxsize=4096)
def hints(classes: str) -> frozenset[str]:
    """What shops commonly mean by these class names. Hints settle only what labels leave open."""
    lowered = classes[:400].lower()
    return frozenset(name for name, pattern in _HINT_PATTERNS.items() if pattern.search(lowered))
