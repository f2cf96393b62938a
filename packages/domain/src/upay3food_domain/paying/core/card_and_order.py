"""What the end of a card's flight means for the order of the same purchase."""

from dataclasses import replace

from upay3food_domain.paying import ledger_table
from upay3food_domain.paying.browser import ShopAnswer
from upay3food_domain.paying.core import notices, watching
from upay3food_domain.paying.core.changes import Carry
from upay3food_domain.paying.core.effects import Consult
from upay3food_domain.paying.core.state import Held, Notice
from upay3food_domain.paying.core.turn import Turn
from upay3food_domain.paying.ledger import Standing
from upay3food_domain.paying.ledger_table import CardSent
from upay3food_domain.paying.orders.hearing import Hearing, Said, hear
from upay3food_domain.paying.orders.receipt import Receipt, Verdict
from upay3food_domain.paying.wire import Relayed, RelayOutcome


def after_the_card(turn: Turn, card: Held, outcome: RelayOutcome, notice: Notice) -> Notice:
    """`notice` is the card's own, which may gain the order's record and report."""
    if card.as_an_order is None:
        return notice
    if card.is_final and not ledger_table.sent_nothing(outcome):
        return _carried_the_order(turn, card, outcome, notice)
    placing, press = turn.placing(), card.as_an_order.press
    if placing and press and turn.knowledge.sent(card.ref) is CardSent.NO:
        # What the press sent ahead of a card that never went, such as a payment intent, placed nothing.
        turn.put(placing := replace(placing, passage=placing.passage.without_its_card(press)))
        if placing.passage.passed and placing.passage.said is Said.LED_ON:
            watching.conclude(turn, placing)
    return notice


def _carried_the_order(turn: Turn, card: Held, outcome: RelayOutcome, notice: Notice) -> Notice:
    """The card's request is a platform's order too, so no other order may follow it."""
    hearing = Hearing(Said.NOTHING)
    if isinstance(outcome, Relayed) and card.as_an_order:
        answer = ShopAnswer(outcome.status, body=outcome.body.encode("utf-8", "replace"))
        hearing = hear(answer, card.as_an_order.platform)
    if hearing.said is Said.REJECTED:
        return notice
    ref, name = turn.terms.order_ref, f"{notice.id} with its order"
    standing = watching.STANDINGS[hearing.said]
    carry = Consult(name, ref, Carry(replace(notices.claim_for(card), id=name), standing, hearing.number))
    notices.go_on(turn, Notice(id=name, ref=ref, errands=(carry,)))
    if standing is Standing.UNANSWERED:
        return notice
    receipt = Receipt(
        verdict=Verdict.ACCEPTED if hearing.said is Said.ACCEPTED else Verdict.NOT_SEEN,
        status=hearing.status,
        order_number=hearing.number,
        approved_total=card.check.offered if card.check else None,
    )
    return replace(notice, reports=(*notice.reports, watching.ordered(turn, card, receipt)))
