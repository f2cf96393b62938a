"""The draft of the next state and its effects, which the rules of one step write to."""

from dataclasses import replace
from typing import Any

from upay3food_domain.checkout.machine.effects import Effect
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import CardCall, Held, State, Subject
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.sent import CardSent


class Turn:
    """It works on a copy, so the state that it started from is left as it was."""

    def __init__(self, state: State, now: float) -> None:
        self.state = replace(state, subjects=dict(state.subjects), purchases=dict(state.purchases))
        self.settings, self.now = state.settings, now
        self.effects: list[Effect] = []

    def move(self, subject: Subject, stage: Stage, *effects: Effect, **changes: Any) -> None:
        if stage is Stage.DONE:
            self.state.subjects.pop(subject.id, None)
        else:
            self.state.subjects[subject.id] = replace(subject, stage=stage, **changes)
        self.effects += effects

    def do(self, *effects: Effect) -> None:
        self.effects += effects

    def note_an_outcome(self) -> None:
        """Comes in the step that decides it, since telling the page can set off the next request."""
        self.state.closed_to_cards |= self.settings.once

    def in_call(self, call: CardCall) -> list[Held]:
        return [held for held in self.state.all(Held) if held.call == call.id]

    @property
    def refuses_orders(self) -> bool:
        """A card that has gone keeps the flags' approval open for its order, which may come seconds later."""
        return self.state.ended and self.state.ledger.sent(self.settings.purchase) is not CardSent.YES

    @property
    def once_ended(self) -> FailureReason:
        is_for_orders_alone = self.settings.limits is not None and not self.settings.holds_a_card
        return FailureReason.NOT_APPROVED if is_for_orders_alone else FailureReason.DETACHED
