"""pydantic's complaints about outside data, as our own error."""

from collections.abc import Mapping, Sequence
from typing import Any

from upay3food_domain.errors import InvalidInput, Upay3foodError
from upay3food_domain.message import Message

# Each of our codes, and the types of pydantic's errors that it words.
_TYPES_BY_CODE = {
    "field.must_be.whole_number": ("int_type", "int_parsing", "int_from_float"),
    "field.must_be.number": ("float_type", "float_parsing", "finite_number"),
    "field.must_be.text": ("string_type",),
    "field.must_be.true_or_false": ("bool_type", "bool_parsing"),
    "field.must_be.list": ("list_type", "tuple_type", "set_type", "frozen_set_type"),
    "field.must_be.object": ("dict_type", "model_type", "model_attributes_type", "dataclass_type"),
    "field.must_be.time": (
        "datetime_type",
        "datetime_parsing",
        "datetime_from_date_parsing",
        "timezone_aware",
    ),
    "field.must_be.one_of": ("literal_error", "enum"),
    "field.must_be.at_least": ("greater_than_equal",),
    "field.must_be.at_most": ("less_than_equal",),
    "field.must_be.above": ("greater_than",),
    "field.must_be.longer": ("string_too_short", "too_short"),
    "field.must_be.shorter": ("string_too_long", "too_long"),
}
_CODE_BY_TYPE = {kind: code for code, kinds in _TYPES_BY_CODE.items() for kind in kinds}


def invalid_field(errors: Sequence[Mapping[str, Any]]) -> InvalidInput:
    """Takes `ValidationError.errors()`. Names the first field, as in `items[1].quantity`, not its value."""
    first = errors[0]
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
    field, problem = path.removeprefix("."), problem_in(first)
    if not field:
        return InvalidInput("field.whole_invalid", problem=problem)
    if first["type"] == "missing":
        return InvalidInput("field.missing", field=field)
    if first["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return InvalidInput("field.unknown", field=field)
    return InvalidInput("field.invalid", field=field, problem=problem)


def problem_in(error: Mapping[str, Any]) -> Upay3foodError | Message | str:
    """What is wrong with the value. A rare kind of error keeps pydantic's own English."""
    figures = dict(error.get("ctx", {}))
    if isinstance(cause := figures.get("error"), Upay3foodError):
        return cause
    if error["type"] not in _CODE_BY_TYPE:
        return str(error["msg"])
    if "expected" in figures:
        figures["expected"] = figures["expected"].replace("' or '", "', '")
    figures.pop("error", None)
    return Message(_CODE_BY_TYPE[error["type"]], **figures)
