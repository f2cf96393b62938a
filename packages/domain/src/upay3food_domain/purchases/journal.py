"""The purchases that this side has asked for. The relay lists none to an agent, and knows no pages."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from upay3food_domain.dict_fields import Fields
from upay3food_domain.folding import fold
from upay3food_domain.prices.notes import readable
from upay3food_domain.prices.stores import AGENTS_PURCHASES, Note, NoteStore
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.web.origins import origin_of

_KEPT = 200
_NAMES_A_PAGE = re.compile(r"id|p|route|controller|prato|sku|.*(?:product|item|variant).*", re.IGNORECASE)


@dataclass(frozen=True, slots=True, repr=False)
class JournalEntry:
    """One purchase that the agent's side asked for.

    `item_urls` has each item's title, with the address of its page if that was seen.
    """

    purchase_id: str
    asked_at: str
    shop: str
    shop_name: str | None
    checkout_url: str | None
    item_urls: Mapping[str, str | None]

    @classmethod
    def from_dict(cls, data: Note) -> "JournalEntry":
        fields = Fields(data)
        items = fields.nested("item_urls")
        return cls(
            fields.text("purchase_id"),
            fields.text("asked_at"),
            fields.text("shop"),
            fields.text_or_none("shop_name"),
            fields.text_or_none("checkout_url"),
            {title: items.text_or_none(title) for title in items},
        )

    def mentions(self, text: str) -> bool:
        known = fold(" ".join([self.shop, self.shop_name or "", *self.item_urls]))
        return all(word in known for word in fold(text).split())


class Journal:
    def __init__(self, notes: NoteStore, observer_id: str) -> None:
        self._notes, self._observer_id = notes, observer_id

    def add(
        self, purchase: Purchase, reading: PageReading | None, item_urls: Mapping[str, str | None]
    ) -> None:
        """An item whose page was not seen this time keeps the address that it last had at that shop."""
        shop = purchase.question.merchant

        def decide(notes: Mapping[str, Note]) -> dict[str, Note | None]:
            earlier = _newest_first(notes)
            here = [entry for entry in reversed(earlier) if entry.shop == shop]
            known = {title: url for entry in here for title, url in entry.item_urls.items() if url}
            entry = JournalEntry(
                purchase.id,
                purchase.asked_at.isoformat(),
                shop,
                purchase.question.shop_name or None,
                _without_secrets(reading.url if reading else None),
                {title: _without_secrets(url) or known.get(title) for title, url in item_urls.items()},
            )
            return {**dict.fromkeys(old.purchase_id for old in earlier[_KEPT:]), purchase.id: asdict(entry)}

        self._notes.revise(AGENTS_PURCHASES, self._observer_id, decide)

    def newest_first(self, text: str = "") -> list[JournalEntry]:
        entries = _newest_first(self._notes.folder(AGENTS_PURCHASES, self._observer_id))
        return [entry for entry in entries if entry.mentions(text)]


def _newest_first(notes: Mapping[str, Note]) -> list[JournalEntry]:
    return sorted(readable(notes.values(), JournalEntry.from_dict), key=lambda e: e.asked_at, reverse=True)


def _without_secrets(url: str | None) -> str | None:
    """A query can hold a login, so only the fields that name a page are kept."""
    if not url or not (origin := origin_of(url)):
        return None
    parts = urlsplit(url)
    query = urlencode([pair for pair in parse_qsl(parts.query) if _NAMES_A_PAGE.fullmatch(pair[0])], safe="/")
    return f"{origin}{parts.path}{'?' * bool(query)}{query}"
