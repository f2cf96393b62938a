"""`upay3food target`: prices to wait for. Nothing is fetched: each menu is checked when it is read."""

import click

from upay3food.commands.database import open_price_book
from upay3food.output import emit, json_option, show
from upay3food_domain.errors import InvalidInput
from upay3food_messages import say


@click.command("target", help=say("help.target"))
@click.argument("words", nargs=-1, metavar=f"[{say('metavar.text')}]")
@click.option("--price", metavar=say("metavar.amount"), help=say("help.target.price"))
@click.option("--shop", metavar=say("metavar.name"), help=say("help.target.shop"))
@click.option("--forget", metavar="ID", help=say("help.target.forget"))
@json_option
def command(
    words: tuple[str, ...], price: str | None, shop: str | None, forget: str | None, as_json: bool
) -> None:
    if (price or shop) and not words:
        raise click.UsageError(say("usage.target.needs_text"))
    with open_price_book() as book:
        if forget is not None:
            ids = [target.id for target in book.targets() if forget and target.id.startswith(forget)]
            if len(ids) != 1:
                raise InvalidInput("target.unknown_id", id=forget)
            book.forget(ids[0])
        if words:
            book.set_target(" ".join(words), price, shop)
        targets = book.targets()
    if as_json:
        for target in targets:
            emit(target.to_dict())
    else:
        from upay3food.showing.targets import listed

        show(listed(targets))
