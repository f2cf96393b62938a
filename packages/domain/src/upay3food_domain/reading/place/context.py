"""Which context a page is. An open dish dialog or bag outranks the page beneath it."""

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page_reading import PageContext as Context
from upay3food_domain.reading.place.address import Hint
from upay3food_domain.reading.rows.signals import BUTTONS, Signals
from upay3food_domain.reading.text.elements import count
from upay3food_domain.reading.words.markup import Trait

_BROWSING = (Context.RESTAURANT, Context.PRODUCT, Context.SEARCH_RESULTS)


def context_of(
    screen: Screen, hint: Hint | None, labels: Signals, *, summary: bool, dish: bool, code: bool, cards: bool
) -> tuple[Context, list[str]]:
    """With its signals. The flags say whether a summary, a dish's dialog, a Pix code and a menu are seen."""
    url, named = hint[0] if hint else None, labels.named
    pix, menu = ["text:pix code"] * code + named("pix"), named("menu") + ["markup:menu cards"] * cards
    placing, onward, heading = named("place_order"), named("next_step"), named("checkout_heading")
    in_bag, shop = named("leave_bag", "bag_heading", "empty_bag"), screen.marked(Trait.SHOP_NAME)
    # While the order can still be placed, "Pix" and "confirmed" are only a way to pay or a step to come.
    elsewhere = url in _BROWSING or (url is Context.UNKNOWN and not code)
    over = not elsewhere and not (summary and labels.at(*BUTTONS))
    # A bag says "Finalizar compra" too; only a checkout names the step to come, in more words.
    names_a_step = any(sum(len(word) > 1 for word in signal.split()) > 2 for signal in onward)
    ordering = summary and url is not Context.UNKNOWN
    is_a_bag = labels.at("leave_bag") or (in_bag and not (heading and names_a_step))
    bag_on_top = _bag_is_on_top(screen, labels, summary)
    searching = url is Context.SEARCH_RESULTS or (labels.at("search") and not (url or shop))
    first_that_holds = (
        (dish, Context.PRODUCT, ["dialog:dish", *named("add")]),
        (bag_on_top, Context.CART, ["dialog:bag", *named("leave_bag", "order_at", "empty_bag")]),
        (url is Context.ORDER_CONFIRMATION and not (code and labels.at("pix")), url, named("confirmed")),
        (url in (Context.PIX_PAYMENT, Context.PAST_ORDER), url, pix),
        (over and pix, Context.PIX_PAYMENT, pix),
        (over and labels.at("confirmed"), Context.ORDER_CONFIRMATION, named("confirmed")),
        (url is Context.CHECKOUT, url, placing + onward),
        (url is Context.CART, url, in_bag + onward),
        (placing and (summary or not (url or menu)), Context.CHECKOUT, placing),
        (labels.at("empty_bag") and not (summary or url or cards), Context.CART, named("empty_bag")),
        (ordering and is_a_bag, Context.CART, in_bag + named("order_at")),
        (ordering and not url and (heading or names_a_step), Context.CHECKOUT, onward + heading),
        (ordering, Context.CART, ["label:subtotal", *onward, *named("order_at")]),
        (searching, Context.SEARCH_RESULTS, named("search")),
        (url, url, menu if url is Context.RESTAURANT else []),
        (cards or shop, Context.RESTAURANT, menu or ["markup:shop heading"]),
        (len(labels.at("add")) == 1, Context.PRODUCT, named("add")),
    )
    for holds, context, signals in first_that_holds:
        if holds and context:
            return context, [hint[1], *signals] if hint and url is context else signals
    return Context.UNKNOWN, []


def _bag_is_on_top(screen: Screen, labels: Signals, summary: bool) -> bool:
    """A drawer with the bag's own button, or with word that the bag is empty."""
    own, placing = labels.at("empty_bag", *["leave_bag"] * summary), labels.at("place_order")
    spans = [screen.spans[dialog] for dialog in screen.marked(Trait.DIALOG)]
    return any(count(own, *span) and not count(placing, *span) for span in spans)
