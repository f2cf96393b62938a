"""The draft of the next state and its effects, which the rules of one step write to."""

from dataclasses import replace
from typing import Any

from upay3food_domain.paying.core.effects import Effect
from upay3food_domain.paying.core.state import Flight, Held, Placing, State, Subject
from upay3food_domain.sent import CardSent


class Turn:
    """It works on copies, so the state that it started from is left as it was."""

    def __init__(self, state: State) -> None:
        self.terms = state.terms
        self.knowledge = state.knowledge
        self.subjects = dict(state.subjects)
        self.closed = state.closed
        self.ended = state.ended
        self.rejected = state.rejected
        self.refusals_told = state.refusals_told
        self._effects: list[Effect] = []

    def put(self, subject: Subject, *effects: Effect, **changes: Any) -> None:
        self.subjects[subject.id] = replace(subject, **changes) if changes else subject
        self._effects += effects

    def drop(self, *subjects: Subject) -> None:
        for subject in subjects:
            self.subjects.pop(subject.id, None)

    def do(self, *effects: Effect) -> None:
        self._effects += effects

    def note_an_outcome(self) -> None:
        """Comes in the step that decides it, since telling the page can set off the next request."""
        self.closed |= self.terms.once

    def held(self) -> list[Held]:
        return [subject for subject in self.subjects.values() if isinstance(subject, Held)]

    def flights(self) -> list[Flight]:
        return [subject for subject in self.subjects.values() if isinstance(subject, Flight)]

    def placing(self) -> Placing | None:
        return next((subject for subject in self.subjects.values() if isinstance(subject, Placing)), None)

    @property
    def refuses_orders(self) -> bool:
        """A card that has gone keeps its approval open for its order, which may come seconds later."""
        return self.ended and self.knowledge.sent(self.terms.injection_ref) is not CardSent.YES

    def aboard(self, flight: Flight | Placing) -> list[Held]:
        return [held for held in self.held() if held.flight == flight.id]

    def result(self) -> tuple[State, tuple[Effect, ...]]:
        state = State(
            self.terms,
            self.knowledge,
            self.subjects,
            self.closed,
            self.ended,
            self.rejected,
            self.refusals_told,
        )
        return state, tuple(self._effects)
