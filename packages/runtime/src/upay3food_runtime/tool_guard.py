"""The guard of a shop's tools: the same state machine, with a locked call in place of a press."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.examining import Facts
from upay3food_domain.checkout.machine import effects, inputs
from upay3food_domain.checkout.machine.state import Notice, State
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.tool_calls.outcome import CallOutcome
from upay3food_domain.checkout.tool_calls.tool_server import ToolServerError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.web.requests import Cause
from upay3food_runtime.guard import Guard
from upay3food_runtime.news import News

_WORK_SECONDS = 150.0


class HeldCall(Protocol):
    """One call that the shop has not had. Unless it is sent, the shop never will."""

    @property
    def shop(self) -> str: ...

    def read(self) -> CheckoutPage:
        """Fetch its cart. Raises ToolServerError or PurchaseRefused."""

    def send(self, on_outcome: Callable[[CallOutcome], None]) -> None:
        """It tells its outcome before it returns, and may tell a better one later."""


class ToolGuard(Guard):
    """It takes one call at a time."""

    _held: HeldCall | None = None

    def settle_call(self, call: HeldCall) -> News:
        """Returns once the call has been refused, or has gone and its receipt is written."""
        self._held, told = call, len(self.events.so_far())
        self.loop.feed(inputs.Arrived(self.payment.new_id()))
        self.wait_until_idle()
        return News.of(self.events.so_far()[told:], self.loop.state)

    def wait_until_idle(self) -> None:
        self.loop.wait_for(_is_idle, self.payment.timeout + _WORK_SECONDS)

    def _prepare(self, effect: effects.Work, state: State) -> Callable[[], inputs.Input | None]:
        name, call = effect.subject, self._held
        match effect:
            case effects.Examine() if call:
                return lambda: inputs.Examined(name, _facts(name, call.shop))
            case effects.ReadPage() if call:
                return partial(_read, name, call)
            case effects.Ask():
                return partial(self._records.ask, effect, lambda: None)
            case effects.Book():
                return partial(self._records.book, effect)
            case effects.LetGo() if call:
                return partial(call.send, partial(self._hear, effect, call.shop))
            case effects.Look():
                return lambda: inputs.Looked(name, effect.press, None)
        return super()._prepare(effect, state)

    def _hear(self, sent: effects.LetGo, shop: str, outcome: CallOutcome) -> None:
        """The answer is all that a shop says, so no later sign is waited for."""
        confirms = outcome.response.said is Said.ACCEPTED
        page = PageAfterOrder(origin=shop, confirms=confirms, total=outcome.confirmed_total)
        self.loop.feed(inputs.ShopSaid(sent.subject, sent.held, outcome.response))
        self.loop.feed(inputs.Looked(sent.subject, sent.held, page))
        self.loop.feed(inputs.GivingUp(inputs.EVERYONE))


def _facts(name: str, shop: str) -> Facts:
    """No call is a page's retry of another, so each has a visit, an endpoint and a key of its own."""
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
