"""One locked call to a shop's tool: fetch its cart, send it once, and recover a lost answer."""

import threading
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.checkout.tool_calls.call_history import FreeCallHistory
from upay3food_domain.checkout.tool_calls.cart import Cart
from upay3food_domain.checkout.tool_calls.outcome import LOST, NEVER_LEFT, CallOutcome, outcome_of
from upay3food_domain.checkout.tool_calls.tool_server import (
    NotCalled,
    Tool,
    ToolAnswer,
    ToolCall,
    ToolServer,
    ToolServerError,
)
from upay3food_domain.checkout.tool_calls.ucp import IDEMPOTENCY_KEY, UcpCheckout
from upay3food_domain.clock import Clock
from upay3food_domain.errors import Upay3foodError


@dataclass(eq=False, repr=False)
class LockedCall:
    """A call that could order, held until the guard lets it be sent."""

    shop: str
    call: ToolCall
    server: ToolServer
    tools: Sequence[Tool]
    history: FreeCallHistory
    clock: Clock
    given_up: threading.Event = field(default_factory=threading.Event)
    """Once this is set, the call is not sent."""
    answer: ToolAnswer | None = None
    """The shop's answer, once it has come."""
    error: ToolServerError | None = None
    """Why no answer came."""
    sending: threading.Lock = field(default_factory=threading.Lock)
    _outcome: CallOutcome | None = None
    _last_read: tuple[Cart, CheckoutPage] | None = None
    _on_outcome: Callable[[CallOutcome], None] | None = None

    def read(self) -> CheckoutPage:
        cart = self._fetch()
        self._last_read = cart, (page := self._as_a_page(cart))
        return page

    def send(self, on_outcome: Callable[[CallOutcome], None]) -> None:
        with self.sending:
            self._on_outcome, outcome = on_outcome, LOST
            try:
                outcome = NEVER_LEFT if self.given_up.is_set() else self._send()
            finally:
                self._conclude(outcome)

    def is_settled_by(self, answer: ToolAnswer) -> bool:
        """Whether this call is in doubt, and a later call's `answer` shows its checkout as completed."""
        return self._outcome is LOST and self._shows_its_order(answer)

    def settle_by(self, answer: ToolAnswer) -> None:
        self._conclude(outcome_of(answer))

    def _conclude(self, outcome: CallOutcome) -> None:
        assert self._on_outcome
        self._outcome = outcome
        self._on_outcome(outcome)

    @property
    def _checkout(self) -> UcpCheckout | None:
        return self._last_read[0].checkout if self._last_read else None

    def _send(self) -> CallOutcome:
        keyed = self._with_a_key()
        try:
            self.answer = self.server.call(keyed or self.call)
        except NotCalled as error:
            self.error = error
            return NEVER_LEFT
        except ToolServerError as error:
            self.error = error
        outcome = outcome_of(self.answer) if self.answer else LOST
        if keyed and outcome is LOST:
            with suppress(Upay3foodError):
                # A refusal of the second try says nothing about the first.
                if (again := self._ask_again(keyed)) and outcome_of(
                    again
                ).response.kind is ResponseKind.ACCEPTED:
                    self.answer, outcome = again, outcome_of(again)
        return outcome

    def _ask_again(self, keyed: ToolCall) -> ToolAnswer | None:
        """Recover a lost answer by fetching the checkout, or else by repeating the call with the same key.

        If the first call never arrived, the repeat places the order, so it is sent only for an unchanged
        checkout.
        """
        assert self._last_read
        if (cart := self._fetch()).answer and self._shows_its_order(cart.answer):
            return cart.answer
        is_unchanged = self._as_a_page(cart).question == self._last_read[1].question
        return self.server.call(keyed) if is_unchanged and self.answer is None else None

    def _with_a_key(self) -> ToolCall | None:
        """The call with an idempotency key, if it is UCP's `complete_checkout`.

        No other call is safe to repeat.
        """
        meta = self.call.arguments.get("meta")
        if not (self._checkout and self.call.name == "complete_checkout" and isinstance(meta, dict)):
            return None
        key = meta.get(IDEMPOTENCY_KEY) or str(uuid.uuid4())
        return ToolCall(self.call.name, {**self.call.arguments, "meta": {**meta, IDEMPOTENCY_KEY: key}})

    def _shows_its_order(self, answer: ToolAnswer) -> bool:
        own, seen = self._checkout, UcpCheckout.within(answer.data)
        return bool(own and seen and (seen.id, seen.status) == (own.id, "completed"))

    def _fetch(self) -> Cart:
        reading = self.history.cart_reading_call(self.call, self.tools)
        return Cart(self.call, self.server.call(reading) if reading else None)

    def _as_a_page(self, cart: Cart) -> CheckoutPage:
        return cart.as_a_page(self.shop, self.history.edits, self.clock())
