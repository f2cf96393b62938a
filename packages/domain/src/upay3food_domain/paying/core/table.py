"""Every transition of paying, and the one pure function that applies them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from upay3food_domain.paying.core import flying, holding, notices, ordering, watching
from upay3food_domain.paying.core.effects import Consult, Effect, Examine
from upay3food_domain.paying.core.inputs import (
    EVERYONE,
    Arrived,
    Broke,
    Closing,
    Deadline,
    Due,
    Enquired,
    Examined,
    GivingUp,
    Input,
    LeaseDue,
    LedgerFailed,
    LedgerSaid,
    Looked,
    Once,
    PageRead,
    RelaySaid,
    ShopSaid,
    Spared,
    Told,
)
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import Held, Notice, State
from upay3food_domain.paying.core.turn import Turn

Rule: TypeAlias = Callable[[Turn, Any, Any], None]

_WHILE_HELD: dict[type[Input], Rule] = {
    Deadline: holding.too_late,
    Closing: holding.detach,
    Broke: holding.broke,
}

# An input that its subject's row does not list has come too late, and changes nothing.
TABLE: dict[Stage, dict[type[Input], Rule]] = {
    Stage.EXAMINING: {**_WHILE_HELD, Examined: holding.examined, Spared: notices.let_go},
    Stage.ASKING: {**_WHILE_HELD, LedgerSaid: holding.decide, LedgerFailed: holding.no_ledger},
    Stage.READING: {**_WHILE_HELD, PageRead: holding.page_read},
    Stage.WAITING: {**_WHILE_HELD, Due: holding.ask},
    Stage.ABOARD: {**_WHILE_HELD},
    Stage.CLAIMING: {
        LedgerSaid: flying.claimed,
        LedgerFailed: flying.not_claimed,
        Broke: flying.claim_broke,
        Closing: flying.deserted,
    },
    Stage.POSTING: {
        RelaySaid: flying.answered,
        Broke: flying.post_broke,
        LeaseDue: flying.renew,
        GivingUp: flying.give_up,
    },
    Stage.BACKING_OFF: {Due: flying.try_again, LeaseDue: flying.renew, Closing: flying.deserted},
    Stage.BOOKING: {
        LedgerSaid: ordering.booked,
        LedgerFailed: ordering.not_booked,
        Broke: ordering.not_booked,
    },
    Stage.WATCHING: {
        Told: watching.released,
        ShopSaid: watching.heard,
        Due: watching.look,
        Looked: watching.looked,
        Broke: watching.looked,
        LeaseDue: watching.renew,
        GivingUp: watching.conclude,
    },
    Stage.PLACED: {Told: watching.released, ShopSaid: watching.heard},
    Stage.TELLING: {Told: notices.told},
    Stage.NOTING: {
        LedgerSaid: notices.go_on,
        LedgerFailed: notices.go_on,
        Broke: notices.go_on,
        Due: notices.go_on,
        Closing: notices.hurry,
    },
}


def step(state: State, event: Input) -> tuple[State, tuple[Effect, ...]]:
    turn = Turn(state)
    match event:
        case Arrived(subject):
            turn.put(Held(id=subject, ref=state.terms.injection_ref), Examine(subject))
        case Enquired(subject, ref):
            notices.go_on(turn, Notice(id=subject, ref=ref, errands=(Consult(subject, ref),)))
        case LedgerSaid():
            turn.knowledge = turn.knowledge.having_seen(event.entry)
        case Once():
            turn.terms = replace(turn.terms, once=True)
        case Closing():
            turn.closed = turn.ended = True
    # Requests come before the flights that they are aboard.
    everyone = sorted(state.subjects, key=lambda name: not isinstance(state.subjects[name], Held))
    for name in everyone if event.subject == EVERYONE else [event.subject]:
        if (concerned := turn.subjects.get(name)) and (rule := TABLE[concerned.stage].get(type(event))):
            rule(turn, concerned, event)
    return turn.result()
