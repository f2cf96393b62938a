"""The working copy that the rules change during one step of the machine."""

from dataclasses import replace
from typing import Any

from upay3food_domain.checkout.machine.effects import Effect
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import CardCall, Held, State, Subject
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.sent import CardSent


class Turn:
    """The next state and the effects of one step, while the rules are building them."""

    def __init__(self, state: State, now: float) -> None:
        self.state = replace(state, subjects=dict(state.subjects), purchases=dict(state.purchases))
        self.settings, self.now = state.settings, now
        self.effects: list[Effect] = []

    def move(self, subject: Subject, stage: Stage, *effects: Effect, **changes: Any) -> None:
        """Put a subject in a stage, with these effects and changes to its fields. `DONE` removes it."""
        if stage is Stage.DONE:
            self.state.subjects.pop(subject.id, None)
        else:
            self.state.subjects[subject.id] = replace(subject, stage=stage, **changes)
        self.effects += effects

    def do(self, *effects: Effect) -> None:
        self.effects += effects

    def note_an_outcome(self) -> None:
        """Close a `once` payment to cards now, before the page is answered and can send another request."""
        self.state.closed_to_cards |= self.settings.once

    def in_call(self, call: CardCall) -> list[Held]:
        """The held requests that wait for this call."""
        return [held for held in self.state.all(Held) if held.call == call.id]

    @property
    def refuses_orders(self) -> bool:
        """Whether the payment has ended.

        If its card was sent, the order that follows is still let through.
        """
        return self.state.ended and self.state.ledger.sent(self.settings.purchase) is not CardSent.YES

    @property
    def reason_after_end(self) -> FailureReason:
        is_for_orders_alone = self.settings.limits is not None and not self.settings.holds_a_card
        return FailureReason.NOT_APPROVED if is_for_orders_alone else FailureReason.DETACHED
