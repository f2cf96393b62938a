"""From a page to its reading. Files, tabs and the extension all come through here."""

from upay3food_domain.reading.amounts.currency import NO_CURRENCY
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import (
    Explanation,
    Menu,
    MenuItem,
    Merchant,
    PageContext,
    PageReading,
)
from upay3food_domain.reading.place import menus
from upay3food_domain.reading.place.context import Sighted, context_of
from upay3food_domain.reading.place.merchants import shop_of_order, shop_of_page
from upay3food_domain.reading.place.past_order import order_record
from upay3food_domain.reading.place.pix import pix_code
from upay3food_domain.reading.proof.choice import unseen_summaries
from upay3food_domain.reading.quote import OrderQuote, Reason
from upay3food_domain.reading.scene import Scene, scene_of
from upay3food_domain.reading.text.elements import count
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

__all__ = ["Explanation", "Menu", "MenuItem", "Merchant", "PageContext", "PageReading", "read_page"]

_WITH_MENU = (PageContext.RESTAURANT, PageContext.PRODUCT, PageContext.CART)
_OF_AN_ORDER = (
    PageContext.CART,
    PageContext.CHECKOUT,
    PageContext.PIX_PAYMENT,
    PageContext.ORDER_CONFIRMATION,
    PageContext.PAST_ORDER,
)


def read_page(page: Page) -> PageReading:
    screen, hint, labels, _, shows_a_sum, order = scene = scene_of(page)
    address = screen.text.origin
    by_url = hint[0] if hint else None
    dialog = menus.dish_dialog(screen, labels.at("add"), order.summary.start if order else None)
    code = pix_code(screen)
    on_shop_page = by_url in (PageContext.RESTAURANT, PageContext.PRODUCT)
    cards = menus.marked_cards(screen) if on_shop_page or by_url is None else []
    if not cards and (
        by_url is PageContext.RESTAURANT or (on_shop_page and dialog) or (not by_url and labels.at("menu"))
    ):
        beneath_a_bag = order is None or screen.pieces[order.summary.start].traits & (
            Trait.DIALOG | Trait.BAG
        )
        cards = menus.plain_cards(screen) if beneath_a_bag else []
    seen = Sighted(
        summary=order is not None,
        bag_on_top=_bag_is_on_top(scene),
        dish_dialog=dialog is not None,
        pix_code=code is not None,
        cards=bool(cards),
        shop_heading=bool(screen.marked(Trait.SHOP_NAME)),
    )
    context, signals = context_of(hint, labels, seen)

    has_shop = context in _WITH_MENU and (on_shop_page or bool(cards) or seen.shop_heading)
    merchant = beneath = shop_of_page(screen) if has_shop else None
    if context in _OF_AN_ORDER:
        merchant = shop_of_order(
            screen, order.summary.element if order else None, labels.at("order_at"), beneath
        )
    by_uuid = merchant is not None and not merchant.by_name_only
    site = sites.site_at(address.host)
    if address.host and not (site and site.shop_path):
        named = merchant and (has_shop or not by_uuid) and merchant.name
        merchant = beneath = Merchant(address.host, named or address.host)
    # A menu is remembered under the reading's merchant, so another shop's bag leaves it unread.
    own_menu = context in _WITH_MENU and (
        beneath is None or (merchant is not None and merchant.id == beneath.id)
    )
    menu = menus.read_menu(screen, cards, page.url) if cards and own_menu else None
    quote = order.quote if order else None
    if not order and (
        context is PageContext.CHECKOUT
        or (shows_a_sum and context not in _OF_AN_ORDER and not (hint or cards))
    ):
        doubt = Reason("no_summary" if context is PageContext.CHECKOUT else "not_a_checkout")
        quote = OrderQuote.unread(doubt, NO_CURRENCY)
    return PageReading(
        url=page.url,
        observed_at=page.observed_at,
        source=site.host if site else address.host or _site_of_a_file(scene),
        context=context,
        signals=tuple(signals),
        merchant=merchant,
        quote=validate(quote) if quote else None,
        menu=menu,
        dish=menus.read_dish(screen, dialog, page.url, menu) if dialog else _dish_in_url(address.query, menu),
        pix_code=code,
        past_order=order_record(screen) if context is PageContext.PAST_ORDER else None,
        explanation=Explanation(
            (*(order.notes if order else ()), *unseen_summaries(screen)),
            order.quote.evidence if order else (),
        ),
    )


def _bag_is_on_top(scene: Scene) -> bool:
    """A drawer with the bag's own button, or with word that the bag is empty."""
    own = scene.signals.at("empty_bag", *(["leave_bag"] if scene.order else []))
    placing = scene.signals.at("place_order")
    spans = [scene.screen.spans[dialog] for dialog in scene.screen.marked(Trait.DIALOG)]
    return any(count(own, *span) and not count(placing, *span) for span in spans)


def _dish_in_url(query: str, menu: Menu | None) -> MenuItem | None:
    found = sites.dish_in(query)
    return next((item for item in menu.items if item.id == found["id"]), None) if found and menu else None


def _site_of_a_file(scene: Scene) -> str:
    """A file with no address is a site's when it has that site's links, markup or wording."""
    marked = scene.screen.marked(Trait.CARD | Trait.BAG | Trait.DISH)
    names = {name for element in marked[:8] for name in element.attrs.get("class", "").split()}
    for site in sites.known_sites():
        linked = site.shop_path and any(site.shop_path.search(href) for _, href in scene.screen.links())
        if (
            linked
            or names & site.classes.keys()
            or scene.signals.named("order_at") == [f"label:{site.wording}"]
        ):
            return site.host
    return "unknown"
