"""Where no row is called a total, the amount that may be one. Only an exact sum can show that it is."""

from itertools import takewhile

from upay3food_domain.reading.rows.neighbours import NEAR, preceding
from upay3food_domain.reading.rows.roles import CHARGES, Role
from upay3food_domain.reading.rows.rows import Row, Rows
from upay3food_domain.reading.rows.signals import BUTTONS, Signals
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import between
from upay3food_domain.reading.words.markup import Trait

_MOST_DELIVERIES = 8


def unlabelled_total(rows: Rows, summary: Summary | None, signals: Signals) -> int | None:
    """The price on the order button, a "Subtotal" after the delivery, or the sum that follows a charge."""
    if summary and summary.totals:
        return None
    if summary and (opening := summary.opening):
        for button in between(signals.at("place_order"), summary.end, summary.end + NEAR * 2):
            if len(prices := between(rows.prices, *rows.screen.button_around(button))) == 1:
                return prices[0]
        delivered = any(row.role is Role.DELIVERY for row in preceding(rows, opening, only_alike=True))
        if delivered and summary.rows[-1] is opening and not signals.at("leave_bag"):
            return opening.prices[0]
    charges = [*_deliveries(rows), *(row for row in (summary.below[:1] if summary else ()) if row.value)]
    return next(filter(None, (_sum_after(rows, row, signals) for row in charges)), None)


def _deliveries(rows: Rows) -> list[Row]:
    screen = rows.screen
    named = (at for at in screen.saying("<delivery>") if screen.amounts_in(at, at + 4))
    near = (row for at in list(named)[-_MOST_DELIVERIES:] for row in rows.within(at, at + 4))
    found = (row for row in near if row.role is Role.DELIVERY and not row.traits & Trait.OPTION)
    return list(dict.fromkeys(found))


def _sum_after(rows: Rows, charge: Row, signals: Signals) -> int | None:
    """The first amount that is the sum of the rows from the one before the charges down to it."""
    above = preceding(rows, charge, only_alike=True)
    charges = list(takewhile(lambda row: row.role in CHARGES, above))
    first = rows.within((charges or [charge])[-1].start - NEAR // 2, (charges or [charge])[-1].start)[-1:]
    running = sum(row.effect for row in (*first, *charges, charge))
    buttons = {at for one in signals.at(*BUTTONS) for at in range(*rows.screen.button_around(one))}
    for row in rows.within(charge.end, charge.end + NEAR) if first else ():
        if row.role in (Role.NOTICE, Role.PARTIAL) or row.in_prose:
            continue
        named = row.label and not row.traits & (Trait.ACTION | Trait.OPTION) and not row.meaning.leaves_out
        if row.values == (running,) and running and (named or row.prices[0] in buttons):
            return row.prices[0]
        running += row.effect
    return None
