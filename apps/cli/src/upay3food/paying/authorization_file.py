"""What `relay authorize` printed, as `pay` reads it."""

import json
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.paying.origins import merchant_origin
from upay3food_domain.plain import Fields

_MAX_BYTES = 65_536
_FIX = "save the output of `upay3food relay authorize --json`"


@dataclass(frozen=True, kw_only=True)
class Authorized:
    """`max_total` is None where the owner waived the total check."""

    relay_url: str
    transaction_id: str
    injection_ref: str
    profile_id: str
    forward_headers: tuple[str, ...]
    merchant: str
    max_total: Money | None
    placeholder: str = field(repr=False)

    @classmethod
    def read(cls, source: Mapping[str, object] | str | os.PathLike[str]) -> Self:
        """From the printed object itself, a file that holds it, or standard input for `-`."""
        data = source if isinstance(source, Mapping) else _load(os.fspath(source))
        try:
            fields = Fields(data)
            cents = fields.integer_or_none("max_total_cents", minimum=0)
            return cls(
                relay_url=fields.text("relay_url"),
                transaction_id=fields.text("transaction_id"),
                injection_ref=fields.text("injection_ref"),
                profile_id=fields.text("profile_id"),
                forward_headers=fields.texts("forward_headers") if "forward_headers" in fields else (),
                merchant=merchant_origin(fields.text("merchant")),
                max_total=None if cents is None else Money(cents, fields.text("currency")),
                placeholder=fields.nested("placeholder").text("number"),
            )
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
