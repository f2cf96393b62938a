"""A domain value in one text column, as the JSON of its own `to_dict`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from sqlalchemy import Text
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

Value = TypeVar("Value")


class Undecoded(FunctionElement[str]):
    """A document as it is stored. SQLite's driver would fail a whole query for one byte that is not UTF-8."""

    type = Text()
    inherit_cache = True


@compiles(Undecoded)
def _as_it_is(element: Undecoded, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(element.clauses, **options)


@compiles(Undecoded, "sqlite")
def _as_bytes(element: Undecoded, compiler: SQLCompiler, **options: Any) -> str:
    return f"CAST({_as_it_is(element, compiler, **options)} AS BLOB)"


def dump(plain: Mapping[str, Any]) -> str:
    # Escaped to ASCII, so that any title fits: PostgreSQL stores no NUL, and neither stores half an emoji.
    return json.dumps(plain, separators=(",", ":"))


def load(
    rows: Iterable[Iterable[Any]], from_dict: Callable[[Any], Value], on_damage: Callable[[str], object]
) -> Iterator[tuple[str, Value]]:
    """From rows of a key and a document. One that is damaged is reported and passed over."""
    for key, document in rows:
        try:
            yield key, from_dict(json.loads(document))
        except (ValueError, TypeError, RecursionError):
            on_damage(key)
