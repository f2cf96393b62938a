"""All that there is to tell the buyer about one page."""

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from upay3food_domain.prices.breakdown import Breakdown
from upay3food_domain.prices.carts import Effect
from upay3food_domain.prices.comparison import Comparison, SeenTotal
from upay3food_domain.prices.estimates import Estimate
from upay3food_domain.prices.history import BasketHistory
from upay3food_domain.prices.item_prices import ItemHistory
from upay3food_domain.prices.line_by_line import LineComparison
from upay3food_domain.prices.menus import link_to
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.orders import Unmatched
from upay3food_domain.prices.past_orders import PastOrder
from upay3food_domain.prices.pix_check import PixCheck
from upay3food_domain.prices.products import cost_of, product_on, stated_size
from upay3food_domain.prices.ranking import DishPlace, MenuRanking, rank_menu
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant, PageReading
from upay3food_domain.result import plain

if TYPE_CHECKING:
    from upay3food_domain.prices.search.target_prices import TargetMet


@dataclass(frozen=True, slots=True, kw_only=True)
class PageReport:
    """The report on one page.

    Each part is None, or empty, where the page gives no ground for it.

    `merchant` is the page's, completed from its cart or menu. `effect` is what the page did to its cart, and
    `observation` that cart when the page changed it: the only thing that may be uploaded. `estimates` are
    given when no cart is comparable, as are `lines`, or else only those that undercut the cheapest cart.
    `may_be_cheaper` is the first that does. `ordered` is the cart that a confirmation or a past
    order's page is of, and `not_ordered_because` says why there is none. `past_order` is an order of which
    only the total is known.
    """

    reading: PageReading
    merchant: Merchant | None = None
    effect: Effect | None = None
    observation: MarketObservation | None = None
    breakdown: Breakdown | None = None
    comparison: Comparison | None = None
    history: BasketHistory | None = None
    estimates: tuple[Estimate, ...] = ()
    may_be_cheaper: Estimate | None = None
    menu_to_rank: Menu | None = None
    menu_remembered: bool = False
    menu_forgotten: bool = False
    dish: DishPlace | None = None
    pix: PixCheck | None = None
    ordered: SeenTotal | None = None
    not_ordered_because: Unmatched | None = None
    past_order: PastOrder | None = None
    lines: tuple[LineComparison, ...] = ()
    item_prices: tuple[ItemHistory, ...] = ()
    targets: tuple["TargetMet", ...] = ()

    @property
    def ranking(self) -> MenuRanking | None:
        """Worked out on demand, since nobody shows it beside a bag."""
        return rank_menu(self.menu_to_rank) if self.menu_to_rank else None

    @property
    def recorded(self) -> bool:
        return self.observation is not None

    @property
    def superseded(self) -> bool:
        """A newer state of this cart was already known, so this one should not be shown as current."""
        return self.effect == "superseded"

    @property
    def new_low(self) -> bool:
        return self.history is not None and self.history.new_low and not self.superseded

    def to_dict(self) -> dict[str, Any]:
        """Neither the page's URL nor its Pix code is in it."""
        reading = self.reading
        parts = (part.name for part in fields(self) if part.name not in ("reading", "menu_to_rank"))
        return {
            "context": reading.context.value,
            "signals": list(reading.signals),
            "source": reading.source,
            "observed_at": plain(reading.observed_at),
            "merchant": plain(self.merchant),
            "quote": plain(reading.quote),
            "menu": [_menu_entry(item) for item in reading.menu.items] if reading.menu else [],
            "recorded": self.recorded,
            "superseded": self.superseded,
            "new_low": self.new_low,
            "ranking": plain(self.ranking),
        } | {name: plain(getattr(self, name)) for name in parts}


def _menu_entry(item: MenuItem) -> dict[str, Any]:
    size = product_on(item).size if item.rate else stated_size(item.title, item.size_text)
    return {
        "id": item.id,
        "title": item.title,
        "section": item.section,
        "price_cents": cost_of(item),
        "original_price_cents": cost_of(replace(item, price_cents=item.original_price_cents)),
        "by_weight": bool(item.rate),
        "from_price": item.from_price,
        "sold_out": item.sold_out,
        "volume_ml": size.number if size and size.unit == "ml" else None,
        "weight_g": size.number if size and size.unit == "g" else None,
        "url": link_to(item),
    }
