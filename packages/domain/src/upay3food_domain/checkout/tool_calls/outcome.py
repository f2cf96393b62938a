"""What the answer to a locked call says of the order."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse, read_response
from upay3food_domain.checkout.tool_calls.tool_server import ToolAnswer
from upay3food_domain.checkout.tool_calls.ucp import UcpCheckout
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.web.requests import ShopAnswer

_STILL_OPEN = ("incomplete", "requires_escalation", "canceled")
_SAFE_TO_SHOW = re.compile(r"[\w#./:-]{1,100}", re.ASCII)


@dataclass(frozen=True, slots=True)
class CallOutcome:
    """What a shop's answer says about the order, and the total that it confirms."""

    response: ShopResponse
    confirmed_total: Money | None = None


LOST = CallOutcome(ShopResponse(ResponseKind.IN_DOUBT))
NEVER_LEFT = CallOutcome(ShopResponse(ResponseKind.NEVER_LEFT))


def outcome_of(answer: ToolAnswer) -> CallOutcome:
    """Read a shop's answer. Servers also mark crashes as errors, so `is_error` alone is never a rejection."""
    data = answer.data
    if checkout := UcpCheckout.within(data):
        return _checkout_outcome(checkout)
    response = read_response(ShopAnswer(200, body=json.dumps(data).encode()), None)
    if answer.is_error and response.kind is not ResponseKind.REJECTED:
        return LOST
    return CallOutcome(replace(response, status=None))


def _checkout_outcome(checkout: UcpCheckout) -> CallOutcome:
    number, total = checkout.order_number, None
    if checkout.status == "completed":
        with suppress(InvalidInput):
            quote = checkout.quote()
            total = Money(quote.total_cents or 0, quote.currency)
        shown = number if number and _SAFE_TO_SHOW.fullmatch(number) else None
        return CallOutcome(ShopResponse(ResponseKind.ACCEPTED, number=shown), total)
    is_rejected = checkout.status == "ready_for_complete" and checkout.has_an_error
    if number is None and (checkout.status in _STILL_OPEN or is_rejected):
        return CallOutcome(ShopResponse(ResponseKind.REJECTED))
    return LOST
