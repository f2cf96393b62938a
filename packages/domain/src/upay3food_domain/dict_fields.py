"""What the domain's `from_dict` methods read with, as the domain cannot use pydantic."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from upay3food_domain.errors import InvalidInput
from upay3food_domain.message import Message


class Fields:
    """The typed fields of a dict from outside. Every error names its field, as in `items[1].quantity`.

    A missing key is an error. The `_or_none` methods also accept null.
    """

    def __init__(self, data: object, path: str = "") -> None:
        if not isinstance(data, Mapping):
            raise InvalidInput("field.not_an_object", field=path or Message("field.whole"), kind=_kind(data))
        self._data: Mapping[str, object] = data
        self._prefix = f"{path}." if path else ""

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def value(self, key: str) -> object:
        if key not in self._data:
            raise InvalidInput("field.missing", field=self._prefix + key)
        return self._data[key]

    def integer(self, key: str, *, minimum: int | None = None) -> int:
        value = self.value(key)
        if type(value) is not int:
            raise InvalidInput("field.not_an_integer", field=self._prefix + key, kind=_kind(value))
        if minimum is not None and value < minimum:
            raise InvalidInput("field.too_small", field=self._prefix + key, least=minimum)
        return value

    def integer_or_none(self, key: str, *, minimum: int | None = None) -> int | None:
        return None if self.value(key) is None else self.integer(key, minimum=minimum)

    def text(self, key: str) -> str:
        value = self.value(key)
        if not isinstance(value, str):
            raise InvalidInput("field.not_a_string", field=self._prefix + key, kind=_kind(value))
        return value

    def text_or_none(self, key: str) -> str | None:
        return None if self.value(key) is None else self.text(key)

    def time(self, key: str) -> datetime:
        text = self.text(key)
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None:
            raise InvalidInput("field.not_a_time", field=self._prefix + key)
        return moment

    def nested(self, key: str) -> "Fields":
        return Fields(self.value(key), self._prefix + key)

    def each(self, key: str) -> list["Fields"]:
        return [Fields(entry, f"{self._prefix}{key}[{at}]") for at, entry in enumerate(self._list(key))]

    def texts(self, key: str) -> tuple[str, ...]:
        entries = self._list(key)
        texts = tuple(entry for entry in entries if isinstance(entry, str))
        if len(texts) != len(entries):
            raise InvalidInput("field.not_strings", field=self._prefix + key)
        return texts

    def _list(self, key: str) -> list[object]:
        value = self.value(key)
        if not isinstance(value, list | tuple):
            raise InvalidInput("field.not_a_list", field=self._prefix + key, kind=_kind(value))
        return list(value)


def _kind(value: object) -> str:
    return "null" if value is None else type(value).__name__
