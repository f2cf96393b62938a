"""A fee or interest on the chosen way to pay, or a chosen tip or credit, that no row shows."""

from collections.abc import Iterator
from itertools import takewhile

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.finality import Sign
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.words.markup import Trait

_PLAN = r"(?<![\d.,])(\d{1,2}) ?<instalments>\W*$"
_ROUNDING = 10  # Each instalment may be rounded up by a cent, in thousandths.


def cost_of_paying(screen: Screen, summary: Summary, total: int, parts: set[int]) -> Iterator[Sign]:
    """`parts` are the order's own figures: a fee that is among them has been counted."""
    words, pieces = screen.words, screen.pieces
    for at in screen.amounts:
        amount = pieces[at].live_amount
        if not amount or not pieces[at].traits & Trait.CHOSEN or amount.mills in (0, total):
            continue
        chosen = takewhile(lambda index: pieces[index].traits & Trait.CHOSEN, range(at, max(at - 5, -1), -1))
        start = min(chosen)
        before, said = screen.key_of(at - 1, at), screen.key_of(start, at + 2)
        if plan := words[_PLAN].search(before):
            yield "payment_interest", [at - 1, at] * (int(plan[1]) * (amount.mills - _ROUNDING) > total)
        elif amount.mills in parts or summary.start <= at < summary.end:
            continue
        elif amount.mills > total and words["<total|final_total>"].search(before):
            yield "payment_interest", [at - 1, at]
        elif words["<fee>"].search(said) or (amount.sign == "+" and words["<payment>"].search(said)):
            yield "payment_fee", [] if words["<notice|free>"].search(said) else [*range(start, at + 1)]
        elif words["<extra|credit>"].search(said) and not words["<notice|free>"].search(said):
            yield "choice_not_counted", [*range(start, at + 1)]
