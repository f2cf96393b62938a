"""From a page to its reading. Files, tabs and the extension all come through here."""

import re

from upay3food_domain.reading import menus
from upay3food_domain.reading.context import Sighted, context_of
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.merchants import shop_of_order, shop_of_page
from upay3food_domain.reading.order import Order, read_order
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import (
    Explanation,
    Menu,
    MenuItem,
    Merchant,
    PageContext,
    PageReading,
)
from upay3food_domain.reading.screen import Screen, count
from upay3food_domain.reading.signals import Address, Labels
from upay3food_domain.reading.summary_choice import unseen_summaries
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

__all__ = ["Explanation", "Menu", "MenuItem", "Merchant", "PageContext", "PageReading", "read_page"]

_PIX_CODE = re.compile(r"000201.{20,600}6304[0-9A-Fa-f]{4}|00020101\S.*")
_WITH_MENU = (PageContext.RESTAURANT, PageContext.PRODUCT, PageContext.CART)
_OF_AN_ORDER = (
    PageContext.CART,
    PageContext.CHECKOUT,
    PageContext.PIX_PAYMENT,
    PageContext.ORDER_CONFIRMATION,
)


def read_page(page: Page) -> PageReading:
    screen = Screen(page)
    address = Address.of(page.url)
    hint = address.hint()
    by_url = hint[0] if hint else None
    labels = Labels(screen)
    order = read_order(screen, labels.buttons(by_url))
    summary = order.choice.summary.element if order else None
    dialog = menus.dish_dialog(
        screen, labels.at("add"), order.choice.summary.subtotal.start if order else None
    )
    pix_code = _pix_code(screen)
    on_shop_page = by_url in (PageContext.RESTAURANT, PageContext.PRODUCT)
    cards = menus.marked_cards(screen) if on_shop_page or by_url is None else []
    if not cards and (
        by_url is PageContext.RESTAURANT or (on_shop_page and dialog) or (not by_url and labels.at("menu"))
    ):
        cards = [] if order and not _is_on_top(screen, order) else menus.plain_cards(screen)
    seen = Sighted(
        summary=order is not None,
        bag_on_top=_bag_is_on_top(screen, labels, order),
        dish_dialog=dialog is not None,
        pix_code=pix_code is not None,
        cards=bool(cards),
        shop_heading=bool(screen.marked(Trait.SHOP_NAME)),
    )
    context, signals = context_of(hint, labels, seen)

    has_shop = context in _WITH_MENU and (on_shop_page or bool(cards) or seen.shop_heading)
    beneath = shop_of_page(screen, address) if has_shop else None
    merchant = (
        shop_of_order(screen, summary, labels.at("order_at"), beneath) if context in _OF_AN_ORDER else beneath
    )
    by_uuid = merchant is not None and not merchant.by_name_only
    if address.host and not address.on_ifood:
        merchant = beneath = Merchant(
            address.host,
            merchant.name if merchant and merchant.name and (has_shop or not by_uuid) else address.host,
        )
    # A menu is remembered under the reading's merchant, so another shop's bag leaves it unread.
    own_menu = context in _WITH_MENU and (
        beneath is None or (merchant is not None and merchant.id == beneath.id)
    )
    menu = menus.read_menu(screen, cards, page.url) if cards and own_menu else None
    return PageReading(
        url=page.url,
        observed_at=page.observed_at,
        source=_source(screen, address, labels, by_uuid=by_uuid),
        context=context,
        signals=tuple(signals),
        merchant=merchant,
        quote=validate(order.quote) if order else None,
        menu=menu,
        dish=menus.read_dish(screen, dialog, page.url, menu) if dialog else _dish_in_url(address, menu),
        pix_code=pix_code,
        explanation=Explanation(
            (*(order.choice.notes if order else ()), *unseen_summaries(screen)),
            order.quote.evidence if order else (),
        ),
    )


def _is_on_top(screen: Screen, order: Order) -> bool:
    return bool(screen.pieces[order.choice.summary.subtotal.start].traits & (Trait.DIALOG | Trait.BAG))


def _bag_is_on_top(screen: Screen, labels: Labels, order: Order | None) -> bool:
    """A drawer with the bag's own button, or with word that the bag is empty."""
    own = sorted([*labels.at("empty_bag"), *(labels.at("leave_bag") if order else ())])
    placing = labels.at("place_order")
    spans = [screen.spans[dialog] for dialog in screen.marked(Trait.DIALOG)]
    return any(count(own, *span) and not count(placing, *span) for span in spans)


def _pix_code(screen: Screen) -> str | None:
    for at in screen.holding("000201"):
        # The payee's name may hold runs of spaces that the checksum covers, so the text is taken untidied.
        own = "".join(child for child in screen.pieces[at].element.children if isinstance(child, str))
        for text in (own, screen.pieces[at].text):
            if found := _PIX_CODE.search(re.sub(r"\s*[\r\n]\s*", "", text[:2000])):
                return found[0].strip()
    return None


def _dish_in_url(address: Address, menu: Menu | None) -> MenuItem | None:
    found = sites.DISH_QUERY.search(address.query)
    return next((item for item in menu.items if item.id == found["id"]), None) if found and menu else None


def _source(screen: Screen, address: Address, labels: Labels, *, by_uuid: bool) -> str:
    """A file with no URL is iFood's when it has iFood's links, markup or wording."""
    if address.host:
        return sites.IFOOD if address.on_ifood else address.host
    like_ifood = (
        by_uuid
        or screen.marked(Trait.CARD | Trait.BAG | Trait.DISH)
        or labels.signals("order_at") == ["label:seu pedido em"]
    )
    return sites.IFOOD if like_ifood else "unknown"
