"""Picks the way of adding up that makes the total, if the page supports leaving any row out."""

import re
from collections.abc import Sequence

from upay3food_domain.reading.adding_up.additions import Addition, additions_of
from upay3food_domain.reading.adding_up.items import line_totals
from upay3food_domain.reading.amounts.currency import TAX_IS_ADDED_IN, Currency
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.roles import CHARGES, Role, meaning_of
from upay3food_domain.reading.rows.summaries import Summary

_HALF_PERCENTS = range(4, 55)
_RATE = re.compile(r"([0-9]{1,2}(?:[.,][0-9]{1,2})?) ?%")


def best_addition(screen: Screen, summary: Summary, items: Sequence[Item], currency: Currency) -> Addition:
    """The first that holds; else the first that misses by rounding alone; else the usual one."""
    inside = [Role.TAX] * _tax_is_included(screen, summary, currency)
    inside += [Role.DISCOUNT] * _discount_is_in_subtotal(summary, items)
    tried: list[Addition] = []
    for addition in additions_of(summary, list(dict.fromkeys(map(sum, line_totals(items)))), inside):
        if addition.makes(summary.total):
            return addition
        tried.append(addition)
    asked = summary.total.value if summary.total else 0
    near = (one for one in tried if abs(one.computed - asked) <= currency.minor_unit * len(one.counted))
    no_subtotal = Addition(None, 0, tuple(row for row in summary.steps if row.role in CHARGES))
    return next(near, tried[0] if tried else no_subtotal)


def _tax_is_included(screen: Screen, summary: Summary, currency: Currency) -> bool:
    """The summary says so, or the tax stands after the total, or it is the total's share at some rate."""
    total = summary.total
    taxes = [row for row in summary.rows if row.role is Role.TAX]
    if total is None or not taxes:
        return True
    remarks = screen.pieces[summary.start : summary.end + 3]
    if any(meaning_of(screen.words, piece.key).covers is Role.TAX for piece in remarks):
        return True
    stated = _RATE.search(taxes[0].text)
    rates = [float(stated[1].replace(",", "."))] if stated else [half / 2 for half in _HALF_PERCENTS]
    bases = (total.value, summary.rows[0].value)
    shown_to = currency.minor_unit if taxes[0].value % 1000 or total.value % 1000 else 500
    misses = (abs(base * rate / (100 + rate) - taxes[0].value) for base in bases for rate in rates)
    return min(misses) <= shown_to and currency.code not in TAX_IS_ADDED_IN


def _discount_is_in_subtotal(summary: Summary, items: Sequence[Item]) -> bool:
    """The items, at their current or their former prices, are dearer than the subtotal by just that much."""
    discounts = {abs(row.value) for row in summary.rows if row.role in (Role.DISCOUNT, Role.SAVING)}
    before = {sum(lines) for former in (False, True) for lines in line_totals(items, former=former)}
    subtotal = summary.opening.value if summary.opening else sum(item.mills for item in items)
    return any(subtotal + discount in before for discount in (*discounts, sum(discounts)) if discount)
