"""The price book, for a command that speaks the user's language and owns up to records that it skipped."""

from collections.abc import Iterator
from contextlib import contextmanager

from upay3food.container import Container
from upay3food.output import complain
from upay3food.showing.language import say, speak_the_users_language
from upay3food_domain.prices.price_book import PriceBook

_NAMED = 5


@contextmanager
def users_container() -> Iterator[Container]:
    speak_the_users_language()
    container = Container()
    with container.database():
        yield container


@contextmanager
def price_book() -> Iterator[PriceBook]:
    with users_container() as container:
        yield container.price_book()
        tell_of_damage(container)


def tell_of_damage(container: Container) -> None:
    if damaged := sorted(container.database().damaged()):
        ids = ", ".join(damaged[:_NAMED]) + ", …" * (len(damaged) > _NAMED)
        complain(
            say(
                f"damaged records were skipped ({ids}); `history import` of a backup mends them, and "
                "`history forget ID` deletes a cart",
                f"registros danificados foram pulados ({ids}); `history import` de um backup os conserta, e "
                "`history forget ID` apaga uma sacola",
            )
        )
