"""A domain value in one text column, as the JSON of its own `to_dict`."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from upay3food_domain.errors import StorageError

Value = TypeVar("Value")


def dump(plain: Mapping[str, Any]) -> str:
    # Escaped to ASCII, so that any title fits: PostgreSQL stores no NUL, and neither stores half an emoji.
    return json.dumps(plain, separators=(",", ":"))


def load(document: str, from_dict: Callable[[Mapping[str, Any]], Value]) -> Value:
    try:
        return from_dict(json.loads(document))
    except (ValueError, TypeError):
        raise StorageError(
            "the database holds a damaged record; restore a backup, or forget the whole history"
        ) from None
