"""`upay3food history`: what was recorded, shown, exported, imported or forgotten."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import click

from upay3food.commands.database import open_price_book
from upay3food.commands.history_editing import export_command, forget_command, import_command
from upay3food.output import emit, json_option
from upay3food_messages import say

if TYPE_CHECKING:
    from upay3food_domain.prices.observation import MarketObservation
    from upay3food_domain.prices.past_orders import Order
    from upay3food_domain.prices.price_book import PriceBook
    from upay3food_domain.result import Result

_SHOWN = 20


class _ShowsByDefault(click.Group):
    """A group that runs `show` when no other subcommand is named."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["show", *args]
        return super().parse_args(ctx, args)


@click.group(
    "history",
    cls=_ShowsByDefault,
    help=say("help.history"),
    subcommand_metavar=f"[{say('metavar.text')}] | {say('metavar.command')}",
    commands=[export_command, import_command, forget_command],
)
def command() -> None:
    pass


@command.command("show", help=say("help.history.show"), short_help=say("help.history.show.summary"))
@click.argument("words", nargs=-1, metavar=f"[{say('metavar.text')}]")
@click.option(
    "--limit", type=click.IntRange(1, 10**9), metavar="N", help=say("help.history.show.limit", shown=_SHOWN)
)
@click.option("--baskets", is_flag=True, help=say("help.history.show.baskets"))
@click.option("--items", is_flag=True, help=say("help.history.show.items"))
@click.option("--orders", is_flag=True, help=say("help.history.show.orders"))
@click.option("--spending", is_flag=True, help=say("help.history.show.spending"))
@click.option("--shops", is_flag=True, help=say("help.history.show.shops"))
@json_option
def _show(words: tuple[str, ...], limit: int | None, as_json: bool, **flags: bool) -> None:
    text = " ".join(words)
    asked = [name for name, given in flags.items() if given and not (name == "spending" and flags["shops"])]
    if asked[1:]:
        raise click.UsageError(say("usage.either", one=f"--{asked[0]}", other=f"--{asked[1]}"))
    subject = asked[0] if asked else "carts"
    if subject == "spending" and text:
        raise click.UsageError(say("usage.history.spending_takes_no_text"))
    with open_price_book() as book:
        if as_json:
            for result in islice(_listed(book, subject, text, limit), limit):
                emit(result.to_dict())
        else:
            from upay3food.commands.history_tables import show_history

            show_history(book, subject, text, limit or _SHOWN)


def _listed(
    book: "PriceBook", subject: str, text: str, limit: int | None
) -> Iterable["Result | MarketObservation | Order"]:
    match subject:
        case "baskets":
            return book.basket_histories(text)
        case "items":
            return book.item_histories(text)
        case "orders":
            return book.orders(text, limit)
        case "spending":
            return book.spending()
        case "shops":
            return book.spending_by_shop(text)
    return book.history(text)
