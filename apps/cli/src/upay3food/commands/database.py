"""Opens the user's database for a command, once its arguments are parsed."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from upay3food.output import complain
from upay3food_messages import say

if TYPE_CHECKING:
    from upay3food.container import Container
    from upay3food_domain.prices.price_book import PriceBook

_MOST_IDS_NAMED = 5


@contextmanager
def open_container() -> Iterator["Container"]:
    """The container, whose database is closed at the end."""
    from upay3food.container import Container

    # Python's last collections would walk all that was imported, which is a sixth of a short command's time.
    # Nothing waits for them, as the database is closed here.
    atexit.register(gc.freeze)
    container = Container()
    with container.database():
        yield container


@contextmanager
def open_price_book() -> Iterator["PriceBook"]:
    with open_container() as container:
        yield container.price_book()
        warn_of_damage(container)


def warn_of_damage(container: "Container") -> None:
    """Names the damaged records that the command had to skip."""
    if damaged := sorted(container.database().damaged()):
        ids = ", ".join(damaged[:_MOST_IDS_NAMED]) + ", …" * (len(damaged) > _MOST_IDS_NAMED)
        complain(say("history.damaged", ids=ids))
