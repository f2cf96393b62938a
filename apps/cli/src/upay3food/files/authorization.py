"""What `relay authorize` printed, as `pay` reads it."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, AliasPath, BaseModel, Field, StrictInt, ValidationError

from upay3food_domain.cards.issued_authorization import IssuedAuthorization
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.web.origins import merchant_origin
from upay3food_messages.field_errors import invalid_field

AuthorizationSource = Mapping[str, object] | str | os.PathLike[str]

_MAX_BYTES = 65_536


class _Printed(BaseModel, hide_input_in_errors=True):
    """The keys of the printed object that a payment needs."""

    relay_url: str
    transaction_id: str
    injection_ref: str
    profile_id: str
    forward_headers: tuple[str, ...] = ()
    merchant: Annotated[str, AfterValidator(merchant_origin)]
    max_total_cents: Annotated[StrictInt, Field(ge=0)] | None
    currency: str | None = None
    placeholder: str = Field(validation_alias=AliasPath("placeholder", "number"), repr=False)

    def issued(self) -> IssuedAuthorization:
        cents = self.max_total_cents
        return IssuedAuthorization(
            **self.model_dump(exclude={"max_total_cents", "currency"}),
            max_total=None if cents is None else Money(cents, self.currency or ""),
        )


def read_authorization(source: AuthorizationSource | None) -> IssuedAuthorization | None:
    """Takes the printed object itself, a file that holds it, or `-` for standard input."""
    if source is None:
        return None
    data = source if isinstance(source, Mapping) else _load(os.fspath(source))
    try:
        return _Printed.model_validate(data).issued()
    except ValidationError as error:
        problem = invalid_field(error.errors(include_input=False))
    except InvalidInput as error:
        problem = error
    # Raised out here, or pydantic's error would stay attached to it, with the placeholder inside.
    raise InvalidInput("authorization.unusable", problem=problem)


def _load(name: str) -> object:
    if name.lstrip().startswith("{"):
        # Repeating it as a file's name would show the placeholder.
        raise InvalidInput("authorization.not_a_file_name")
    try:
        if name == "-":
            data = sys.stdin.buffer.read(_MAX_BYTES)
        else:
            with Path(name).expanduser().open("rb") as file:
                data = file.read(_MAX_BYTES)
    except OSError as error:
        raise InvalidInput("authorization.unreadable", file=name, cause=error.strerror) from None
    try:
        # From bytes, `json` recognises a byte order mark and the UTF-16 that PowerShell writes.
        return json.loads(data)
    except (ValueError, RecursionError):
        if name == "-":
            raise InvalidInput("authorization.input_not_json") from None
        raise InvalidInput("authorization.not_json", file=name) from None
