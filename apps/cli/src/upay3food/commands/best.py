"""`upay3food best`: the cheapest estimated order among the menus seen."""

import click

from upay3food.commands.price_book import price_book
from upay3food.output import complain, emit, json_option, show
from upay3food.showing.offers import best_buy, headline, unclear
from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.search.wishes import UnclearSearch


@click.command("best")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@json_option
def command(words: tuple[str, ...], as_json: bool) -> int:
    """Find the best buy among the menus seen.

    As in: best 'açaí 500ml até R$ 25', best 'pizza grande e coca 2L', best 'açaí por litro em belém'.
    """
    with price_book() as book:
        try:
            found = book.best(" ".join(words))
        except UnclearSearch as error:
            raise InvalidInput(unclear(error)) from None
    if not as_json:
        show(best_buy(found))
    elif not found.offers:
        complain(headline(found))
    else:
        for offer in found.offers:
            emit(offer.to_dict())
    return 0 if found.offers else 1
