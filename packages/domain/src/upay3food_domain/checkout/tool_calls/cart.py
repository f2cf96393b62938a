"""A locked call and its cart, as a question for the owner."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.tool_calls import shops_words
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

_BARRED = {"completed": FailureReason.ALREADY_ORDERED, "complete_in_progress": FailureReason.UNKNOWN}
_OVER = ("completed", "canceled")
_CONSENTS = frozenset({"consent", "confirm", "confirmed", "confirmation"})
_ENDS_A_CHECKOUT = frozenset({"payment", "signals", "attribution", "ap2"})


@dataclass(frozen=True, slots=True, repr=False)
class Cart:
    """The shop's `answer` when its cart was read for a locked `call`. None if it has no tool to read one."""

    call: ToolCall
    answer: ToolAnswer | None

    @property
    def checkout(self) -> UcpCheckout | None:
        """The UCP checkout that the call names."""
        found = UcpCheckout.within(self.answer.data) if self.answer else None
        return found if found and found.id and found.id in self.call.arguments.values() else None

    def as_a_page(self, shop: str, edits: Mapping[str, Any], now: datetime) -> CheckoutPage:
        """Raises PurchaseRefused where the owner must not even be asked."""
        if self.answer and self.answer.is_error:
            raise PurchaseRefused(FailureReason.PAGE_UNREADABLE, "agent.cart.error")
        said = self.answer.data if self.answer else None
        found, named, quote = UcpCheckout.within(said), self.checkout, None
        if found and (named or found.status not in _OVER):
            quote = _proved(found)
        if named and quote and _adds_nothing(self.call, named):
            question = self._of_a_checkout(shop, named, quote)
        else:
            question, quote = self._of_words(shop, said, edits), None
        host = shop.partition("://")[2]
        return CheckoutPage(
            question, PageReading(None, now, host, PageContext.CHECKOUT, (), Merchant(host), quote)
        )

    def _of_a_checkout(self, shop: str, checkout: UcpCheckout, quote: ValidQuote) -> Question:
        deliver_to, pay_with = checkout.deliver_to(), checkout.pay_with(self.call)
        # A term that appears later is no change, so these two are rows as well.
        parts = {"tool": self.call.name, "deliver_to": deliver_to, "pay_with": pay_with}
        rows = shops_words.rows_of(checkout.other_terms() | parts, self.call.arguments.get("checkout"))
        terms = Terms(deliver_to, pay_with, chosen=rows)
        return Question(shop, quote.quote, quote.proof, terms=terms, caption=self.call.name)

    def _of_words(self, shop: str, said: Any, edits: Mapping[str, Any]) -> Question:
        """A cart may not show the address or the card that was chosen for it, so the edits count too."""
        cart = shops_words.lines_of(said) if isinstance(said, str) else {"cart": said}
        parts = {**cart, "tool": self.call.name, "arguments": self.call.arguments, "last edits": edits}
        return Question(
            shop,
            None,
            Proof.NONE,
            amounts=tuple(shops_words.amounts_of(said)),
            reasons=(OF_A_TOOL_CALL,),
            terms=Terms(chosen=shops_words.rows_of(parts, self.call.arguments)),
            caption=self.call.name,
        )


def _proved(checkout: UcpCheckout) -> ValidQuote:
    """UCP forbids a client to complete a checkout that does not add up."""
    if checkout.status in _BARRED:
        raise PurchaseRefused(_BARRED[checkout.status], f"agent.cart.{checkout.status}")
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
    """Any other argument, such as a tip, could make the order dearer than its checkout."""
    return all(
        name == "meta"
        or value in (checkout.id, None)
        or (name == "checkout" and isinstance(value, dict) and value.keys() <= _ENDS_A_CHECKOUT)
        or (isinstance(value, bool) and not _CONSENTS.isdisjoint(words_of(name)))
        for name, value in call.arguments.items()
    )
