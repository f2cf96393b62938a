"""A card's request that is a platform's order too. Like any order, it is in the ledger before it leaves."""

from dataclasses import replace

from upay3food_domain.cards.wire import Relayed, RelayOutcome
from upay3food_domain.checkout.events import Ordered
from upay3food_domain.checkout.shop_response import Said, ShopResponse, hear
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.order_rules import Conclude, unanswered_tries
from upay3food_domain.paying.core import notices, watching
from upay3food_domain.paying.core.changes import Carry
from upay3food_domain.paying.core.effects import Consult
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import Flight, Held
from upay3food_domain.paying.core.turn import Turn
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.web.requests import ShopAnswer


def is_unbooked(turn: Turn, flight: Flight) -> bool:
    """The repeat of a request that was relayed only fetches its answer again."""
    card = flight.maker
    is_a_repeat = card_rules.was_relayed(turn.knowledge.entry(card.ref), card.key_hash)
    return card.is_final and flight.order_attempt is None and not is_a_repeat


def book(turn: Turn, flight: Flight) -> None:
    claim = replace(notices.claim_for(flight.maker), id=f"{flight.maker.id} carried")
    carry = Carry(claim, _sent_ahead_of(turn, flight.maker))
    turn.put(flight, Consult(flight.id, turn.terms.order_ref, carry), order_attempt=claim.id)


def conclude(turn: Turn, flight: Flight, outcome: RelayOutcome, name: str) -> tuple[Ordered, ...]:
    """Write how the flight's order ended, and give its report if it stands."""
    if flight.order_attempt is None:
        return ()
    ref, card, hearing = turn.terms.order_ref, flight.maker, _hearing(flight.maker, outcome)
    attempts = [flight.order_attempt]
    if isinstance(outcome, Relayed):
        # The answer is also that of each earlier try of the same request.
        attempts = [*unanswered_tries(turn.knowledge.entry(ref), flight.order_attempt), *attempts]
    for attempt in attempts:
        ending = Conclude(attempt, watching.STANDINGS[hearing.said], hearing.number)
        notices.go_on(turn, notices.record(turn, ref, ending, f"{name} with {attempt}"))
    if hearing.said not in (Said.ACCEPTED, Said.UNCLEAR):
        return ()
    receipt = Receipt(
        verdict=Verdict.ACCEPTED if hearing.said is Said.ACCEPTED else Verdict.NOT_SEEN,
        status=hearing.status,
        order_number=hearing.number,
        approved_total=card.check.offered if card.check else None,
    )
    return (watching.ordered(turn, card, receipt),)


def _sent_ahead_of(turn: Turn, card: Held) -> str | None:
    """The attempt of the requests that prepared this order, if they are still being watched."""
    placing, order = turn.placing(), card.as_an_order
    if not (
        placing and order and placing.stage is Stage.WATCHING and placing.passage.shop == card.page_origin
    ):
        return None
    return placing.maker.id if placing.passage.admits(order, card.key_hash, is_watched=True) else None


def _hearing(card: Held, outcome: RelayOutcome) -> ShopResponse:
    if isinstance(outcome, Relayed) and card.as_an_order:
        answer = ShopAnswer(outcome.status, body=outcome.body.encode("utf-8", "replace"))
        return hear(answer, card.as_an_order.platform)
    return ShopResponse(Said.NEVER_LEFT if card_rules.sent_nothing(outcome) else Said.NOTHING)
