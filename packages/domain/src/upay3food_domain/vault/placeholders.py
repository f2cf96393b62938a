"""A placeholder passes a form's own checks as the real card would, and tells nothing more about it."""

from datetime import date
from random import Random

from upay3food_domain.cards.brands import brand_of
from upay3food_domain.cards.card import Card, check_digit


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
