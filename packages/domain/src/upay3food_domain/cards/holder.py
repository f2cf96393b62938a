"""Who holds the card, for forms that ask. None of it is secret from the agent."""

import re
from collections.abc import Mapping

from upay3food_domain.errors import InvalidInput


def holder_of(card: Mapping[str, object]) -> dict[str, str]:
    """The `name`, `cpf` and `postcode` that stand beside a card's number, where they do."""
    given = {key: " ".join(str(card.get(key) or "").split()) for key in ("name", "cpf", "postcode")}
    # A long run of digits may be the card's number, typed in the wrong place.
    if len(given["name"]) > 100 or not given["name"].isprintable() or re.search(r"\d", given["name"]):
        raise InvalidInput("card.bad_holder_name")
    if not re.fullmatch(r"[A-Za-z0-9 .-]{0,10}", given["postcode"]):
        raise InvalidInput("card.bad_postcode")
    if given["cpf"]:
        given["cpf"] = _checked_cpf(re.sub(r"[ .-]", "", given["cpf"]))
    return {key: value for key, value in given.items() if value}


def _checked_cpf(cpf: str) -> str:
    def check_digit(digits: str) -> str:
        weighted = sum(int(digit) * weight for weight, digit in enumerate(reversed(digits), start=2))
        return str(weighted * 10 % 11 % 10)

    if not re.fullmatch(r"[0-9]{11}", cpf) or cpf[9:] != check_digit(cpf[:9]) + check_digit(cpf[:10]):
        raise InvalidInput("card.bad_cpf")
    return cpf
