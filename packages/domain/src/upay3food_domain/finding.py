"""The result of one of `upay3food doctor`'s checks."""

from dataclasses import dataclass
from typing import Self

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.message import Message


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one check. Programs read `step` and `ok`; `detail` and `fix` are for people.

    A check that is `ok` may still have a `fix`, as advice.
    """

    step: str
    ok: bool
    detail: str
    fix: str | None = None

    @classmethod
    def of_error(cls, step: str, error: Upay3foodError, *, ok: bool = False) -> Self:
        """In every language an error reads "cause; what to do", or gives only its cause."""
        cause, _, fix = str(error).rpartition("; ")
        return cls(step, ok, cause or fix, fix if cause else str(Message("doctor.run_again")))
