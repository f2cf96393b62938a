"""`upay3food best`: the cheapest estimated order among the menus seen."""

import click

from upay3food.commands.database import open_price_book
from upay3food.output import ANSWER_IS_NO, complain, emit, json_option, show
from upay3food_messages import say


@click.command("best", help=say("help.best"))
@click.argument("words", nargs=-1, required=True, metavar=say("metavar.text"))
@json_option
def command(words: tuple[str, ...], as_json: bool) -> int:
    with open_price_book() as book:
        found = book.best(" ".join(words))
    if as_json and found.offers:
        for offer in found.offers:
            emit(offer.to_dict())
        return 0
    from upay3food.showing.offers import best_buy, headline

    if as_json:
        complain(headline(found))
    else:
        show(best_buy(found))
    return 0 if found.offers else ANSWER_IS_NO
