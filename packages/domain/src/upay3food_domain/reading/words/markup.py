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
    DISABLED = 1 << 26
    FOOTER = 1 << 27
    SIZE = 1 << 28
    CLOSED = 1 << 29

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
    "footer": Trait.FOOTER,
    "address": Trait.PRIVATE,
}
ROLES = {
    "button": Trait.BUTTON,
    "link": Trait.LINK,
    "heading": Trait.HEADING,
    "dialog": Trait.DIALOG,
    "alertdialog": Trait.DIALOG,
    "navigation": Trait.NAVIGATION,
    "contentinfo": Trait.FOOTER,
    "tooltip": Trait.DECOY,
}
INLINE_TAGS = frozenset(
    [
        "a",
        "abbr",
        "b",
        "bdi",
        "bdo",
        "del",
        "em",
        "font",
        "i",
        "ins",
        "label",
        "mark",
        "s",
        "small",
        "span",
        "strong",
        "sub",
        "sup",
        "u",
    ]
)

# What a field's `name`, `id` or `autocomplete` says of it.
NOT_A_COUNTER = re.compile(
    r"cep|zip|postal|cv[vc]|c[ou]+pom?|phone|month|year|parcel|install|size|tamanho", re.IGNORECASE
)
ADDRESS_FIELD = re.compile(r"street|(?<!mail)(?<!mail[-_])address|postal|post_?code|zip|\bcep", re.IGNORECASE)
TIP_FIELD = re.compile(
    r"(?<![a-z])tip(?![a-z])|tip_?amount|custom_?tip|gratuity|donation|gorjeta|propina|trinkgeld|pourboire"
    r"|caixinha|doacao|donacion|mancia|\bfooi|napiwek|dricks",
    re.IGNORECASE,
)
CHOSEN_CLASS = re.compile(r"(?:^| |is-|--)(?:selected|checked|chosen)(?: |$)")
PRESSED_CLASS = re.compile(r"(?:^| |is-|--)(?:selected|checked|chosen|active)(?: |$)")
PRESSED_STATES = (("aria-current", "true"), ("data-state", "on"), ("data-state", "active"))
CURRENCY_METADATA = re.compile(r"currency", re.IGNORECASE)
BUSY_CLASS = re.compile(r"skeleton|shimmer|blockOverlay")

# Countries whose domains are sold to anyone, so that a host there says nothing of its shop's money.
OPEN_DOMAINS = frozenset(
    [
        "ac",
        "ag",
        "ai",
        "am",
        "bz",
        "cc",
        "co",
        "fm",
        "gg",
        "gs",
        "gy",
        "io",
        "la",
        "ly",
        "me",
        "ms",
        "nu",
        "sh",
        "so",
        "sr",
        "st",
        "tk",
        "to",
        "tv",
        "vc",
        "ws",
    ]
)
# The calling codes of countries that share a currency sign, such as `kr` and `¥`.
CURRENCY_OF_CALLING_CODE = {"45": "DKK", "46": "SEK", "47": "NOK", "354": "ISK", "81": "JPY", "86": "CNY"}
# The names of those that share one, and of those with a `$`. A Canadian postcode is as good as the name.
COUNTRIES = (
    r"(?P<DK>denmark|danmark)|(?P<SE>sweden|sverige)|(?P<NO>norway|norge)|(?P<IS>iceland)|(?P<JP>japan|日本)"
    r"|(?P<CN>china|中国)|(?P<US>united states(?: of america)?|usa|estados unidos|etats-unis)"
    r"|(?P<CA>canada|(?:\w+ ){0,4}[a-z]\d[a-z] \d[a-z]\d)|(?P<AU>australia)|(?P<NZ>new zealand)"
    r"|(?P<SG>singapore)|(?P<HK>hong kong)|(?P<TW>taiwan)|(?P<MX>(?:(?:ciudad|estado) de )?mexico|cdmx)"
    r"|(?P<AR>argentina)|(?P<CL>chile)|(?P<CO>colombia)|(?P<UY>uruguay)"
)
REGION_OF_DOMAIN = {"uk": "GB"}

# These stand in for the stylesheet that a plain file lacks. A measured page needs none of them.
HIDING_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden", "ng-hide", "invisible", "u-hidden"})
SHOWN_WHEN_WIDE = re.compile(
    r"(?:^| )(?:d-(?:sm|md|lg|xl)-(?!none)|"
    r"(?!max-|lt-|hover|focus|group|peer|print|data|aria|dark)[\w-]+:(?:block|flex|grid|inline|table))"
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
    "note": r"(?:\b|_)(?:obs|notes?)\b|observa|comment|instruction|message|personali[sz]|engrav|address"
    r"|recipient",
    "badge": r"(?:\b|_)(?:tags?|badge|icons?)(?: |$)",
    "brand": r"brand(?!ed)|vendor|manufacturer|designer|(?:\b|_)marca\b",
    "cents": r"cent(?!er|re)|fraction|decimal",
    "suggestion": r"suggest|sugest|recommend|recomend|up-?sell|cross-?sell|related|shelf|vitrine|saved-?for",
    "drawer": r"drawer|modal|off-?canvas|mini-?cart|flyout",
}
_HINT_PATTERNS = {name: re.compile(pattern) for name, pattern in _HINTS.items()}


@lru_cache(maxsize=4096)
def hints(classes: str) -> frozenset[str]:
    """What shops commonly mean by these class names. Hints settle only what labels leave open."""
    lowered = classes[:400].lower()
    return frozenset(name for name, pattern in _HINT_PATTERNS.items() if pattern.search(lowered))
