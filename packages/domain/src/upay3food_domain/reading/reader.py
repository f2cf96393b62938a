"""From a page to its reading. Files, tabs and the extension all come through here."""

from upay3food_domain.reading.amounts.currency import NO_CURRENCY
from upay3food_domain.reading.analysis import PageAnalysis, analyse
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import Explanation, Merchant, PageContext, PageReading
from upay3food_domain.reading.place.cards import dish_dialog, marked_cards, plain_cards
from upay3food_domain.reading.place.context import context_of
from upay3food_domain.reading.place.menus import read_dish, read_menu
from upay3food_domain.reading.place.merchants import shop_of_order, shop_of_page
from upay3food_domain.reading.place.past_order import order_record
from upay3food_domain.reading.place.pix import pix_code
from upay3food_domain.reading.place.shop_terms import minimum_of_bag
from upay3food_domain.reading.proof.choice import unseen_summaries
from upay3food_domain.reading.quote import OrderQuote, Reason
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

_WITH_MENU = (PageContext.RESTAURANT, PageContext.PRODUCT, PageContext.CART)
_OF_NO_ORDER = (PageContext.SEARCH_RESULTS, PageContext.RESTAURANT, PageContext.PRODUCT, PageContext.UNKNOWN)


def read_page(page: Page) -> PageReading:
    screen, hint, labels, _, shows_a_sum, order = analysis = analyse(page)
    host, by_url = screen.text.origin.host, hint[0] if hint else None
    dialog = dish_dialog(screen, labels.at("add"), order.summary.start if order else -1)
    code = pix_code(screen)
    on_shop_page = by_url in (PageContext.RESTAURANT, PageContext.PRODUCT)
    cards = marked_cards(screen) if on_shop_page or not hint else []
    is_a_menu = by_url is PageContext.RESTAURANT or (on_shop_page and dialog if hint else labels.at("menu"))
    beneath_a_bag = not order or screen.pieces[order.summary.start].traits & (Trait.DIALOG | Trait.BAG)
    cards = cards or (plain_cards(screen) if is_a_menu and beneath_a_bag else [])
    context, signals = context_of(
        screen, hint, labels, summary=bool(order), dish=bool(dialog), code=bool(code), cards=bool(cards)
    )

    has_shop = context in _WITH_MENU and (on_shop_page or cards or screen.marked(Trait.SHOP_NAME))
    merchant = beneath = shop_of_page(screen) if has_shop else None
    if context not in _OF_NO_ORDER:
        merchant = shop_of_order(
            screen, order.summary.element if order else None, labels.at("order_at"), beneath
        )
    site = sites.site_at(host)
    if host and not (site and site.shop_path):
        named = merchant and (has_shop or merchant.by_name_only) and merchant.name
        merchant = beneath = Merchant(host, named or host)
    # A menu is remembered under the reading's merchant, so another shop's bag leaves it unread.
    own_menu = context in _WITH_MENU and (not beneath or (merchant and merchant.id == beneath.id))
    menu = read_menu(screen, cards, page.url) if cards and own_menu else None

    quote = order.quote if order else None
    if not order and context is PageContext.CHECKOUT:
        quote = OrderQuote.unread(Reason("no_summary"), NO_CURRENCY)
    elif not order and shows_a_sum and context in _OF_NO_ORDER and not (hint or cards):
        quote = OrderQuote.unread(Reason("not_a_checkout"), NO_CURRENCY)
    in_a_bag = order and context is PageContext.CART
    notes = (*(order.notes if order else ()), *unseen_summaries(screen))
    return PageReading(
        url=page.url,
        observed_at=page.observed_at,
        source=site.host if site else host or _site_of_a_file(analysis),
        context=context,
        signals=tuple(signals),
        merchant=merchant,
        quote=validate(quote) if quote else None,
        menu=menu,
        dish=read_dish(screen, dialog, page.url, menu),
        pix_code=code,
        past_order=order_record(screen) if context is PageContext.PAST_ORDER else None,
        minimum_order_cents=minimum_of_bag(screen, over_a_menu=bool(cards)) if in_a_bag else None,
        explanation=Explanation(notes, order.quote.evidence if order else ()),
    )


def _site_of_a_file(analysis: PageAnalysis) -> str:
    """A file with no address is a site's when it has that site's links, markup or wording."""
    marked = analysis.screen.marked(Trait.CARD | Trait.BAG | Trait.DISH)
    names = {name for element in marked[:8] for name in element.attrs.get("class", "").split()}
    for site in sites.known_sites():
        linked = site.shop_path and any(site.shop_path.search(href) for _, href in analysis.screen.links())
        worded = analysis.signals.named("order_at") == [f"label:{site.wording}"]
        if linked or worded or names & site.classes.keys():
            return site.host
    return "unknown"
