"""`upay3food best`: the cheapest estimated order among the menus seen."""

import click

from upay3food.containers.reading import reading_container
from upay3food.output import complain, emit, json_option, show
from upay3food.showing.offers import best_buy, headline


@click.command("best")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@json_option
def command(words: tuple[str, ...], as_json: bool) -> int:
    """Find the best buy among the menus seen, as in: best 'açaí 500ml até R$ 25'."""
    with reading_container() as container:
        found = container.price_book().best(" ".join(words))
    if not as_json:
        show(best_buy(found))
    elif not found.offers:
        complain(headline(found))
    else:
        for offer in found.offers:
            emit(offer.to_dict())
    return 0 if found.offers else 1
