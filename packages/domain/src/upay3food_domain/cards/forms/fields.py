"""A page's fields as a browser describes them, and the port through which they are typed into."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Protocol

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.message import Message


class Part(StrEnum):
    """What a field of a card form asks for."""

    NUMBER = "number"
    EXPIRY = "expiry"
    MONTH = "month"
    YEAR = "year"
    CVC = "cvc"
    NAME = "name"
    CPF = "cpf"
    POSTCODE = "postcode"

    @property
    def message(self) -> Message:
        return Message(f"card_form.part.{self}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Field:
    """One field of a page.

    `ref` is its place among the tab's fields. One that is not `usable` is hidden, tiny or disabled.

    A `dormant` one is not usable either, yet is no decoy: a field that is shown disabled, as until the number
    is typed, or a list that is hidden behind a styled one.

    `names` are its name and id, and `marks` its classes and data attributes. `nearby` is the text just before
    it, and `frame` what the page calls a frame of which it is the only field.
    """

    ref: int
    kind: Literal["text", "list", "frame"] = "text"
    usable: bool = True
    dormant: bool = False
    empty: bool = True
    autocomplete: str = ""
    label: str = ""
    placeholder: str = ""
    names: str = ""
    marks: str = ""
    nearby: str = ""
    frame: str = ""
    max_length: int | None = None
    options: tuple[tuple[str, str], ...] = ()
    """Each option's value and text."""


class CardFormRefused(Upay3foodError):
    """Why a card was not typed.

    `reason`: `no_card`, `no_card_form`, `several_forms`, `encrypted_checkout`, `not_understood`, `not_kept`.
    """

    def __init__(self, reason: str, code: str, /, **figures: object) -> None:
        super().__init__(code, **figures)
        self.reason = reason


class FormTab(Protocol):
    """One tab, with its frames. Each call raises BrowserError if the tab has gone or moved on."""

    def fields(self) -> Sequence[Field]:
        """In the order of the page, with a frame's fields in its place."""

    def enter(self, field: Field, text: str, *, by_key: bool = False) -> None:
        """Replace its content, or choose the option with this value. No other field gets any of the text."""

    def value_of(self, field: Field) -> str: ...
