"""What `relay authorize` printed, as `pay` reads it."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from upay3food_domain.cards.issued_authorization import IssuedAuthorization
from upay3food_domain.errors import InvalidInput

AuthorizationSource = Mapping[str, object] | str | os.PathLike[str]

_MAX_BYTES = 65_536
_FIX = "save the output of `upay3food relay authorize --json`"


def read_authorization(source: AuthorizationSource | None) -> IssuedAuthorization | None:
    """From the printed object itself, a file that holds it, or standard input for `-`."""
    if source is None:
        return None
    data = source if isinstance(source, Mapping) else _load(os.fspath(source))
    try:
        return IssuedAuthorization.from_dict(data)
    except InvalidInput as error:
        raise InvalidInput(f"the authorization is not usable: {error}; {_FIX}") from None


def _load(name: str) -> object:
    if name.lstrip().startswith("{"):
        # Repeating it as a file's name would show the placeholder.
        raise InvalidInput("the authorization must be the name of a file, not its content")
    try:
        if name == "-":
            data = sys.stdin.buffer.read(_MAX_BYTES)
        else:
            with Path(name).expanduser().open("rb") as file:
                data = file.read(_MAX_BYTES)
    except OSError as error:
        raise InvalidInput(f"{name} cannot be read ({error.strerror}); {_FIX}") from None
    try:
        # From bytes, `json` recognises a byte order mark and the UTF-16 that PowerShell writes.
        return json.loads(data)
    except (ValueError, RecursionError):
        raise InvalidInput(f"{'standard input' if name == '-' else name} is not JSON; {_FIX}") from None
