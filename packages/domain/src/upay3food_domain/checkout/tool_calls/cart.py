"""A locked call and its cart, as a question for the owner."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.tool_calls import cart_rows
from upay3food_domain.checkout.tool_calls.free_calls import words_of
from upay3food_domain.checkout.tool_calls.tool_server import ToolAnswer, ToolCall
from upay3food_domain.checkout.tool_calls.ucp import UcpCheckout
from upay3food_domain.errors import InvalidInput
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.question import OF_A_TOOL_CALL, Question
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.purchases.terms import Terms
from upay3food_domain.reading.gate import InvalidQuote, ValidQuote, validate
from upay3food_domain.reading.page_reading import Merchant, PageContext, PageReading
from upay3food_domain.reading.quote import Proof

_REFUSED_STATUSES = {
    "completed": FailureReason.ALREADY_ORDERED,
    "complete_in_progress": FailureReason.UNKNOWN,
}
_ENDED_STATUSES = ("completed", "canceled")
_CONSENT_WORDS = frozenset({"consent", "confirm", "confirmed", "confirmation"})
_COMPLETION_FIELDS = frozenset({"payment", "signals", "attribution", "ap2"})


@dataclass(frozen=True, slots=True, repr=False)
class Cart:
    """A locked `call`, and the shop's `answer` when its cart was fetched.

    That is None if no tool fetches a cart.
    """

    call: ToolCall
    answer: ToolAnswer | None

    @property
    def checkout(self) -> UcpCheckout | None:
        """The UCP checkout in the answer, if it is the one that the call names."""
        found = UcpCheckout.within(self.answer.data) if self.answer else None
        return found if found and found.id and found.id in self.call.arguments.values() else None

    def as_a_page(self, shop: str, edits: Mapping[str, Any], now: datetime) -> CheckoutPage:
        """The cart as the state machine takes it. Raises PurchaseRefused if the owner must not be asked."""
        if self.answer and self.answer.is_error:
            raise PurchaseRefused(FailureReason.PAGE_UNREADABLE, "agent.cart.error")
        data = self.answer.data if self.answer else None
        found, named, quote = UcpCheckout.within(data), self.checkout, None
        if found and (named or found.status not in _ENDED_STATUSES):
            quote = _proved_quote(found)
        if named and quote and _adds_nothing(self.call, named):
            question = self._checkout_question(shop, named, quote)
        else:
            question, quote = self._unproved_question(shop, data, edits), None
        host = shop.partition("://")[2]
        return CheckoutPage(
            question, PageReading(None, now, host, PageContext.CHECKOUT, (), Merchant(host), quote)
        )

    def _checkout_question(self, shop: str, checkout: UcpCheckout, quote: ValidQuote) -> Question:
        deliver_to, pay_with = checkout.deliver_to(), checkout.pay_with(self.call)
        # `Terms` ignores a term that appears later, so these two are also rows, where any change counts.
        parts = {"tool": self.call.name, "deliver_to": deliver_to, "pay_with": pay_with}
        rows = cart_rows.rows_of(checkout.other_terms() | parts, self.call.arguments.get("checkout"))
        terms = Terms(deliver_to, pay_with, chosen=rows)
        return Question(shop, quote.quote, quote.proof, terms=terms, caption=self.call.name)

    def _unproved_question(self, shop: str, data: Any, edits: Mapping[str, Any]) -> Question:
        """A question with no total.

        It includes the agent's edits, as a cart may not show its address or card.
        """
        cart = cart_rows.lines_of(data) if isinstance(data, str) else {"cart": data}
        parts = {**cart, "tool": self.call.name, "arguments": self.call.arguments, "last edits": edits}
        return Question(
            shop,
            None,
            Proof.NONE,
            amounts=tuple(cart_rows.amounts_of(data)),
            reasons=(OF_A_TOOL_CALL,),
            terms=Terms(chosen=cart_rows.rows_of(parts, self.call.arguments)),
            caption=self.call.name,
        )


def _proved_quote(checkout: UcpCheckout) -> ValidQuote:
    """The checkout's valid quote, or PurchaseRefused.

    UCP forbids completing a checkout that does not add up.
    """
    if checkout.status in _REFUSED_STATUSES:
        raise PurchaseRefused(_REFUSED_STATUSES[checkout.status], f"agent.cart.{checkout.status}")
    try:
        checked = validate(checkout.quote())
    except InvalidInput as error:
        raise PurchaseRefused(FailureReason.PAGE_UNREADABLE, "agent.cart.malformed", error=error) from None
    if isinstance(checked, InvalidQuote):
        faults = ", ".join(dict.fromkeys(reason.code for reason in checked.reasons))
        raise PurchaseRefused(FailureReason.QUOTE_INVALID, "agent.cart.invalid", reasons=faults)
    if checkout.status not in (None, "ready_for_complete"):
        raise PurchaseRefused(FailureReason.QUOTE_INVALID, "agent.cart.not_ready")
    return checked


def _adds_nothing(call: ToolCall, checkout: UcpCheckout) -> bool:
    """Whether the call only completes the checkout.

    Any other argument, such as a tip, could raise the price.
    """
    return all(
        name == "meta"
        or value in (checkout.id, None)
        or (name == "checkout" and isinstance(value, dict) and value.keys() <= _COMPLETION_FIELDS)
        or (isinstance(value, bool) and not _CONSENT_WORDS.isdisjoint(words_of(name)))
        for name, value in call.arguments.items()
    )
