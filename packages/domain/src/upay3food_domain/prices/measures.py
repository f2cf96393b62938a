"""The volumes and weights written in a text, each as it stands: packs are counted elsewhere."""

import re
from fractions import Fraction
from typing import NamedTuple

from upay3food_domain.folding import fold
from upay3food_domain.prices.product_words import NUMBERS, VOLUMES, WEIGHTS

MARK = "§"
"""Stands where a measure stood, so that its digits are never taken for a count."""

_LARGE = r"(?:litros?|quilos?|kilos?|kg|lt|l)\b"
_SPELLED = (
    (re.compile(rf"\b({'|'.join(NUMBERS)}) (?={_LARGE})"), lambda found: f"{NUMBERS[found[1]]} "),
    (re.compile(rf"\b(\d)(?: e | )(?:1/2|meio) ?(?={_LARGE})"), lambda found: f"{found[1]},5"),
    (re.compile(rf"\b(?:(\d) ?)?({_LARGE}) e meio\b"), lambda found: f"{found[1] or 1},5{found[2]}"),
    (re.compile(rf"\bmeio (?={_LARGE})"), lambda _: "0,5"),
    (re.compile(rf"\b(\d), (\d{{1,2}} ?{_LARGE})"), lambda found: f"{found[1]},{found[2]}"),
)
_MEASURE = re.compile(
    r"(?<![0-9])(?<![0-9][.,])"
    r"(?:(?P<top>[13])/(?P<bottom>[24])(?: de)?|(?P<whole>[0-9]{1,5})(?:[.,](?P<part>[0-9]{1,3}))?)"
    rf" ?(?P<unit>{'|'.join(VOLUMES | WEIGHTS)})(?=x ?[0-9]|[^a-z0-9]|$)"
    r"(?P<nutrient> (?:de )?(?:prot|whey|fibra))?"
)
_ALTERNATIVE = re.compile(r"([0-9]+(?:[.,][0-9]+)?) ?(?:/|-|~|,|\bou|\ba|\be|\bor|\bate) ?$")
# Outside these bounds the unit was mistyped, as in "Coca 350L" and "Guaraná 1,5ml".
_SMALLEST = {"ml": 10, "g": 3}
_LARGEST = 50_000


class Measure(NamedTuple):
    amount: Fraction
    unit: str


def find_measures(title: str) -> tuple[list[Measure | None], str]:
    """The measures, None for one that is a range or a slip, and the folded title with each one marked."""
    text = fold(title.replace("½", " 1/2").replace("×", "x").replace(MARK, " "))
    for spelled, in_digits in _SPELLED:
        text = spelled.sub(in_digits, text)
    measures: list[Measure | None] = []

    def mark(found: re.Match[str]) -> str:
        if found["nutrient"]:
            return " "
        measures.append(_measure(found))
        return f" {MARK} "

    return measures, " ".join(_MEASURE.sub(mark, text).split())


def _measure(found: re.Match[str]) -> Measure | None:
    unit = "ml" if found["unit"] in VOLUMES else "g"
    worth = VOLUMES.get(found["unit"]) or WEIGHTS[found["unit"]]
    if found["top"]:
        number = Fraction(int(found["top"]), int(found["bottom"]))
    elif worth == 1 and len(found["part"] or "") == 3:
        number = Fraction(found["whole"] + found["part"])  # 1.000ml and 0,500g
    else:
        number = Fraction(f"{found['whole']}.{found['part'] or 0}")
    other = _ALTERNATIVE.search(found.string[: found.start()][-16:])
    if other and number / 4 <= Fraction(other[1].replace(",", ".")) < number:
        return None
    amount = number * worth
    return Measure(amount, unit) if _SMALLEST[unit] <= amount <= _LARGEST else None
