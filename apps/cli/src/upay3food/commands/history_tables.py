"""Chooses the tables that `upay3food history` shows to a person."""

from upay3food.output import show
from upay3food.showing import history as view, spending as spent
from upay3food.showing.layout import line
from upay3food_domain.prices.past_orders import CartOrOrder, Order, seen_at
from upay3food_domain.prices.price_book import PriceBook
from upay3food_messages import say


def show_history(book: PriceBook, subject: str, text: str, limit: int) -> None:
    if not _show_tables(book, subject, text, limit):
        show([line(_why_empty(subject, text))])


def _show_tables(book: PriceBook, subject: str, text: str, limit: int) -> bool:
    """Returns whether there was anything to show."""
    if subject == "baskets":
        baskets = book.basket_histories(text)[:limit]
        show(view.baskets(baskets) if baskets else [])
        return bool(baskets)
    if subject == "items":
        items = book.item_histories(text)[:limit]
        show(view.items(items) if items else [])
        return bool(items)
    if subject == "orders":
        orders = book.orders(text, limit + 1)
        return _show_list([order.best for order in orders], orders, limit)
    if subject == "carts":
        return _show_overview(book, text, limit)
    if subject == "shops":
        months, shops = [], book.spending_by_shop(text, limit)
    else:
        overview = book.overview(limit=0)
        months, shops = overview.by_month.lines(), overview.by_shop.lines(limit)
    show(spent.in_detail(months, shops) if shops else [])
    return bool(shops)


def _show_overview(book: PriceBook, text: str, limit: int) -> bool:
    overview = book.overview(text, limit=limit + 1)
    totals = [order.best for order in overview.orders if order.total_only and not order.cancelled]
    listed = _show_list([*totals, *overview.carts[: limit + 1]], overview.orders, limit)
    if repeated := [basket for basket in overview.baskets() if basket.count > 1]:
        show(["", *view.baskets(repeated[:limit])])
    if moved := [item for item in book.item_histories(text, only_news=not text) if item.earlier]:
        show(["", *view.items(moved[:limit])])
    if not text and (months := overview.by_month.lines()):
        show(["", *spent.overview(months[:limit])])
    return listed or bool(moved)


def _show_list(seen: list[CartOrOrder], orders: list[Order], limit: int) -> bool:
    if seen:
        latest = sorted(seen, key=seen_at, reverse=True)[:limit]
        show(view.carts(latest, cancelled={order.best.id for order in orders if order.cancelled}))
    if len(seen) > limit:
        show([line(say("history.more", limit=limit), "dim")])
    return bool(seen)


def _why_empty(subject: str, text: str) -> str:
    if text:
        return say("history.no_match", text=text)
    if subject == "items":
        return say("history.no_menus")
    return say("history.empty" if subject in ("carts", "baskets") else "history.no_orders")
