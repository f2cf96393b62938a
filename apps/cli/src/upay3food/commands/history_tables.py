"""Chooses the tables that `upay3food history` shows to a person."""

from itertools import islice

from upay3food.output import show
from upay3food.showing import history as view
from upay3food.showing import spending as spent
from upay3food.showing.phrases import line
from upay3food_domain.prices.past_orders import Order, seen_at
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.spending import spending_by_month, spending_by_shop
from upay3food_messages import say


def show_history(book: PriceBook, subject: str, text: str, limit: int) -> None:
    if not _show_tables(book, subject, text, limit):
        show([line(_nothing(subject, text))])


def _show_tables(book: PriceBook, subject: str, text: str, limit: int) -> bool:
    """False when there is nothing to show."""
    if subject == "baskets":
        baskets = book.basket_histories(text)[:limit]
        show(view.baskets(baskets) if baskets else [])
        return bool(baskets)
    if subject == "items":
        items = book.item_histories(text)[:limit]
        show(view.items(items) if items else [])
        return bool(items)
    orders = book.orders(text)
    if subject in ("spending", "shops"):
        months = spending_by_month(orders, None) if subject == "spending" else []
        shops = spending_by_shop(orders, limit)
        show(spent.in_detail(months, shops) if shops else [])
        return bool(shops)
    return _show_overview(book, orders, text, limit, only_orders=subject == "orders")


def _show_overview(book: PriceBook, orders: list[Order], text: str, limit: int, *, only_orders: bool) -> bool:
    seen = [one.best for one in orders if only_orders or (one.total_only and not one.cancelled)]
    seen += [] if only_orders else islice(book.history(text), limit + 1)
    seen.sort(key=seen_at, reverse=True)
    if seen:
        show(view.carts(seen[:limit], {order.best.id for order in orders if order.cancelled}))
    if len(seen) > limit:
        show([line(say("history.more", limit=limit), "dim")])
    if only_orders:
        return bool(seen)
    if repeated := [basket for basket in book.basket_histories(text) if basket.count > 1]:
        show(["", *view.baskets(repeated[:limit])])
    if moved := [item for item in book.item_histories(text, only_news=not text) if item.earlier]:
        show(["", *view.items(moved[:limit])])
    if not text and (months := spending_by_month(orders, None)):
        show(["", *spent.overview(months[:limit])])
    return bool(seen or moved)


def _nothing(subject: str, text: str) -> str:
    if text:
        return say("history.no_match", text=text)
    if subject == "items":
        return say("history.no_menus")
    return say("history.empty" if subject in ("carts", "baskets") else "history.no_orders")
