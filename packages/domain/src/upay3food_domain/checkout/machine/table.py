"""Every transition of presses, cards and orders, and the one pure function that applies them.

A row is a state, the inputs that it takes, the rule that decides, and the states that may come next. Any
other input, or any other next state, is an error.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from upay3food_domain.checkout.machine import (
    approving,
    card_call,
    holding,
    inputs as i,
    notices,
    routing,
    unapproved,
    watching,
)
from upay3food_domain.checkout.machine.effects import Effect
from upay3food_domain.checkout.machine.stages import Stage as S
from upay3food_domain.checkout.machine.state import Held, State
from upay3food_domain.checkout.machine.turn import Turn

Rule: TypeAlias = Callable[[Turn, Any, Any], None]


class IllegalTransition(AssertionError):
    """The machine met an input or a state that the table does not list, which is a bug."""


class Row(NamedTuple):
    rule: Rule
    next: frozenset[S]


def _ignore(turn: Turn, subject: object, event: i.Input) -> None:
    """The rule for a result that its subject no longer needs."""


_ROUTED = (S.READING, S.QUEUED, S.ASKING, S.BOOKING, S.CLAIMING, S.IN_CALL, S.DONE)
_ANSWERED = (S.AWAITING_OWNER, S.READING, S.DONE)
_CALLED = (S.IN_CALL, S.LEDGER_BUSY, S.DONE)
_ASKED = (S.AWAITING_OWNER, S.QUEUED, S.BOOKING, S.CLAIMING, S.IN_CALL, S.DONE)
_CLAIMED = (S.QUEUED, S.CLAIMING, S.IN_CALL, S.DONE)
_CONCLUDED = (S.OPEN, S.CONFIRMED, S.NOT_PLACED)
_AWAITED = (S.AWAITING_OWNER, S.DONE)
_WATCHED = (S.WATCHING, *_CONCLUDED)
_BOOKING_AT_CLOSE = (S.BOOKING, S.WITHDRAWING)
_NOTICE = (S.ANSWERING, S.RECORDING, S.DONE)
_WRITTEN = (i.LedgerAnswered, i.Failed)
_LATE_CHECK = (i.TabChecked, i.Failed, i.NotDelivered)
_LATE_RESULT = (i.ShopAnswered, *_LATE_CHECK)
_ANY_RESULT = (i.Examined, i.PageRead, i.ApproverAnswered, i.RequestsSettled, i.LedgerAnswered, *_LATE_RESULT)

# fmt: off
ROWS: tuple[tuple[S, tuple[type[i.Input], ...], Rule, tuple[S, ...]], ...] = (
    # state            inputs                     rule                             next states
    (S.NEW,            (i.Arrived,),              routing.arrived,                 (S.EXAMINING,)),
    (S.EXAMINING,      (i.Examined,),             routing.examined,                _ROUTED),
    (S.EXAMINING,      (i.Failed,),               holding.failed,                  (S.DONE,)),
    (S.EXAMINING,      (i.TimerDue,),             holding.timed_out,               (S.DONE,)),
    (S.READING,        (i.PageRead,),             routing.page_read,               _ROUTED),
    (S.READING,        (i.Failed,),               holding.failed,                  (S.DONE,)),
    (S.READING,        (i.TimerDue,),             holding.timed_out,               (S.DONE,)),
    (S.READING,        (i.Closing,),              holding.closing,                 (S.READING, S.DONE)),
    (S.QUEUED,         (i.OthersChanged,),        routing.route,                   _ROUTED),
    (S.QUEUED,         (i.TimerDue,),             holding.timed_out,               (S.DONE,)),
    (S.QUEUED,         (i.Superseded,),           holding.superseded,              (S.DONE,)),
    (S.QUEUED,         (i.Closing,),              holding.closing,                 (S.QUEUED, S.DONE)),
    (S.ASKING,         (i.ApproverAnswered,),     approving.approver_answered,     (S.ASKING, *_ASKED)),
    (S.ASKING,         (i.Failed,),               holding.failed,                  (S.DONE,)),
    (S.ASKING,         (i.TimerDue,),             holding.timed_out,               (S.DONE,)),
    (S.ASKING,         (i.Closing,),              holding.closing,                 (S.ASKING, S.DONE)),
    (S.AWAITING_OWNER, (i.ApproverAnswered,),     approving.approver_answered,     _ANSWERED),
    (S.AWAITING_OWNER, (i.Failed,),               approving.relay_failed,          _AWAITED),
    (S.AWAITING_OWNER, (i.TimerDue,),             approving.wait,                  _AWAITED),
    (S.AWAITING_OWNER, (i.Superseded,),           holding.superseded,              (S.DONE,)),
    (S.AWAITING_OWNER, (i.Closing,),              holding.closing,                 _AWAITED),
    (S.BOOKING,        (i.LedgerAnswered,),       approving.booked,                _CLAIMED),
    (S.BOOKING,        (i.Failed,),               holding.failed,                  (S.DONE,)),
    (S.BOOKING,        (i.TimerDue,),             holding.timed_out,               (S.WITHDRAWING,)),
    (S.BOOKING,        (i.Closing,),              holding.closing,                 _BOOKING_AT_CLOSE),
    (S.CLAIMING,       (i.LedgerAnswered,),       card_call.claimed,               _CALLED),
    (S.CLAIMING,       (i.Failed,),               holding.failed,                  (S.DONE,)),
    (S.CLAIMING,       (i.TimerDue,),             holding.timed_out,               (S.WITHDRAWING,)),
    (S.CLAIMING,       (i.Closing,),              holding.closing,                 (S.WITHDRAWING,)),
    (S.WITHDRAWING,    _WRITTEN,                  holding.withdraw,                (S.DONE,)),
    (S.LEDGER_BUSY,    (i.TimerDue,),             card_call.claim_again,           _CLAIMED),
    (S.LEDGER_BUSY,    (i.Closing,),              holding.closing,                 (S.DONE,)),
    (S.IN_CALL,        (i.TimerDue, i.Closing),   card_call.leave_call,            (S.DONE,)),

    (S.CALLING,        (i.RelayAnswered,),        card_call.answered,              (S.BACKING_OFF, S.DONE)),
    (S.CALLING,        (i.Failed,),               card_call.call_raised,           (S.DONE,)),
    (S.CALLING,        (i.TimerDue,),             card_call.renew,                 (S.CALLING,)),
    (S.CALLING,        (i.GivingUp,),             card_call.give_up,               (S.CALLING,)),
    (S.BACKING_OFF,    (i.TimerDue,),             card_call.try_again,             (S.CALLING, S.DONE)),

    (S.WATCHING,       (i.ShopAnswered,),         watching.shop_answered,          (S.WATCHING,)),
    (S.WATCHING,       (i.TimerDue,),             watching.check_tab,              (S.WATCHING,)),
    (S.WATCHING,       (i.TabChecked, i.Failed),  watching.tab_checked,            _WATCHED),
    (S.WATCHING,       (i.NotDelivered,),         watching.not_delivered,          _WATCHED),
    (S.WATCHING,       (i.GivingUp,),             watching.give_up,                _CONCLUDED),
    (S.OPEN,           (i.ShopAnswered,),         watching.shop_answered,          (S.WATCHING,)),
    (S.OPEN,           _LATE_CHECK,               _ignore,                         (S.OPEN,)),
    (S.CONFIRMED,      (i.ShopAnswered,),         watching.shop_answered,          (S.CONFIRMED,)),
    (S.CONFIRMED,      _LATE_CHECK,               _ignore,                         (S.CONFIRMED,)),
    (S.NOT_PLACED,     _LATE_RESULT,              _ignore,                         (S.NOT_PLACED,)),

    (S.ANSWERING,      (i.RequestsSettled,),      notices.requests_settled,        _NOTICE),
    (S.ANSWERING,      _WRITTEN,                  _ignore,                         (S.ANSWERING,)),
    (S.RECORDING,      (*_WRITTEN, i.TimerDue),   notices.advance,                 _NOTICE),
    (S.RECORDING,      (i.Closing,),              notices.settle_before_recording, _NOTICE),

    (S.NEW,            (i.ConfirmationShown,),    unapproved.confirmation_shown,   (S.REPORTING, S.DONE)),
    (S.REPORTING,      (i.ApproverAnswered,),     unapproved.approver_answered,    (S.PAUSED, S.DONE)),
    (S.REPORTING,      (i.Failed,),               unapproved.try_later,            (S.PAUSED,)),
    (S.PAUSED,         (i.TimerDue,),             unapproved.ask,                  (S.REPORTING,)),

    (S.DONE,           _ANY_RESULT,               _ignore,                         (S.DONE,)),
)
# fmt: on

TABLE = {(stage, kind): Row(rule, frozenset(then)) for stage, kinds, rule, then in ROWS for kind in kinds}


def step(state: State, event: i.Input, now: float) -> tuple[State, tuple[Effect, ...]]:
    """Apply one input, and return the next state and the effects to run. The given state is not changed."""
    turn = Turn(state, now)
    if isinstance(event, i.LedgerAnswered):
        turn.state.ledger = turn.state.ledger.having_seen(event.entry)
    elif isinstance(event, i.Closing):
        turn.state.closed_to_cards = turn.state.ended = True
    elif (
        isinstance(event, i.Examined)
        and event.facts
        and event.facts.press
        and not event.facts.press.by_the_page
    ):
        presses = (held for held in state.all(Held) if held.facts.press)
        _offer(turn, [held.id for held in presses if held.facts.visit == event.facts.visit], i.Superseded(""))
    if event.subject == i.EVERYONE:
        _offer(turn, list(state.subjects), event)
    else:
        _apply(turn, event.subject, event)
    _offer(turn, list(turn.state.subjects), i.OthersChanged(i.EVERYONE))
    return turn.state, tuple(turn.effects)


def row_for(stage: S, event: i.Input) -> Row:
    if (row := TABLE.get((stage, type(event)))) is None:
        raise IllegalTransition(f"{stage.name} takes no {type(event).__name__}")
    return row


def _offer(turn: Turn, names: list[str], event: i.Input) -> None:
    """Give the input to each of these subjects whose stage takes it."""
    for name in names:
        if (subject := turn.state.subjects.get(name)) and (subject.stage, type(event)) in TABLE:
            _apply(turn, name, event)


def _apply(turn: Turn, name: str, event: i.Input) -> None:
    subject = turn.state.subjects.get(name)
    stage = subject.stage if subject else S.NEW if (S.NEW, type(event)) in TABLE else S.DONE
    row = row_for(stage, event)
    row.rule(turn, subject, event)
    reached = after.stage if (after := turn.state.subjects.get(name)) else S.DONE
    if reached not in row.next:
        raise IllegalTransition(f"{type(event).__name__} cannot lead from {stage.name} to {reached.name}")
