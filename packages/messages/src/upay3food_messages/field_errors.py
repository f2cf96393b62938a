"""pydantic's complaints about outside data, as our own error."""

from collections.abc import Mapping, Sequence
from typing import Any

from upay3food_domain.errors import InvalidInput, Upay3foodError


def invalid_field(errors: Sequence[Mapping[str, Any]]) -> InvalidInput:
    """Takes `ValidationError.errors()`. Names the first field, as in `items[1].quantity`, not its value."""
    first = errors[0]
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
    field, cause = path.removeprefix("."), first.get("ctx", {}).get("error")
    problem = cause if isinstance(cause, Upay3foodError) else first["msg"]
    if not field:
        return InvalidInput("field.whole_invalid", problem=problem)
    if first["type"] == "missing":
        return InvalidInput("field.missing", field=field)
    if first["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return InvalidInput("field.unknown", field=field)
    return InvalidInput("field.invalid", field=field, problem=problem)
