"""Reads the relay's stored documents. A damaged one is an error: skipping it could lift a limit."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import TypeAdapter

from upay3food_domain.errors import StorageError
from upay3food_domain.purchases.controls import Controls
from upay3food_domain.purchases.documents import purchase_fields
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.rules import AMOUNTS, Rules

_Value = TypeVar("_Value")


def _loader(kind: type[_Value], fields_of: Callable[[Any], object]) -> Callable[[str], _Value]:
    adapter = TypeAdapter(kind)

    def load(document: str) -> _Value:
        try:
            # Not pydantic's own parser, which refuses the half of an emoji that a page's title can hold.
            return adapter.validate_python(fields_of(json.loads(document)))
        except (ValueError, TypeError, KeyError):
            raise StorageError("storage.damaged_purchase") from None

    return load


def _requiring(*names: str) -> Callable[[Any], object]:
    """For fields whose defaults would lift a limit or a pause."""
    return lambda document: document | {name: document[name] for name in names}


load_purchase = _loader(Purchase, purchase_fields)
load_rules = _loader(Rules, _requiring("currency", *AMOUNTS))
load_controls = _loader(Controls, _requiring("is_paused", "agent_keys"))
