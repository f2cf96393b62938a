"""A title's size, as the total sold. Where a title does not say, or says two things, there is none."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from upay3food_domain.prices.arithmetic import divide
from upay3food_domain.prices.kinds import is_combo, kind_of
from upay3food_domain.prices.measures import MARK, Measure, find_measures
from upay3food_domain.prices.packs import pack_count

LONGEST_TITLE = 300
_TOLERANCE = Fraction(1, 10)
_PI = Fraction(355, 113)
_LARGEST_TOPPING = 150
_PER = {"ml": "litre", "g": "kilogram", "slices": "slice", "pieces": "piece", "cm": "area"}
_WRITTEN = {"slices": "fatias", "pieces": "un."}
_AGE_RANGE = re.compile(r"(?<=[0-9])\+(?= )")
_PATTY = re.compile(rf"\b(?:(?:ham)?burgu?er(?:es|s)?|blends?|smash) de {MARK}")


@dataclass(frozen=True, slots=True)
class Size:
    """How much a title sells.

    `unit` is `ml`, `g`, `slices`, `pieces`, a pizza's `cm` or a marmita's letter.

    `amount` is the total of `count` containers.
    """

    amount: Fraction
    unit: str
    count: int = 1

    def __str__(self) -> str:
        """As a Brazilian menu writes it: `500 ml`, `1,5 L`, `8 fatias`, `G`."""
        if self.unit not in _PER:
            return self.unit if self.amount == 1 else f"{self.amount} × {self.unit}"
        if self.unit == "cm" and self.count > 1:
            return f"{self.count} × {self.amount / self.count} cm"
        amount, unit = self.amount, _WRITTEN.get(self.unit, self.unit)
        if amount >= 1000 and not self.approximate:
            amount, unit = amount / 1000, "L" if unit == "ml" else "kg"
        return f"{float(amount):g} {unit}".replace(".", ",")

    @property
    def number(self) -> int | float:
        return int(self.amount) if self.amount.denominator == 1 else float(self.amount)

    @property
    def approximate(self) -> bool:
        """One shop's slice or G is not another's."""
        return self.unit not in ("ml", "g")

    @property
    def per(self) -> str:
        return _PER.get(self.unit, "marmita")

    def unit_price(self, cents: int) -> int:
        """Cents per litre, kilogram, slice, piece or marmita, or per 100 cm² of a round pizza."""
        if self.unit == "cm":
            return divide(cents * 100, _PI * self.amount**2 / (4 * self.count))
        return divide(cents if self.approximate else cents * 1000, self.amount)

    def pairs_with(self, other: "Size") -> bool:
        if self.unit == "cm" and self.count != other.count:
            return False
        larger = max(self.amount, other.amount)
        return self.unit == other.unit and abs(self.amount - other.amount) <= larger * _TOLERANCE

    def to_dict(self) -> dict[str, Any]:
        return {"amount": self.number, "unit": self.unit, "text": str(self), "approximate": self.approximate}


@lru_cache(maxsize=1024)
def size_of(title: str) -> Size | None:
    """The total volume or weight that `title` states."""
    if len(title) > LONGEST_TITLE:
        return None
    measures, marked = find_measures(title)
    if len(set(measures)) != 1 or (measure := measures[0]) is None:
        return None
    marked = _AGE_RANGE.sub("", marked)
    parts = marked.split("+")
    measured = [part for part in parts if MARK in part]
    if len(measured) > 1 or (is_combo(marked) if measure.unit == "ml" else _PATTY.search(marked)):
        return None
    if len(parts) > 1 and (is_combo(marked) or not _sizes_the_whole(parts, measure)):
        return None
    # Counts after a plus sign are toppings: "Açaí + 2x Morango 300ml".
    count = pack_count(parts[0] if MARK in parts[0] else f"{parts[0].strip()} {MARK}", measure)
    if count is None or (len(measures) > 1 and re.search(rf"{MARK}.*\b(?:e|com|mais)\b.*{MARK}", marked)):
        return None
    return Size(measure.amount * count, measure.unit, count)


def _sizes_the_whole(parts: list[str], measure: Measure) -> bool:
    """A measure after the toppings is the cup's, when the title starts with something sold by the cup."""
    if MARK in parts[0]:
        return True
    kind = kind_of(parts[0])
    return kind is not None and kind.course in ("scoop", "drink") and measure.amount > _LARGEST_TOPPING
