"""Our own export. Programs load each line as an observation, so all else rides under the key `also`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from upay3food_domain.errors import InvalidInput
from upay3food_domain.plain import Fields
from upay3food_domain.prices.backup.records import BadRow, Record, Rider
from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import PastOrder
from upay3food_domain.prices.tabs import TabNote
from upay3food_domain.prices.targets import Target

_PER_LINE = 100
_LONGEST_ID = 200
_RIDERS: dict[str, type[Rider]] = {
    "order": PastOrder,
    "menu": SeenMenu,
    "item_prices": ItemPrices,
    "target": Target,
    "tab": TabNote,
}


def write_lines(carts: Iterable[MarketObservation], others: Iterable[Rider], *, short: bool) -> Iterator[str]:
    """With `short` nothing rides: each record has a line of its own."""
    keys = {kind: key for key, kind in _RIDERS.items()}
    riders = ({keys[type(one)]: one.to_dict()} for one in others)
    lines = (cart.to_dict() for cart in carts)
    if short:
        yield from (json.dumps(one) + "\n" for one in chain(lines, ({"also": [rider]} for rider in riders)))
        return
    line = next(lines, None)
    while line is not None:
        following = next(lines, None)
        if also := list(islice(riders, _PER_LINE if following else None)):
            line["also"] = also
        yield json.dumps(line) + "\n"
        line = following
    while also := list(islice(riders, _PER_LINE)):
        yield json.dumps({"also": also}) + "\n"


def read_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip(" \t\r\n\x1a\ufeff"):
            continue
        try:
            data = json.loads(line.strip("\ufeff"))
            also = data.pop("also", [])
        except (ValueError, RecursionError, AttributeError, TypeError):
            yield BadRow(number, "record", "not a JSON object")
            continue
        if data or not also:
            yield _loaded(number, _cart, data)
        for rider in also if isinstance(also, list) else [also]:
            yield _loaded(number, _rider, rider)


def _loaded(number: int, load: Callable[[Any], Record], data: object) -> Record:
    try:
        return load(data)
    except InvalidInput as error:
        return BadRow(number, "record", str(error)[:200])


def _cart(data: Mapping[str, Any]) -> MarketObservation:
    cart = MarketObservation.from_dict(data)
    if not all(name.isprintable() and 0 < len(name) <= _LONGEST_ID for name in (cart.id, cart.observer_id)):
        raise InvalidInput(f"id and observer_id must be 1 to {_LONGEST_ID} printable characters")
    return cart


def _rider(data: Mapping[str, Any]) -> Record:
    kind = next((key for key in Fields(data, "also") if key in _RIDERS), None)
    if kind is None:
        raise InvalidInput("also holds a record from a newer release")
    return _RIDERS[kind].from_dict(data[kind])
