"""The backup, in JSON Lines.

Users' programs load each line as an observation, so all other records go under a line's key `also`.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import Any

from pydantic import TypeAdapter, ValidationError

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.backup.records import Backup, BadRow, OtherRecord, Record
from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import PastOrder
from upay3food_domain.prices.tabs import TabNote
from upay3food_domain.prices.targets import Target
from upay3food_messages.field_errors import invalid_field

_OTHERS_PER_LINE = 100
_LONGEST_ID = _LONGEST_PROBLEM = 200
_TYPES: dict[str, type[OtherRecord]] = {
    "order": PastOrder,
    "menu": SeenMenu,
    "item_prices": ItemPrices,
    "target": Target,
    "tab": TabNote,
}
_KEYS = {kind: key for key, kind in _TYPES.items()}


def write_lines(backup: Backup, *, one_record_a_line: bool = False) -> Iterator[str]:
    """With `one_record_a_line` the lines are short, but not all of them are observations."""
    others = ({_KEYS[type(one)]: one.to_dict()} for one in backup.others)
    carts = (cart.to_dict() for cart in backup.carts)
    if one_record_a_line:
        yield from (json.dumps(line) + "\n" for line in chain(carts, ({"also": [one]} for one in others)))
        return
    line = next(carts, None)
    while line is not None:
        following = next(carts, None)
        if also := list(islice(others, _OTHERS_PER_LINE if following else None)):
            line["also"] = also
        yield json.dumps(line) + "\n"
        line = following
    while also := list(islice(others, _OTHERS_PER_LINE)):
        yield json.dumps({"also": also}) + "\n"


def read_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip(" \t\r\n\x1a\ufeff"):
            continue
        try:
            data = json.loads(line.strip("\ufeff"))
            also = data.pop("also", [])
        except (ValueError, RecursionError, AttributeError, TypeError):
            yield _bad_row(number, InvalidInput("backup.not_an_object"))
            continue
        if data or not also:
            yield _loaded(number, _cart, data)
        for other in also if isinstance(also, list) else [also]:
            yield _loaded(number, _other_record, other)


def _loaded(number: int, load: Callable[[Any], Record], data: object) -> Record:
    try:
        return load(data)
    except ValidationError as error:
        return _bad_row(number, invalid_field(error.errors()))
    except InvalidInput as error:
        return _bad_row(number, error)


def _bad_row(number: int, error: InvalidInput) -> BadRow:
    return BadRow(number, "record", str(error)[:_LONGEST_PROBLEM])


def _cart(data: dict[str, Any]) -> MarketObservation:
    cart = MarketObservation.from_dict(data)
    if not all(name.isprintable() and 0 < len(name) <= _LONGEST_ID for name in (cart.id, cart.observer_id)):
        raise InvalidInput("backup.bad_id", longest=_LONGEST_ID)
    return cart


def _other_record(data: object) -> OtherRecord:
    if not isinstance(data, dict):
        raise InvalidInput("backup.not_an_object")
    key = next((key for key in data if key in _TYPES), None)
    if key is None:
        raise InvalidInput("backup.from_a_newer_release")
    return _validator(key).validate_python(data[key])


@cache
def _validator(key: str) -> TypeAdapter[OtherRecord]:
    return TypeAdapter(_TYPES[key])
