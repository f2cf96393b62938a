"""What a page's URL and visible labels say about where the buyer is."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from upay3food_domain.reading.page_reading import PageContext
from upay3food_domain.reading.screen import Screen, line_start
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import any_of

_WHOLE = ("place_order", "next_step", "leave_bag", "add", "bag_heading", "checkout_heading")
_OPENING = ("empty_bag", "order_at", "pix", "confirmed", "search", "menu")
_ANY_LABEL = line_start(any_of(*_WHOLE, *_OPENING))
_LABELS = {
    **{
        name: re.compile(rf"\W*({any_of(name)})(?: (?:com|with|via) [\w ]+| \d+ ite\w+)?[^a-z]*$")
        for name in _WHOLE
    },
    **{name: re.compile(rf"\W*({any_of(name)})(?![a-z])") for name in _OPENING},
}
_BUTTONS = ("place_order", "next_step", "leave_bag")
_NEVER_LINKS = ("confirmed", "bag_heading", "checkout_heading", "search")


@dataclass(frozen=True, slots=True)
class Address:
    """A page's URL in parts. `host` is empty where there is none."""

    host: str = ""
    path: str = ""
    query: str = ""

    @classmethod
    def of(cls, url: str | None) -> "Address":
        try:
            parts = urlsplit(url or "")
            host = (parts.hostname or "").removeprefix("www.")
        except ValueError:
            return cls()
        if not host:
            return cls()
        route = parts.fragment if parts.fragment.startswith("/") else ""
        return cls(host, unquote(parts.path).lower() + route, "?" + parts.query)

    @property
    def on_ifood(self) -> bool:
        return self.host == sites.IFOOD or self.host.endswith("." + sites.IFOOD)

    def hint(self) -> tuple[PageContext, str] | None:
        """The context that the URL suggests, and its signal. A signal holds no id and no query value."""
        # iFood's shapes are tried on any host, as a copy or a practice site keeps them.
        own = [entry for entry in sites.IFOOD_PATHS if self.on_ifood or entry[0] != "SEARCH_RESULTS"]
        for name, pattern in own if self.on_ifood else (*own, *sites.COMMON_PATHS):
            if found := re.search(pattern, self.path):
                if name == "RESTAURANT" and (dish := sites.DISH_QUERY.search(self.query)):
                    return PageContext.PRODUCT, f"url:?{dish[0][1:].partition('=')[0]}"
                return PageContext(name), f"url:{found[0]}"
        return None


class Labels:
    """The visible labels of each kind, as the indexes of their pieces."""

    def __init__(self, screen: Screen) -> None:
        self._found: dict[str, dict[int, str]] = {name: {} for name in _LABELS}
        kinds: dict[str, list[tuple[str, str]]] = {}
        for at in screen.starting_with(_ANY_LABEL):
            piece = screen.pieces[at]
            if piece.traits & (Trait.COMPLEMENT | Trait.CARD):
                continue
            if piece.text not in kinds:
                key = piece.key
                kinds[piece.text] = [
                    (name, found[1]) for name, label in _LABELS.items() if (found := label.match(key))
                ]
            for name, words in kinds[piece.text]:
                if (
                    name in _BUTTONS
                    and piece.traits & (Trait.HEADING | Trait.NAVIGATION)
                    and not piece.traits & Trait.BUTTON
                ):
                    continue
                if not (name in _NEVER_LINKS and piece.traits & (Trait.ACTION | Trait.NAVIGATION)):
                    self._found[name][at] = words

    def at(self, name: str) -> list[int]:
        return list(self._found[name])

    def signals(self, *names: str) -> list[str]:
        """An order's number in a label is left out."""
        words = (
            re.sub(r" ?#?\d+", "", text).strip() for name in names for text in self._found[name].values()
        )
        return [f"label:{text}" for text in dict.fromkeys(words)][:4]

    def buttons(self, hinted: PageContext | None) -> list[int]:
        """The buttons that lead on from this step."""
        order = ("leave_bag", "next_step", "place_order") if hinted is PageContext.CART else _BUTTONS
        return next((found for name in order if (found := self.at(name))), [])
