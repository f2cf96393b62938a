"""Values that the owner types into a form. An error names its field, so that the page can mark it."""

from collections.abc import Iterator
from contextlib import contextmanager

from upay3food_domain.currencies import CODES
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money


class InvalidEntry(InvalidInput):
    """A wrong value in the form's `field`."""

    def __init__(self, field: str, code: str, /, **figures: object) -> None:
        super().__init__(code, **figures)
        self.field = field


@contextmanager
def entry(field: str) -> Iterator[None]:
    """Attributes any `InvalidInput` to this field."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidEntry(field, error.message.code, **error.message.figures) from None


def typed_currency(typed: str) -> str:
    if (code := typed.strip().upper()) not in CODES:
        raise InvalidEntry("currency", "money.not_a_currency_code")
    return code


def typed_amount(field: str, typed: str, currency: str) -> Money | None:
    """None if the field was left empty. `currency` is for an amount with no symbol."""
    with entry(field):
        return Money.parse(typed.strip(), currency=currency) if typed.strip() else None
