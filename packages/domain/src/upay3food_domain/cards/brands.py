"""The brand that a card's number belongs to."""

import re
from typing import NamedTuple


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
