"""`upay3food history`: what was recorded, shown, exported or forgotten."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

from upay3food.containers.reading import reading_container
from upay3food.exporting import export
from upay3food.output import emit, json_option, show
from upay3food.showing import history as view
from upay3food.showing.phrases import counted, line
from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.result import Result

_SHOWN = 20
_SHORTEST_ID = 4


class _ShowsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["show", *args]
        return super().parse_args(ctx, args)


@click.group("history", cls=_ShowsByDefault, subcommand_metavar="[TEXT] | COMMAND")
def command() -> None:
    """Show what was recorded, newest first. `history TEXT` is short for `history show TEXT`."""


@command.command("show", short_help="List carts, baskets or spending (the default).")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help=f"At most N; {_SHOWN} in a table.")
@click.option("--baskets", is_flag=True, help="Each basket's lowest, median and latest total instead.")
@click.option("--spending", is_flag=True, help="Spending and fees by month instead.")
@json_option
def _show(words: tuple[str, ...], limit: int | None, baskets: bool, spending: bool, as_json: bool) -> None:
    """List the carts whose shop, city or items mention TEXT."""
    text = " ".join(words)
    if spending and (baskets or text):
        raise click.UsageError("--spending covers every order, so it takes neither TEXT nor --baskets.")
    with reading_container() as container:
        book = container.price_book()
        if as_json:
            found: Iterable[Result | MarketObservation] = (
                book.spending()
                if spending
                else book.basket_histories(text)
                if baskets
                else book.history(text)
            )
            for result in islice(found, limit):
                emit(result.to_dict())
        elif spending:
            months = book.spending()[:limit]
            show(
                view.spending(months) if months else [line("No order has reached its confirmation page yet.")]
            )
        elif baskets and (histories := book.basket_histories(text)):
            show(view.baskets(histories[: limit or _SHOWN]))
        else:
            _show_overview(book, text, limit or _SHOWN)


def _show_overview(book: PriceBook, text: str, limit: int) -> None:
    carts = list(islice(book.history(text), limit + 1))
    if not carts:
        start = (
            "Nothing is recorded yet. Open a bag with the extension, or `upay3food read` a saved checkout."
        )
        show([line(f"No recorded cart mentions “{text}”." if text else start)])
        return
    show(view.carts(carts[:limit]))
    if len(carts) > limit:
        show([line(f"These are the latest {limit}; --limit shows more.", "dim")])
    if repeated := [basket for basket in book.basket_histories(text) if basket.count > 1]:
        show(["", *view.baskets(repeated[:limit])])
    if not text and (months := book.spending()):
        show(["", *view.spending(months[:limit])])


@command.command("export", short_help="Write every cart to FILE.csv or FILE.jsonl.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def _export(file: Path, as_json: bool) -> None:
    """Write every cart to FILE.csv, for Excel in pt-BR, or to FILE.jsonl."""
    with reading_container() as container:
        count = export(container.price_book().history(), file)
    if as_json:
        emit({"exported": count, "file": str(file)})
    else:
        show([line(f"Wrote {counted(count, 'cart')} to {file}.")])


@command.command("forget", short_help="Delete one cart, or all.")
@click.argument("cart", required=False, metavar="[ID]")
@click.option("--all", "everything", is_flag=True, help="Delete every cart and every menu.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def _forget(cart: str | None, everything: bool, yes: bool, as_json: bool) -> int:
    """Delete the cart whose id starts with ID, or with --all everything that was read."""
    if everything == bool(cart):
        raise click.UsageError("Give either an ID from `upay3food history`, or --all.")
    asks = everything and not yes and sys.stdin.isatty()
    if asks and not click.confirm("Delete every recorded cart and menu?", err=True):
        return 1
    with reading_container() as container:
        book = container.price_book()
        count = (
            int(book.forget(_whole_id(cart, (one.id for one in book.history()))))
            if cart
            else book.forget_all()
        )
    if as_json:
        emit({"forgotten": count})
    else:
        show([line(f"Forgot {counted(count, 'cart')}{', and every menu' if everything else ''}.")])
    return 0


def _whole_id(start: str, ids: Iterable[str]) -> str:
    matches = [one for one in ids if one == start or (len(start) >= _SHORTEST_ID and one.startswith(start))]
    if not matches:
        raise InvalidInput(f"no cart has the id {start}; `upay3food history` lists them")
    if len(matches) > 1 and start not in matches:
        raise InvalidInput(f"several ids start with {start}; `upay3food history --json` has them whole")
    return min(matches, key=len)
