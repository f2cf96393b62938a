"""What the domain and the adapters say: a code and its figures, which `upay3food_messages` puts in words."""

from collections.abc import Callable
from typing import ClassVar


class Message:
    """A code, such as `money.not_an_amount`, and the values that its sentence names.

    A figure may be another message or an error, and is never a secret. `str()` gives the sentence once
    `upay3food_messages` is imported, as it is by every app. Without it, it gives the code and the figures.
    """

    wording: ClassVar[Callable[["Message"], str | None] | None] = None

    def __init__(self, code: str, /, **figures: object) -> None:
        self.code = code
        self.figures = figures

    def __str__(self) -> str:
        return (Message.wording and Message.wording(self)) or self._unworded()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._unworded()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.figures) == (other.code, other.figures)

    def __hash__(self) -> int:
        return hash(self.code)

    def _unworded(self) -> str:
        listed = ", ".join(f"{name}: {value}" for name, value in self.figures.items())
        return f"{self.code} ({listed})" if listed else self.code
