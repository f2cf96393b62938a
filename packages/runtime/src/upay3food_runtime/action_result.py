"""What a guard did with an agent's latest action."""

from dataclasses import dataclass

from upay3food_domain.checkout.events import (
    ApprovalNeeded,
    PaymentEvent,
    RelayRefused,
    RequestFailed,
    RequestPaused,
    UnapprovedOrder,
)
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Notice, State
from upay3food_domain.message import Message
from upay3food_runtime.guard import Guard

_EXAMINING_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class ActionResult:
    """The guard's latest decision after an agent's click or tool call."""

    purchase_id: str | None
    """None if the action was stopped before any purchase was known, or is still being decided."""
    failure: RequestFailed | RelayRefused | None = None
    is_paused: bool = False
    problem: Message | None = None
    """Why a shop's answer did not come."""

    @property
    def reason(self) -> str | None:
        return self.failure.reason if self.failure else None

    @property
    def was_stopped_unsent(self) -> bool:
        """Whether the action was stopped before it reached the shop."""
        return isinstance(self.failure, RequestFailed) and self.failure.receipt is None

    @classmethod
    def of(cls, events: tuple[PaymentEvent, ...], state: State) -> "ActionResult":
        last = events[-1] if events else None
        failure = last if isinstance(last, RequestFailed | RelayRefused) else None
        if isinstance(last, ApprovalNeeded):
            return cls(last.purchase_id)
        if last is None or isinstance(last, UnapprovedOrder):
            return cls(None, is_paused=state.is_paused)
        return cls(last.injection_ref or None, failure, state.is_paused)


class ActionResultReader:
    """Turns a guard's new events into an `ActionResult`. Each event is reported only once."""

    def __init__(self, guard: Guard) -> None:
        self._guard, self._reported = guard, len(guard.events.so_far())

    def take(self, seconds: float) -> ActionResult | None:
        """The result of the latest action, or None if the guard did nothing.

        After a locked press, this waits up to `seconds` until the press has an outcome or waits only for the
        owner.
        """
        loop, events = self._guard.loop, self._guard.events
        loop.wait_for(lambda s: all(h.stage is not Stage.EXAMINING for h in s.unsettled), _EXAMINING_SECONDS)
        if any(isinstance(event, RequestPaused) for event in events.so_far()[self._reported :]):
            loop.wait_for(_needs_only_the_owner, seconds)
        fresh = events.so_far()[self._reported :]
        self._reported += len(fresh)
        return ActionResult.of(fresh, loop.state) if fresh else None

    def skip(self, purchase_id: str) -> None:
        """Drop the new events if they are about this purchase, which the agent has just been told about."""
        events = self._guard.events.so_far()
        if ActionResult.of(events[self._reported :], self._guard.loop.state).purchase_id == purchase_id:
            self._reported = len(events)


def _needs_only_the_owner(state: State) -> bool:
    is_deciding = any(held.stage is not Stage.AWAITING_OWNER for held in state.unsettled)
    return not (is_deciding or state.is_ordering or state.all(Notice))
