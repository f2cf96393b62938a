"""A placeholder passes a form's own checks as the real card would, and tells nothing more about it."""

import re
from datetime import date
from random import Random
from typing import NamedTuple

from upay3food_domain.cards.card import Card, check_digit


class Brand(NamedTuple):
    name: str
    prefixes: str
    test_prefix: str
    """How the brand's published test cards start."""
    cvc_length: int = 3


# The first match wins: Elo and Hipercard own ranges inside those of Visa, Discover and Diners.
_BRANDS = (
    Brand(
        "elo",
        "40117[89]|431274|438935|451416|457393|45763[12]|504175|506699|5067[0-7]|509|627780|636297|636368"
        "|6500[3-5]|650[457]|6509[0-7]|6516[5-7]|6550[0-5]",
        "636297",
    ),
    Brand("hipercard", "606282|3841[046]0|637(?:095|568|599|609|612)", "606282"),
    Brand("visa", "4", "400000"),
    Brand("mastercard", "5[1-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720", "555555"),
    Brand("amex", "3[47]", "378282", cvc_length=4),
    Brand("diners", "30[0-5]|3[689]", "305693"),
    Brand("discover", "6011|64[4-9]|65", "601111"),
    Brand("jcb", "35", "353011"),
    Brand("unionpay", "62", "620000"),
    Brand("maestro", "5[06-8]|6304|67", "675964"),
)


def brand_of(number: str) -> Brand:
    known = (brand for brand in _BRANDS if re.match(brand.prefixes, number))
    return next(known, Brand("other", number[:2], f"{number[:2]}0000"))


def make_placeholder(
    card: Card, *, keep_bin: bool, today: date, random: Random, expiry_seed: str, cvc_seed: str
) -> Card:
    """A new card of the same brand and length, whose last digits, expiry and CVC are not the real ones.

    The secret `expiry_seed` picks one expiry for good, as changing ones would leave only the real one unseen.
    """
    prefix = card.number[:8] if keep_bin else brand_of(card.number).test_prefix
    number = card.number
    while number[-4:] == card.number[-4:]:
        start = prefix + "".join(random.choices("0123456789", k=len(card.number) - len(prefix) - 1))
        number = start + check_digit(start)
    steady = Random(expiry_seed)
    # A month of one digit shows whether the form pads it, so that the real one can be written the same way.
    month = steady.choice([month for month in range(1, 10) if month != card.month])
    year = steady.choice([year for year in range(today.year + 2, today.year + 6) if year != card.year])
    return Card(number, month, year, placeholder_cvc(card, cvc_seed))


def placeholder_cvc(card: Card, seed: str) -> str:
    """It follows from a secret seed, so that the relay knows it again without having stored it."""
    # A form that sends the CVC as an integer would lose a leading zero.
    random, lowest, cvc = Random(seed), 10 ** (brand_of(card.number).cvc_length - 1), card.cvc
    while cvc == card.cvc:
        cvc = str(random.randrange(lowest, 10 * lowest))
    return cvc
