"""`upay3food history`: what was recorded, shown, exported, imported or forgotten."""

from collections.abc import Iterable
from itertools import islice

import click

from upay3food.commands.history_data import export_command, forget_command, import_command
from upay3food.commands.price_book import price_book
from upay3food.output import emit, json_option, show
from upay3food.showing import history as view
from upay3food.showing import spending as spent
from upay3food.showing.language import say
from upay3food.showing.phrases import line
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import Order, seen_at
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.spending import spending_by_month, spending_by_shop
from upay3food_domain.result import Result

_SHOWN = 20


class _ShowsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["show", *args]
        return super().parse_args(ctx, args)


@click.group(
    "history",
    cls=_ShowsByDefault,
    subcommand_metavar="[TEXT] | COMMAND",
    commands=[export_command, import_command, forget_command],
)
def command() -> None:
    """Show what was recorded, newest first. `history TEXT` is short for `history show TEXT`."""


@command.command("show", short_help="List carts, orders, prices or spending (the default).")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help=f"At most N; {_SHOWN} in a table.")
@click.option("--baskets", is_flag=True, help="Each basket's lowest, median and latest total instead.")
@click.option("--items", is_flag=True, help="Each menu item's price over time instead.")
@click.option("--orders", is_flag=True, help="Orders instead, imported and cancelled ones too.")
@click.option("--spending", is_flag=True, help="Delivery, service and discounts by month instead.")
@click.option("--shops", is_flag=True, help="The same by shop.")
@json_option
def _show(words: tuple[str, ...], limit: int | None, as_json: bool, **flags: bool) -> None:
    """List the carts whose shop, city or items mention TEXT."""
    text = " ".join(words)
    asked = [name for name, given in flags.items() if given and not (name == "spending" and flags["shops"])]
    if asked[1:]:
        raise click.UsageError(f"Give either --{asked[0]} or --{asked[1]}.")
    subject = asked[0] if asked else "carts"
    if subject == "spending" and text:
        raise click.UsageError("--spending covers every order, so it takes no TEXT; --shops does.")
    with price_book() as book:
        if as_json:
            for result in islice(_listed(book, subject, text), limit):
                emit(result.to_dict())
        elif not _show_tables(book, subject, text, limit or _SHOWN):
            show([line(_nothing(subject, text))])


def _listed(book: PriceBook, subject: str, text: str) -> Iterable[Result | MarketObservation | Order]:
    match subject:
        case "baskets":
            return book.basket_histories(text)
        case "items":
            return book.item_histories(text)
        case "orders":
            return book.orders(text)
        case "spending":
            return book.spending()
        case "shops":
            return spending_by_shop(book.orders(text))
    return book.history(text)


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
        more = say(
            f"These are the latest {limit}; --limit shows more.", f"Os últimos {limit}; --limit mostra mais."
        )
        show([line(more, "dim")])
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
        return say(f"Nothing recorded mentions “{text}”.", f"Nada no histórico menciona “{text}”.")
    if subject == "items":
        return say("No menu has been read yet.", "Nenhum cardápio foi lido ainda.")
    return say(
        f"{'Nothing' if subject in ('carts', 'baskets') else 'No order'} is recorded yet. "
        "Order with the extension on, `upay3food read` a saved page, or `upay3food history import` iFood's "
        "copy of your data.",
        "Nada registrado ainda. Peça com a extensão ligada, leia uma página salva com `upay3food read`, ou "
        "traga a cópia dos seus dados do iFood com `upay3food history import`.",
    )
