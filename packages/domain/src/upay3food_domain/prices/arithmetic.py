"""Sums on whole cents and whole seconds. Halves round up."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction


def divide(numerator: int, denominator: int | Fraction) -> int:
    over, under = denominator.as_integer_ratio()
    return (2 * numerator * under + over) // (2 * over)


def median(cents: Iterable[int]) -> int:
    ordered = sorted(cents)
    return divide(ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2], 2)


def percent(part: int, whole: int) -> int:
    return divide(100 * part, whole) if whole else 0


def age_seconds(moment: datetime, now: datetime) -> int:
    return max(0, int((now - moment).total_seconds()))
