"""Two totals on screen that disagree are ambiguous, and so is another amount on the order button."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.readings.sums import steps_of
from upay3food_domain.reading.rows.roles import CHARGES, Role
from upay3food_domain.reading.rows.rows import Rows
from upay3food_domain.reading.rows.signals import BUTTONS, Signals
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import between
from upay3food_domain.reading.words.markup import Trait

_MOST_PIECES_OF_A_BAR = 10


def rival_totals(
    rows: Rows, summary: Summary, others: list[Summary], signals: Signals, parts: set[int]
) -> Iterator[tuple[int, int]]:
    """Each total that the page asks for, after its piece. `parts` are the order's own figures."""
    yield from _in_summary(summary)
    for other in others:
        if (total := other.total) is None or (total.meaning.loose and not other.opening):
            continue
        # A header's bag may show the subtotal, or zero, without contradicting the total.
        asks = (
            other.opening
            or total.role is Role.FINAL_TOTAL
            or _is_at_the_button(rows.screen, other, summary, signals)
        )
        if total.value and (asks or not parts.intersection(total.values)):
            yield total.prices[0], total.value
    yield from _on_buttons(rows, summary, signals, parts)


def _in_summary(summary: Summary) -> Iterator[tuple[int, int]]:
    """An earlier total is a running one only where some charge follows it."""
    total = summary.total
    if total is None:
        return
    steps = steps_of(summary)[0]
    for row in summary.totals:
        later = steps[steps.index(row) + 1 :] if row in steps else []
        if not row.meaning.loose and not any(one.role in (*CHARGES, None) for one in later):
            yield row.prices[0], row.value
    yield total.prices[0], total.value


def _is_at_the_button(screen: Screen, other: Summary, summary: Summary, signals: Signals) -> bool:
    """In a dialog over the summary, right after the summary, or in the bar that holds the order button."""
    traits = screen.pieces[other.start].traits & ~screen.pieces[summary.start].traits
    after = other.start > summary.start
    if after and (traits & Trait.DIALOG or other.start - summary.end <= _MOST_PIECES_OF_A_BAR // 2):
        return True
    bars = (span for _, span in screen.outward(other.element) if span[1] - span[0] <= _MOST_PIECES_OF_A_BAR)
    return any(between(signals.at("place_order"), *span) for span in bars)


def _on_buttons(rows: Rows, summary: Summary, signals: Signals, parts: set[int]) -> Iterator[tuple[int, int]]:
    screen, total = rows.screen, summary.total
    placing = signals.at("place_order")
    just_after = between(rows.prices, summary.end, summary.end + _MOST_PIECES_OF_A_BAR * 2)
    for at in (*signals.at(*BUTTONS), *(at for at in just_after if screen.pieces[at].traits & Trait.BUTTON)):
        start, end = screen.button_around(at)
        for index in screen.amounts_in(start, end) if end - start <= _MOST_PIECES_OF_A_BAR else ():
            amount = screen.pieces[index].live_amount
            if amount is None or not amount.unit or (at not in placing and amount.mills in parts):
                continue
            # A button in words that we lack may be the order's too, if it asks for more.
            asks_more = (
                total
                and amount.mills > total.value
                and rows.of(at).role not in (Role.NOTICE, Role.OTHER_TOTAL)
                if at in just_after
                else True
            )
            if asks_more and (at in placing or index in rows.prices):
                yield index, amount.mills
