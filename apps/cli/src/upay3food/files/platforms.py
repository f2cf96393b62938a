"""The table of platforms in force: the built-in rows, and the user's own from the data folder."""

import json
import tomllib
from pathlib import Path

from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS, Platform, platforms_from
from upay3food_domain.errors import InvalidInput

_MAX_BYTES = 1_000_000


def load_platforms(home: Path) -> tuple[Platform, ...]:
    """A row replaces the built-in one of its name."""
    file = home / "platforms.toml"
    try:
        with file.open("rb") as stream:
            data = stream.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise InvalidInput("it is over 1 MB")
        own = platforms_from(tomllib.loads(data.decode(json.detect_encoding(data), "replace")))
    except FileNotFoundError:
        own = {}
    except OSError as error:
        raise InvalidInput(f"{file} cannot be read ({error.strerror}); check its permissions") from None
    except (tomllib.TOMLDecodeError, InvalidInput) as error:
        raise InvalidInput(f"{file} is not a table of platforms: {error}") from None
    return (*own.values(), *(row for name, row in BUILTIN_PLATFORMS.items() if name not in own))
