"""An extra that is bought by its quantity, such as two gift bags, and is missing from the total."""

from collections.abc import Iterator

from upay3food_domain.reading.adding_up.items import line_totals
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.chosen.counted import Counted
from upay3food_domain.reading.proof.chosen.options import OF_NO_ORDER
from upay3food_domain.reading.proof.chosen.prices import Price, prices_in
from upay3food_domain.reading.proof.finality import Doubt
from upay3food_domain.reading.rows.signals import Signals
from upay3food_domain.reading.text.elements import Span, count
from upay3food_domain.reading.words.markup import Trait

_MOST_PIECES_OF_A_LINE = 8


def uncounted_quantities(counted: Counted, signals: Signals) -> Iterator[Doubt]:
    """A priced line with a counter is an extra if it is not among known items, or if its words say so."""
    screen = counted.screen
    knows_the_items = counted.addition.subtotal in map(sum, line_totals(counted.items))
    in_items = {at for item in counted.items for at in range(item.line.start, item.line.end)}
    for run, traits in enumerate(screen.text.traits):
        if not traits & Trait.COUNTER or traits & OF_NO_ORDER:
            continue
        at, quantity = screen.first_piece[run], int(screen.text.texts[run])
        if not quantity or (knows_the_items and at in in_items) or not (line := _priced_line(screen, at)):
            continue
        is_an_extra = knows_the_items or screen.words["<extra>"].search(screen.key_of(*line))
        prices = [price for price in prices_in(screen, line) if price.mills]
        if is_an_extra and prices and not _is_only_offered(screen, at, counted, signals):
            costs = [*prices, *(Price(price.mills * quantity) for price in prices)]
            if not any(counted.holds([cost], line, may_be_delivery=False) for cost in costs):
                yield "choice_not_counted", list(range(*line))


def _priced_line(screen: Screen, at: int) -> Span | None:
    """The smallest element around a counter that shows an amount, if it is short."""
    spans = (span for _, span in screen.outward(screen.pieces[at].element))
    line = next((span for span in spans if screen.amounts_in(*span)), None)
    return line if line and line[1] - line[0] <= _MOST_PIECES_OF_A_LINE else None


def _is_only_offered(screen: Screen, at: int, counted: Counted, signals: Signals) -> bool:
    """Its counter belongs to a button such as "Add to cart"."""
    spans = (span for _, span in screen.outward(screen.pieces[at].element))
    apart = [span for span in spans if not span[0] <= counted.summary.start < span[1]]
    return any(count(signals.at("add"), *span) for span in apart)
