"""Shop platforms in TOML: the built-in ones, and the user's own."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt, TypeAdapter

from upay3food_domain.checkout.platforms import Platform, Signs
from upay3food_domain.errors import InvalidInput
from upay3food_files.toml_tables import builtin_tables, own_rows, validated


def _compiled(source: str) -> re.Pattern[str]:
    try:
        return re.compile(source, re.IGNORECASE | re.DOTALL)
    except re.error as error:
        raise InvalidInput("toml.bad_pattern", cause=error.msg) from None


_Pattern = Annotated[str, AfterValidator(_compiled)]
_Signs = Annotated[list[dict[str, _Pattern]], AfterValidator(Signs.of), Field(validate_default=True)]
_Scales = Annotated[tuple[Annotated[StrictInt, Field(ge=0, le=8)], ...], Field(min_length=1)]


class _Row(BaseModel):
    """A platform's table. `Platform` says what each key means."""

    model_config = ConfigDict(extra="forbid")

    id: str
    order: _Signs
    never: _Signs = []
    polls: _Signs = []
    charges: _Signs = []
    known_by: _Signs = []
    accepted: _Signs = []
    rejected: _Signs = []
    in_doubt: _Signs = []
    call_again: _Signs = []
    number: tuple[str, ...] = ()
    amount: tuple[str, ...] = ()
    minor_units: StrictBool = False
    decimals: dict[_Pattern, _Scales] = {}
    goes_stale: StrictBool = False


_ROWS = TypeAdapter(dict[str, _Row])


def platforms_from(tables: Mapping[str, object]) -> dict[str, Platform]:
    """One platform for each table of parsed TOML."""
    return {
        name: Platform(**dict[str, Any](row, decimals=tuple(row.decimals.items())))
        for name, row in validated(_ROWS, tables).items()
    }


BUILTIN_PLATFORMS: Mapping[str, Platform] = platforms_from(builtin_tables("platforms.toml"))


def load_platforms(file: Path) -> tuple[Platform, ...]:
    """The platforms of `file`, and then each built-in one that it does not replace."""
    own = own_rows(file, platforms_from)
    return (*own.values(), *(row for name, row in BUILTIN_PLATFORMS.items() if name not in own))
