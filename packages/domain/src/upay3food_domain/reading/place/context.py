"""Which context a page is. An open dish dialog or bag outranks the page beneath it."""

from dataclasses import dataclass

from upay3food_domain.reading.page_reading import PageContext
from upay3food_domain.reading.rows.signals import Signals

_AFTER_THE_ORDER = (PageContext.PIX_PAYMENT, PageContext.ORDER_CONFIRMATION)


@dataclass(frozen=True, slots=True)
class Sighted:
    """What is on screen besides labels. `bag_on_top` is a bag in an open drawer or dialog."""

    summary: bool
    bag_on_top: bool
    dish_dialog: bool
    pix_code: bool
    cards: bool
    shop_heading: bool


def context_of(
    hint: tuple[PageContext, str] | None, labels: Signals, seen: Sighted
) -> tuple[PageContext, list[str]]:
    by_url, from_url = (hint[0], [hint[1]]) if hint else (None, [])
    context, signals = (
        _on_top(labels, seen)
        or _after_ordering(by_url, labels, seen)
        or _ordering(by_url, labels, seen)
        or _browsing(by_url, labels, seen)
    )
    return context, (from_url if by_url is context else []) + signals


def _on_top(labels: Signals, seen: Sighted) -> tuple[PageContext, list[str]] | None:
    if seen.dish_dialog:
        return PageContext.PRODUCT, ["dialog:dish", *labels.named("add")]
    if seen.bag_on_top:
        return PageContext.CART, ["dialog:bag", *labels.named("leave_bag", "order_at", "empty_bag")]
    return None


def _after_ordering(
    by_url: PageContext | None, labels: Signals, seen: Sighted
) -> tuple[PageContext, list[str]] | None:
    pix = [*(["text:pix code"] if seen.pix_code else []), *labels.named("pix")]
    confirmed = labels.named("confirmed")
    if by_url is PageContext.ORDER_CONFIRMATION and not (seen.pix_code and labels.at("pix")):
        return by_url, confirmed
    if by_url in (PageContext.PIX_PAYMENT, PageContext.PAST_ORDER):
        return by_url, pix
    # While the order can still be placed, these words are only a way to pay or a step to come.
    can_order = seen.summary and (
        labels.at("place_order") or labels.at("next_step") or labels.at("leave_bag")
    )
    browsing = by_url in (PageContext.RESTAURANT, PageContext.PRODUCT, PageContext.SEARCH_RESULTS)
    if can_order or browsing or (by_url is PageContext.UNKNOWN and not seen.pix_code):
        return None
    if pix:
        return PageContext.PIX_PAYMENT, pix
    return (PageContext.ORDER_CONFIRMATION, confirmed) if confirmed else None


def _ordering(
    by_url: PageContext | None, labels: Signals, seen: Sighted
) -> tuple[PageContext, list[str]] | None:
    placing, onward = labels.named("place_order"), labels.named("next_step")
    in_bag = labels.named("leave_bag", "bag_heading", "empty_bag")
    if by_url is PageContext.CHECKOUT:
        return by_url, placing + onward
    if by_url is PageContext.CART:
        return by_url, in_bag + onward
    if not seen.summary:
        if by_url is None and placing and not (seen.cards or labels.at("menu")):
            return PageContext.CHECKOUT, placing
        emptied = by_url is None and labels.at("empty_bag") and not seen.cards
        return (PageContext.CART, labels.named("empty_bag")) if emptied else None
    if placing:
        return PageContext.CHECKOUT, placing
    if by_url is PageContext.UNKNOWN:
        return None
    heading = labels.named("checkout_heading")
    if labels.at("leave_bag") or (in_bag and not (onward and heading and not _says_finish(onward))):
        return PageContext.CART, in_bag + labels.named("order_at")
    if by_url is None and (heading or (onward and not _says_finish(onward))):
        return PageContext.CHECKOUT, onward + heading
    return PageContext.CART, ["label:subtotal", *onward, *labels.named("order_at")]


def _says_finish(onward: list[str]) -> bool:
    """A bag says "Finalizar compra" too; only a checkout names the step to come, in more words."""
    return all(len([word for word in signal.split() if len(word) > 1]) < 3 for signal in onward)


def _browsing(by_url: PageContext | None, labels: Signals, seen: Sighted) -> tuple[PageContext, list[str]]:
    menu = [*labels.named("menu"), *(["markup:menu cards"] if seen.cards else [])]
    search = labels.named("search")
    if by_url is not None:
        return by_url, {PageContext.RESTAURANT: menu, PageContext.SEARCH_RESULTS: search}.get(by_url, [])
    if search and not seen.shop_heading:
        return PageContext.SEARCH_RESULTS, search
    if seen.cards or seen.shop_heading:
        return PageContext.RESTAURANT, menu or ["markup:shop heading"]
    if len(labels.at("add")) == 1:
        return PageContext.PRODUCT, labels.named("add")
    return PageContext.UNKNOWN, []
