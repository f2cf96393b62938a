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
class News:
    """With no `purchase_id`, it was stopped before any purchase was known, or it is still being decided."""

    purchase_id: str | None
    failure: RequestFailed | RelayRefused | None = None
    is_paused: bool = False
    problem: Message | None = None
    """Why a shop's answer did not come."""

    @property
    def reason(self) -> str | None:
        return self.failure.reason if self.failure else None

    @property
    def was_kept_back(self) -> bool:
        """Whether it was stopped before the shop had it."""
        return isinstance(self.failure, RequestFailed) and self.failure.receipt is None

    @classmethod
    def of(cls, events: tuple[PaymentEvent, ...], state: State) -> "News":
        last = events[-1] if events else None
        failure = last if isinstance(last, RequestFailed | RelayRefused) else None
        if isinstance(last, ApprovalNeeded):
            return cls(last.purchase_id)
        if last is None or isinstance(last, UnapprovedOrder):
            return cls(None, is_paused=state.is_paused)
        return cls(last.injection_ref or None, failure, state.is_paused)


class NewsReader:
    """Each event is told once."""

    def __init__(self, guard: Guard) -> None:
        self._guard, self._told = guard, len(guard.events.so_far())

    def take(self, seconds: float) -> News | None:
        """After a locked press, waits until it has an outcome or waits only for the owner."""
        loop, events = self._guard.loop, self._guard.events
        loop.wait_for(lambda s: all(h.stage is not Stage.EXAMINING for h in s.unsettled), _EXAMINING_SECONDS)
        if any(isinstance(event, RequestPaused) for event in events.so_far()[self._told :]):
            loop.wait_for(_needs_only_the_owner, seconds)
        fresh = events.so_far()[self._told :]
        self._told += len(fresh)
        return News.of(fresh, loop.state) if fresh else None

    def skip(self, purchase_id: str) -> None:
        """The agent has just been told of this purchase in another way."""
        events = self._guard.events.so_far()
        if News.of(events[self._told :], self._guard.loop.state).purchase_id == purchase_id:
            self._told = len(events)


def _needs_only_the_owner(state: State) -> bool:
    is_deciding = any(held.stage is not Stage.AWAITING_OWNER for held in state.unsettled)
    return not (is_deciding or state.is_ordering or state.all(Notice))
