"""Reads back a dataclass that the domain itself stored with `to_dict`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Self, cast, get_args, get_origin, get_type_hints

from upay3food_domain.errors import InvalidInput
from upay3food_domain.result import Result


@dataclass(frozen=True, slots=True)
class Stored(Result):
    """A result that is kept in a store. Its annotations are its format, and `__post_init__` its rules."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        try:
            value: Self = _dataclass_reader(cast(type, cls))(data)
        except (TypeError, ValueError):
            raise InvalidInput("storage.damaged_record") from None
        return value


@cache
def _dataclass_reader(kind: type) -> Callable[[Any], Any]:
    hints = get_type_hints(kind)
    readers = [(field.name, _reader(hints[field.name])) for field in fields(kind) if field.init]
    return lambda data: kind(**{name: read(data[name]) for name, read in readers if name in data})


def _reader(kind: Any) -> Callable[[Any], Any]:
    """A function that turns JSON into a value of this type, or raises `TypeError` or `ValueError`."""
    if get_origin(kind) is UnionType:
        (read,) = (_reader(one) for one in get_args(kind) if one is not NoneType)
        return lambda value: None if value is None else read(value)
    if get_origin(kind) is tuple:
        read, as_list = _reader(get_args(kind)[0]), _reader(list)
        return lambda value: tuple(map(read, as_list(value)))
    if kind is datetime:
        return datetime.fromisoformat
    if isinstance(kind, type) and is_dataclass(kind):
        return getattr(kind, "from_dict", None) or _dataclass_reader(kind)

    def as_it_is(value: object) -> object:
        if type(value) is not kind:
            raise TypeError(kind)
        return value

    return as_it_is
