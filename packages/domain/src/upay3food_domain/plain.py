"""Typed fields out of a plain dict. Every error names the field, as in `items[1].quantity`."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from upay3food_domain.errors import InvalidInput


class Fields:
    """A dict from outside. A missing key is an error; the `_or_none` readers also accept null."""

    def __init__(self, data: object, path: str = "") -> None:
        if not isinstance(data, Mapping):
            raise InvalidInput(f"{path or 'the value'} must be an object, not {_kind(data)}")
        self._data: Mapping[str, object] = data
        self._prefix = f"{path}." if path else ""

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def error(self, key: str, problem: str) -> InvalidInput:
        return InvalidInput(f"{self._prefix}{key} {problem}")

    def value(self, key: str) -> object:
        if key not in self._data:
            raise self.error(key, "is missing")
        return self._data[key]

    def integer(self, key: str, *, minimum: int | None = None) -> int:
        value = self.value(key)
        if type(value) is not int:
            raise self.error(key, f"must be an integer, not {_kind(value)}")
        if minimum is not None and value < minimum:
            raise self.error(key, f"must be at least {minimum}")
        return value

    def integer_or_none(self, key: str, *, minimum: int | None = None) -> int | None:
        return None if self.value(key) is None else self.integer(key, minimum=minimum)

    def text(self, key: str) -> str:
        value = self.value(key)
        if not isinstance(value, str):
            raise self.error(key, f"must be a string, not {_kind(value)}")
        return value

    def text_or_none(self, key: str) -> str | None:
        return None if self.value(key) is None else self.text(key)

    def flag(self, key: str) -> bool:
        value = self.value(key)
        if not isinstance(value, bool):
            raise self.error(key, f"must be true or false, not {_kind(value)}")
        return value

    def time(self, key: str) -> datetime:
        text = self.text(key)
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None:
            raise self.error(key, "must be an ISO time with its offset, such as 2026-01-31T19:30:00-03:00")
        return moment

    def nested(self, key: str) -> "Fields":
        return Fields(self.value(key), self._prefix + key)

    def each(self, key: str) -> list["Fields"]:
        return [Fields(entry, f"{self._prefix}{key}[{at}]") for at, entry in enumerate(self._list(key))]

    def texts(self, key: str) -> tuple[str, ...]:
        entries = self._list(key)
        texts = tuple(entry for entry in entries if isinstance(entry, str))
        if len(texts) != len(entries):
            raise self.error(key, "must hold only strings")
        return texts

    def _list(self, key: str) -> list[object]:
        value = self.value(key)
        if not isinstance(value, list | tuple):
            raise self.error(key, f"must be a list, not {_kind(value)}")
        return list(value)


def _kind(value: object) -> str:
    return "null" if value is None else type(value).__name__
