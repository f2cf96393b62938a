"""Reads a TOML file that a user wrote, however their editor saved it."""

import json
import tomllib
from pathlib import Path
from typing import Any

from upay3food_domain.errors import InvalidInput

_MAX_MEGABYTES = 1
_MAX_BYTES = _MAX_MEGABYTES * 1_000_000


def read_toml(file: Path) -> dict[str, Any]:
    """The file's tables. A missing file has none."""
    try:
        with file.open("rb") as stream:
            data = stream.read(_MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InvalidInput("toml.unreadable", file=file, cause=error.strerror) from None
    if len(data) > _MAX_BYTES:
        raise InvalidInput("toml.too_large", file=file, megabytes=_MAX_MEGABYTES)
    try:
        # A byte that is not Unicode is harmless in a comment. In a value it is refused, and never guessed at.
        tables = tomllib.loads(data.decode(json.detect_encoding(data), "surrogateescape"))
        json.dumps(tables, default=str, ensure_ascii=False).encode()
    except UnicodeError:
        raise InvalidInput("toml.not_unicode", file=file) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InvalidInput("toml.malformed", file=file, problem=str(error)) from None
    return tables
