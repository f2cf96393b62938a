"""Two totals on screen that disagree are ambiguous, and so is another amount on the order button."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.plans import is_a_plan_on_offer
from upay3food_domain.reading.rows.roles import CHARGES, TOTALS, Role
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
    yield from _of_the_chosen_way(rows.screen, summary)
    for other in others:
        if (total := other.total) is None or (total.meaning.loose and not other.opening):
            continue
        if is_a_plan_on_offer(rows.screen, other, summary):
            continue
        # A header's bag may show the subtotal, or zero, without contradicting the total.
        asks = other.opening or total.role is Role.FINAL_TOTAL
        asks = asks or _is_at_the_button(rows.screen, other, summary, signals)
        if total.value and (asks or not parts.intersection(total.values)):
            yield total.prices[0], total.value
    for one in (summary, *(other for other in others[:8] if other.opening)):
        yield from _on_buttons(rows, one, signals, parts)


def _in_summary(summary: Summary) -> Iterator[tuple[int, int]]:
    """An earlier total is a running one only where some charge follows it."""
    total = summary.total
    if total is None:
        return
    steps = summary.steps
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
    """A button just after the summary may be the order's in words that we lack, unless it adds something."""
    screen, placing = rows.screen, signals.at("place_order")
    just_after = between(rows.prices, summary.end, summary.end + _MOST_PIECES_OF_A_BAR)
    on_buttons = (at for at in just_after if screen.pieces[at].traits & Trait.BUTTON)
    unnamed = [at for at in on_buttons if rows.of(at).role in (None, *TOTALS)]
    for at in (*signals.at(*BUTTONS), *unnamed):
        start, end = screen.button_around(at)
        adds = end - start < 2 or screen.words["<picker>"].search(screen.key_of(start, end))
        if end - start > _MOST_PIECES_OF_A_BAR or (adds and at in unnamed):
            continue
        for index in screen.amounts_in(start, end):
            amount = screen.pieces[index].charged_amount
            is_new = amount and amount.mills not in parts and index in rows.prices
            if amount and amount.unit and (at in placing or is_new):
                yield index, amount.mills


def _of_the_chosen_way(screen: Screen, summary: Summary) -> Iterator[tuple[int, int]]:
    """A "Total no Pix" is only another way to pay, until Pix is chosen."""
    ways = screen.words["<payment>"].findall
    chosen = (span for at, span in screen.options if screen.pieces[at].traits & Trait.CHOSEN)
    named = {way for start, end in chosen for way in ways(screen.key_of(start, min(end, start + 2)))}
    for row in (*summary.rows, *summary.below):
        if row.role is Role.OTHER_TOTAL and named.intersection(ways(screen.key_of(row.start, row.end))):
            yield row.prices[0], row.value
