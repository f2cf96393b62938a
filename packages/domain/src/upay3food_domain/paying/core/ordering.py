"""Whether a held order request goes: under the approval, after the total check, and once."""

from dataclasses import replace

from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import order_rules
from upay3food_domain.ledger.entries import AttemptStatus
from upay3food_domain.paying.core import notices, watching
from upay3food_domain.paying.core.changes import RENEW_SECONDS
from upay3food_domain.paying.core.effects import Alarm, Consult, ReadPage
from upay3food_domain.paying.core.inputs import Broke, Due, LeaseDue, LedgerFailed, LedgerSaid
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import POLL_SECONDS, Held, Placing
from upay3food_domain.paying.core.turn import Turn
from upay3food_domain.paying.orders.passage import Passage
from upay3food_domain.paying.orders.recognising import OrderRequest


def goes_with(turn: Turn, held: Held) -> Placing | None:
    """The order under way that this request is a part of."""
    placing = turn.placing()
    if held.order is None or placing is None or placing.stage is Stage.BOOKING:
        return None
    is_watched, passage = placing.stage is Stage.WATCHING, placing.passage
    belongs = passage.shop == held.page_origin and passage.admits(
        held.order, held.key_hash, is_watched=is_watched
    )
    return placing if belongs else None


def places_nothing(turn: Turn, held: Held, order: OrderRequest) -> bool:
    """A poll, what a page reads after its order was rejected, or a bag's link to its checkout."""
    if order.is_certain or goes_with(turn, held):
        return False
    trails = turn.rejected is not None and turn.rejected.is_trailed_by(order)
    leaves_a_cart = order.is_navigation and held.check is not None and held.check.is_of_a_cart
    return order.is_poll or (not order.writes and (trails or leaves_a_cart))


def decide(turn: Turn, held: Held, order: OrderRequest, said: LedgerSaid) -> None:
    entry, placing = turn.knowledge.entry(held.ref), turn.placing()
    if placing and not order_rules.still_stands(entry, placing.maker.id):
        turn.drop(placing)
        placing = None
    joined, bar = goes_with(turn, held), order_rules.bar_to_ordering(entry, said.now)
    is_carrying = any(flight.maker.is_final for flight in turn.flights())
    is_open = is_carrying or (placing is not None and _may_come_to_nothing(placing))
    # A press that has its order inside a card's request takes no other.
    others = order_rules.apart_from(entry, joined.maker.id) if joined else entry
    if order.is_certain and (is_carrying or order_rules.bar_to_ordering(others, said.now)):
        joined = None
    if places_nothing(turn, held, order) or (joined and joined.passage.said is Said.ACCEPTED):
        notices.let_go(turn, held)
    elif turn.refuses_orders:
        notices.fail(turn, held, turn.terms.once_ended)
    elif held.check is None and not order.is_poll and (joined or is_open or not bar or not order.writes):
        turn.put(held, ReadPage(held.id), stage=Stage.READING)
    elif joined:
        _join(turn, held, order, joined)
    elif is_open:
        turn.put(held, Alarm(POLL_SECONDS, Due(held.id)), stage=Stage.WAITING)
    elif bar or placing or held.objection:
        notices.fail(turn, held, held.objection or bar or FailureReason.ALREADY_ORDERED)
    elif objection := objection_to(turn, held, order):
        notices.fail(turn, held, *objection)
    else:
        from_a_cart = held.check is not None and held.check.is_of_a_cart
        placing = Placing(id=f"{held.id} order", maker=held, passage=Passage(held.page_origin, from_a_cart))
        turn.put(held, stage=Stage.ABOARD, flight=placing.id)
        turn.put(placing, Consult(placing.id, held.ref, notices.claim_for(held)))


def booked(turn: Turn, placing: Placing, said: LedgerSaid) -> None:
    aboard = turn.aboard(placing)
    if not any(attempt.id == placing.maker.id for attempt in said.entry.attempts):
        turn.drop(placing)
        for held in aboard:
            turn.put(held, Alarm(POLL_SECONDS, Due(held.id)), stage=Stage.WAITING, flight=None)
    elif turn.refuses_orders or not aboard:
        _withdraw(turn, placing, turn.terms.once_ended)
    else:
        turn.do(Alarm(RENEW_SECONDS, LeaseDue(placing.id)))
        watching.release(turn, placing, aboard[0])


def not_booked(turn: Turn, placing: Placing, error: LedgerFailed | Broke) -> None:
    reason = FailureReason.INTERNAL_ERROR if isinstance(error, Broke) else error.reason
    _withdraw(turn, placing, reason, error.cause)


def is_booking(turn: Turn) -> bool:
    return any(each.stage is Stage.BOOKING for each in turn.subjects.values())


def _may_come_to_nothing(placing: Placing) -> bool:
    """A second click often cancels the first one's request, so it waits to see."""
    if placing.stage is not Stage.WATCHING:
        return placing.stage is Stage.BOOKING
    passage = placing.passage
    return passage.said is None or (passage.said is Said.UNCLEAR and passage.passed[0].order.is_navigation)


def objection_to(
    turn: Turn, held: Held, order: OrderRequest | None
) -> tuple[FailureReason, str | None] | None:
    if held.check is None or order is None:
        return None
    if turn.terms.approval.checks_total and held.check.objection:
        return held.check.objection, None
    other = order.differs_from(held.check.offered) if held.check.offered else None
    return (FailureReason.TOTAL_CHANGED, other) if other else None


def _join(turn: Turn, held: Held, order: OrderRequest, placing: Placing) -> None:
    """The summary may have gone by now, but nothing that is shown or carried may be unapproved."""
    shown, offered = (held.check.page_total, held.check.offered) if held.check else (None, None)
    is_unapproved = shown is not None and not turn.terms.approval.allows_total(shown)
    has_changed = held.check is not None and held.check.objection is FailureReason.TOTAL_CHANGED
    must_prove = is_unapproved or has_changed or placing.passage.is_a_new_step(order)
    total = offered or (placing.maker.check.offered if placing.maker.check else None)
    if must_prove and (objection := objection_to(turn, held, order)):
        notices.fail(turn, held, *objection)
    elif total and (other := order.differs_from(total)):
        notices.fail(turn, held, FailureReason.TOTAL_CHANGED, other)
    else:
        if offered:
            placing = replace(placing, maker=replace(placing.maker, check=held.check))
        watching.release(turn, placing, held)


def _withdraw(turn: Turn, placing: Placing, reason: FailureReason, cause: str | None = None) -> None:
    turn.drop(placing)
    ending = order_rules.Conclude(placing.maker.id, AttemptStatus.NOT_SENT)
    notices.go_on(turn, notices.record(turn, placing.maker.ref, ending, f"{placing.id} withdrawn"))
    for held in turn.aboard(placing):
        notices.fail(turn, held, reason, cause)
