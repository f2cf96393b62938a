"""All that one page says: where the buyer is, at which shop, and what it costs."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from upay3food_domain.reading.gate import InvalidQuote, ValidQuote
from upay3food_domain.reading.quote import Evidence
from upay3food_domain.result import Result


class PageContext(StrEnum):
    """The kind of page that the buyer is on."""

    SEARCH_RESULTS = "SEARCH_RESULTS"
    RESTAURANT = "RESTAURANT"
    PRODUCT = "PRODUCT"
    CART = "CART"
    CHECKOUT = "CHECKOUT"
    PIX_PAYMENT = "PIX_PAYMENT"
    ORDER_CONFIRMATION = "ORDER_CONFIRMATION"
    PAST_ORDER = "PAST_ORDER"
    UNKNOWN = "UNKNOWN"


@dataclass(frozen=True, slots=True)
class Merchant(Result):
    """A shop.

    `id` is a marketplace's UUID, or `name:<folded name>` where the page gives only a name, or the host.

    One order can show its shop by UUID on one page and by name alone on the next.
    """

    id: str
    name: str | None = None
    city: str | None = None

    @property
    def by_name_only(self) -> bool:
        return self.id.startswith("name:")


@dataclass(frozen=True, slots=True)
class MenuItem:
    """One item of a menu.

    `from_price` marks "A partir de". `id` is the site's own, or else made from the title and price.

    `size_text` is the card's own field for the size, such as "Garrafa 2l". With a `rate`, such as "1 kg",
    the prices are for that measure and not for the item.
    """

    id: str
    title: str
    details: str | None = None
    section: str | None = None
    price_cents: int | None = None
    original_price_cents: int | None = None
    from_price: bool = False
    sold_out: bool = False
    url: str | None = None
    size_text: str | None = None
    rate: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """A shop's items and terms.

    `delivery_minutes` is the least and the most. A `closed` shop may also be one that is out of range.
    """

    items: tuple[MenuItem, ...]
    delivery_fee_cents: int | None = None
    minimum_order_cents: int | None = None
    currency: str = "BRL"
    delivery_minutes: tuple[int, int] | None = None
    closed: bool = False


@dataclass(frozen=True, slots=True)
class OrderRecord:
    """What a past order's page says of it. `placed_at` is on the buyer's clock, so it has no zone."""

    placed_at: datetime | None
    cancelled: bool = False


@dataclass(frozen=True, slots=True)
class SummaryNote:
    """One candidate summary. `why` is `chosen`, `agrees`, `disagrees`, `hidden` or `no_total`."""

    element: str
    total_cents: int | None
    kept: bool
    why: str


@dataclass(frozen=True, slots=True)
class Explanation(Result):
    """Which summaries were found, and where each field was read."""

    summaries: tuple[SummaryNote, ...] = ()
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class PageReading:
    """All that was read from one page.

    `source` is the site's host without `www.`, or `unknown`. `url` keeps its query: never store it.

    `quote` is None where no summary is on screen. The menu of a shop's page is read under a dialog too.
    """

    url: str | None = field(repr=False)
    observed_at: datetime
    source: str
    context: PageContext
    signals: tuple[str, ...] = ()
    merchant: Merchant | None = None
    quote: ValidQuote | InvalidQuote | None = None
    menu: Menu | None = None
    dish: MenuItem | None = None
    pix_code: str | None = field(default=None, repr=False)
    explanation: Explanation = field(default_factory=Explanation, repr=False)
    past_order: OrderRecord | None = None
    minimum_order_cents: int | None = None
    """What a bag says that its items must come to."""
