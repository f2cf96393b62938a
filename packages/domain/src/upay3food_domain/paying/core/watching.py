"""An order that has been let go: hear the shop, look at the tab, and write the receipt."""

from dataclasses import replace

from upay3food_domain.checkout.events import Ordered, PaymentOutcome
from upay3food_domain.checkout.shop_response import Said, ShopResponse
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.entries import AttemptStatus
from upay3food_domain.ledger.order_rules import Conclude
from upay3food_domain.paying.core import notices
from upay3food_domain.paying.core.changes import RENEW_SECONDS, Renew
from upay3food_domain.paying.core.effects import Alarm, Consult, Hear, Look, Tell, Word
from upay3food_domain.paying.core.inputs import NOBODY, Due, Input, Looked, ShopSaid, Told
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import Held, Placing
from upay3food_domain.paying.core.turn import Turn
from upay3food_domain.paying.orders.passage import Passed
from upay3food_domain.purchases.receipt import Receipt, Verdict

LOOK_SECONDS = 0.4
# How many looks, after the last answer, the page has to confirm the order or to send more.
_LOOKS = {Said.ACCEPTED: 8, Said.UNCLEAR: 20, Said.NOTHING: 8}
_CAME_TO_NOTHING = (Said.REJECTED, Said.NEVER_LEFT, Said.LED_ON)
STANDINGS = {
    Said.ACCEPTED: AttemptStatus.ORDERED,
    Said.UNCLEAR: AttemptStatus.NOT_SEEN,
    Said.NOTHING: AttemptStatus.UNANSWERED,
    Said.REJECTED: AttemptStatus.REJECTED,
    Said.NEVER_LEFT: AttemptStatus.NOT_SENT,
    Said.LED_ON: AttemptStatus.NOT_SENT,
}
_VERDICTS = {Said.ACCEPTED: Verdict.ACCEPTED, Said.REJECTED: Verdict.REJECTED}
_FAILURES = {
    Said.NOTHING: FailureReason.UNKNOWN,
    Said.REJECTED: FailureReason.ORDER_REJECTED,
    Said.NEVER_LEFT: FailureReason.SHOP_UNREACHABLE,
}


def release(turn: Turn, placing: Placing, held: Held) -> None:
    assert held.order
    passed = (*placing.passage.passed, Passed(held.id, held.order, held.key_hash))
    turn.drop(held)
    if placing.stage is not Stage.WATCHING:
        turn.do(Alarm(LOOK_SECONDS, Due(placing.id)))
    passage = replace(placing.passage, passed=passed)
    turn.put(
        placing, Tell(placing.id, (held.id,), Word.WATCH), stage=Stage.WATCHING, passage=passage, looks=0
    )


def released(turn: Turn, placing: Placing, told: Told) -> None:
    for request in told.requests:
        if request in told.untaken:
            heard(turn, placing, ShopSaid(placing.id, request, ShopResponse(Said.NEVER_LEFT)))
        else:
            order = next(each.order for each in placing.passage.passed if each.request == request)
            turn.do(Hear(placing.id, request, order.platform))


def heard(turn: Turn, placing: Placing, answer: ShopSaid) -> None:
    placing = replace(placing, passage=placing.passage.hearing(answer.request, answer.hearing), looks=0)
    turn.put(placing)
    if placing.passage.said in _CAME_TO_NOTHING or placing.stage is Stage.PLACED:
        conclude(turn, placing)


def look(turn: Turn, placing: Placing, _: Input) -> None:
    turn.do(Look(placing.id))


def looked(turn: Turn, placing: Placing, seen: Input) -> None:
    if isinstance(seen, Looked) and seen.sighting:
        placing = replace(placing, passage=replace(placing.passage, sighting=seen.sighting))
    said, sighting = placing.passage.said, placing.passage.sighting
    is_whole = sighting.confirms and sighting.total and (sighting.number or placing.passage.last_word.number)
    if said and (is_whole or placing.looks >= _LOOKS.get(said, 0)):
        conclude(turn, placing)
    else:
        # The page sends no order until its card has been answered.
        looks = placing.looks + 1 if said and not turn.flights() else 0
        turn.put(placing, Alarm(LOOK_SECONDS, Due(placing.id)), looks=looks)


def renew(turn: Turn, placing: Placing, due: Input) -> None:
    turn.do(Consult(NOBODY, placing.maker.ref, Renew(placing.maker.id)), Alarm(RENEW_SECONDS, due))


def conclude(turn: Turn, placing: Placing, _: Input | None = None) -> None:
    """The order stays in the state unless it came to nothing: its press may send more, and tell more."""
    passage, said = placing.passage, placing.passage.said or Said.NOTHING
    if said in _CAME_TO_NOTHING:
        turn.drop(placing)
        turn.rejected = passage if said is Said.REJECTED else None
    else:
        turn.put(placing, stage=Stage.PLACED, reported=said)
    if said is placing.reported:
        return
    receipt = _receipt(placing, said)
    forms = [each.key_hash for each in passage.passed if each.order.is_navigation and each.order.writes]
    ending = Conclude(
        placing.maker.id, STANDINGS[said], receipt.order_number, receipt.confirmed_total, *forms[-1:]
    )
    notice = notices.record(
        turn, placing.maker.ref, ending, f"{placing.id} {len(passage.passed)} {said.name}"
    )
    # A second click that cancelled the first is no news: its own request is waiting to go.
    is_replaced = said is Said.NEVER_LEFT and any(held.order for held in turn.held())
    is_news = not is_replaced and said is not Said.LED_ON
    notices.go_on(turn, replace(notice, reports=(_report(turn, placing, said, receipt),) if is_news else ()))


def _receipt(placing: Placing, said: Said) -> Receipt:
    word, sighting, check = placing.passage.last_word, placing.passage.sighting, placing.maker.check
    is_accepted = said is Said.ACCEPTED
    # The buyer's page has the buyer's number, where an answer may have an internal one.
    shown = sighting.number if sighting.confirms or not (word.number or sighting.order_buttons) else None
    return Receipt(
        verdict=_VERDICTS.get(said, Verdict.NOT_SEEN),
        status=word.status,
        order_number=(shown or word.number) if is_accepted else None,
        approved_total=check.offered if check else None,
        confirmed_total=sighting.total if is_accepted and not sighting.order_buttons else None,
    )


def _report(turn: Turn, placing: Placing, said: Said, receipt: Receipt) -> PaymentOutcome:
    maker = placing.maker
    if said in _FAILURES:
        failure = notices.failure(turn, maker, _FAILURES[said])
        return failure if said is Said.NEVER_LEFT else replace(failure, receipt=receipt)
    return ordered(turn, maker, receipt)


def ordered(turn: Turn, maker: Held, receipt: Receipt) -> Ordered:
    return Ordered(
        injection_ref=turn.terms.injection_ref,
        destination=maker.destination,
        page_origin=maker.page_origin,
        receipt=receipt,
        check=maker.check,
    )
