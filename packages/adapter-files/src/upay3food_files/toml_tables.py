"""A TOML file of named rows that ships with the product, and the user's file that adds to it."""

import tomllib
from collections.abc import Callable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from upay3food_domain.errors import InvalidInput
from upay3food_files.toml_file import read_toml
from upay3food_messages.field_errors import invalid_field

_Row = TypeVar("_Row")


def builtin_tables(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def validated(rows: TypeAdapter[dict[str, _Row]], tables: Mapping[str, object]) -> dict[str, _Row]:
    """Each table as a row, whose `id` is the table's name."""
    named = {}
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise InvalidInput("toml.no_heading", name=name)
        named[name] = table | {"id": name}
    try:
        return rows.validate_python(named)
    except ValidationError as error:
        raise invalid_field(error.errors()) from None


def own_rows(file: Path, rows_from: Callable[[Mapping[str, object]], dict[str, _Row]]) -> dict[str, _Row]:
    """The rows of a user's file. An error names the file."""
    tables = read_toml(file)
    try:
        return rows_from(tables)
    except InvalidInput as error:
        raise InvalidInput("toml.bad_row", file=file, problem=error) from None
