"""Where a last step has no row called a total, the amount that may be one."""

from upay3food_domain.reading.rows.neighbours import NEAR, preceding
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.rows import Rows
from upay3food_domain.reading.rows.signals import Signals
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import between


def unlabelled_total(rows: Rows, summary: Summary, signals: Signals) -> int | None:
    """The price on the order button, or a "Subtotal" that comes last, after the delivery."""
    placing, opening = signals.at("place_order"), summary.opening
    if summary.totals or not placing or opening is None:
        return None
    for button in between(placing, summary.end, summary.end + NEAR * 2):
        if len(prices := between(rows.prices, *rows.screen.button_around(button))) == 1:
            return prices[0]
    delivered = any(row.role is Role.DELIVERY for row in preceding(rows, opening, only_alike=True))
    return opening.prices[0] if delivered and summary.rows[-1] is opening else None
