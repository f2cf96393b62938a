"""What the owner types into a form. An error names its field, so that her page can word it."""

from collections.abc import Iterator
from contextlib import contextmanager

from upay3food_domain.currencies import CODES
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields


class BadEntry(InvalidInput):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def entry(field: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        raise BadEntry(field, str(error)) from None


def typed_currency(typed: str) -> str:
    if (code := typed.strip().upper()) not in CODES:
        raise BadEntry("currency", "the currency must be a code such as BRL")
    return code


def typed_amount(fields: Fields, name: str, currency: str) -> Money | None:
    """None if it was left empty. `currency` is for an amount with no symbol."""
    with entry(name):
        return Money.parse(typed, currency=currency) if (typed := fields.text(name).strip()) else None
