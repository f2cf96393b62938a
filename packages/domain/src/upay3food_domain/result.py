"""Results turn into plain dicts whose keys are their fields' names."""

from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from typing import Any

_ALREADY_PLAIN = frozenset({str, int, bool, type(None)})


@dataclass(frozen=True, slots=True)
class Result:
    """A value that `to_dict` turns into JSON's types."""

    def to_dict(self) -> dict[str, Any]:
        return _by_field(self)


def plain(value: Any) -> Any:
    """`value` as JSON can hold it."""
    if type(value) in _ALREADY_PLAIN:
        return value
    if isinstance(value, tuple):
        return [plain(entry) for entry in value]
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, StrEnum):
        return value.value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if is_dataclass(value):
        return _by_field(value)
    return value


def _by_field(value: Any) -> dict[str, Any]:
    # Most fields are plain already, and a long menu has thousands, so they are spared the call.
    return {
        name: field if type(field := getattr(value, name)) in _ALREADY_PLAIN else plain(field)
        for name in _field_names(value.__class__)
    }


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))
