"""The guard of a shop's tools: the same state machine, with a locked call in place of a press."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.examiner import Facts
from upay3food_domain.checkout.machine import effects, inputs
from upay3food_domain.checkout.machine.state import Notice, State
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.checkout.tool_calls.outcome import CallOutcome
from upay3food_domain.checkout.tool_calls.tool_server import ToolServerError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.web.requests import Cause
from upay3food_runtime.action_result import ActionResult
from upay3food_runtime.guard import Guard

_WORK_SECONDS = 150.0


class HeldCall(Protocol):
    """A call that the guard is holding. The shop gets it only through `send`."""

    @property
    def shop(self) -> str: ...

    def read(self) -> CheckoutPage:
        """Fetch its cart. Raises ToolServerError or PurchaseRefused."""

    def send(self, on_outcome: Callable[[CallOutcome], None]) -> None:
        """Send the call. `on_outcome` is called before this returns, and again if a doubt ends later."""


class ToolGuard(Guard):
    """A guard that settles locked tool calls, one at a time."""

    _held: HeldCall | None = None

    def settle_call(self, call: HeldCall) -> ActionResult:
        """Block until the call has been refused, or has been sent and its receipt is written."""
        self._held, earlier = call, len(self.events.so_far())
        self.loop.feed(inputs.Arrived(self.payment.new_id()))
        self.wait_until_idle()
        return ActionResult.of(self.events.so_far()[earlier:], self.loop.state)

    def wait_until_idle(self) -> None:
        self.loop.wait_for(_is_idle, self.payment.timeout + _WORK_SECONDS)

    def _prepare(self, effect: effects.BlockingEffect, state: State) -> Callable[[], inputs.Input | None]:
        name, call = effect.subject, self._held
        match effect:
            case effects.Examine() if call:
                return lambda: inputs.Examined(name, _facts(name, call.shop))
            case effects.ReadPage() if call:
                return partial(_read, name, call)
            case effects.AskApprover():
                return partial(self._records.ask, effect, lambda: None)
            case effects.BookOrder():
                return partial(self._records.book, effect)
            case effects.Release() if call:
                return partial(call.send, partial(self._on_outcome, effect, call.shop))
            case effects.CheckTab():
                return lambda: inputs.TabChecked(name, effect.press, None)
        return super()._prepare(effect, state)

    def _on_outcome(self, sent: effects.Release, shop: str, outcome: CallOutcome) -> None:
        """Give the machine the call's outcome and make it conclude, since no page follows a tool's answer."""
        confirms = outcome.response.kind is ResponseKind.ACCEPTED
        page = PageAfterOrder(origin=shop, confirms=confirms, total=outcome.confirmed_total)
        self.loop.feed(inputs.ShopAnswered(sent.subject, sent.held, outcome.response))
        self.loop.feed(inputs.TabChecked(sent.subject, sent.held, page))
        self.loop.feed(inputs.GivingUp(inputs.EVERYONE))


def _facts(name: str, shop: str) -> Facts:
    """A call's facts.

    Its visit, endpoint and hash are unique, so that no call is taken for a retry of another.
    """
    return Facts(
        visit=name, endpoint=name, key_hash=name, page_origin=shop, destination=shop, cause=Cause.AGENT
    )


def _read(name: str, call: HeldCall) -> inputs.Input:
    try:
        return inputs.PageRead(name, call.read())
    except PurchaseRefused as error:
        return inputs.Failed(name, FailureReason(error.reason), error.message)
    except ToolServerError as error:
        return inputs.Failed(name, FailureReason.PAGE_UNREADABLE, error.message)


def _is_idle(state: State) -> bool:
    return not state.unsettled and not state.is_ordering and not state.all(Notice)
