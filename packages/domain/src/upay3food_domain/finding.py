"""One step of a diagnosis."""

from dataclasses import dataclass
from typing import Self

from upay3food_domain.errors import Upay3foodError


@dataclass(frozen=True, slots=True)
class Finding:
    """A step that is `ok` may still come with a `fix`, as advice."""

    step: str
    ok: bool
    detail: str
    fix: str | None = None

    @classmethod
    def of_error(cls, step: str, error: Upay3foodError, *, ok: bool = False) -> Self:
        cause, _, fix = str(error).rpartition("; ")
        return cls(step, ok, cause or fix, fix if cause else "correct that, and run `upay3food doctor` again")
