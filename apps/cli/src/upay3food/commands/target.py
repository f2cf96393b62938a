"""`upay3food target`: prices to wait for. Nothing is fetched: a menu is judged when it is read."""

import click

from upay3food.commands.price_book import price_book
from upay3food.output import emit, json_option, show
from upay3food.showing import targets as view
from upay3food.showing.language import say
from upay3food.showing.offers import unclear
from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.search.wishes import UnclearSearch
from upay3food_domain.prices.targets import UnclearTarget


@click.command("target")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--price", metavar="AMOUNT", help="The target, if TEXT does not give it.")
@click.option("--shop", metavar="NAME", help="TEXT is the title of an item on this shop's menu.")
@click.option("--forget", metavar="ID", help="Delete the target whose id starts with ID.")
@json_option
def command(
    words: tuple[str, ...], price: str | None, shop: str | None, forget: str | None, as_json: bool
) -> None:
    """Name a price, before fees, and be told when a menu that you open meets it. Then list the targets.

    As in: target 'açaí 500ml até R$ 20', target 'Açaí 700ml' --shop praça --price 28.
    """
    if (price or shop) and not words:
        raise click.UsageError("--price and --shop need the TEXT of a search or an item.")
    with price_book() as book:
        if forget is not None:
            ids = [target.id for target in book.targets() if forget and target.id.startswith(forget)]
            if len(ids) != 1:
                english = f"no one target has the id {forget}; `upay3food target` lists them"
                raise InvalidInput(say(english, f"{forget} não é o id de um alvo; veja `upay3food target`"))
            book.forget(ids[0])
        try:
            if words:
                book.set_target(" ".join(words), price, shop)
        except UnclearSearch as error:
            raise InvalidInput(unclear(error)) from None
        except UnclearTarget as error:
            raise InvalidInput(view.unclear(error)) from None
        targets = book.targets()
    if as_json:
        for target in targets:
            emit(target.to_dict())
    else:
        show(view.listed(targets))
