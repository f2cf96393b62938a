"""What a scenario has to say, beside its count of orders."""

from typing import NamedTuple


class Remark(NamedTuple):
    text: str
    is_a_miss: bool = False
