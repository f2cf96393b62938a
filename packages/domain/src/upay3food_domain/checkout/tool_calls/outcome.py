"""What the answer to a locked call says of the order."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from upay3food_domain.checkout.shop_response import Said, ShopResponse, read_response
from upay3food_domain.checkout.tool_calls.tool_server import ToolAnswer
from upay3food_domain.checkout.tool_calls.ucp import UcpCheckout
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.web.requests import ShopAnswer

_STILL_OPEN = ("incomplete", "requires_escalation", "canceled")
_FIT_TO_SHOW = re.compile(r"[\w#./:-]{1,100}", re.ASCII)


@dataclass(frozen=True, slots=True)
class CallOutcome:
    response: ShopResponse
    confirmed_total: Money | None = None


LOST = CallOutcome(ShopResponse(Said.IN_DOUBT))
NEVER_LEFT = CallOutcome(ShopResponse(Said.NEVER_LEFT))


def outcome_of(answer: ToolAnswer) -> CallOutcome:
    """A server marks its own crashes as errors, so that mark alone never shows that nothing was ordered."""
    said = answer.data
    if checkout := UcpCheckout.within(said):
        return _of_a_checkout(checkout)
    response = read_response(ShopAnswer(200, body=json.dumps(said).encode()), None)
    if answer.is_error and response.said is not Said.REJECTED:
        return LOST
    return CallOutcome(replace(response, status=None))


def _of_a_checkout(checkout: UcpCheckout) -> CallOutcome:
    number, total = checkout.order_number, None
    if checkout.status == "completed":
        with suppress(InvalidInput):
            quote = checkout.quote()
            total = Money(quote.total_cents or 0, quote.currency)
        shown = number if number and _FIT_TO_SHOW.fullmatch(number) else None
        return CallOutcome(ShopResponse(Said.ACCEPTED, number=shown), total)
    is_turned_down = checkout.status == "ready_for_complete" and checkout.has_an_error
    if number is None and (checkout.status in _STILL_OPEN or is_turned_down):
        return CallOutcome(ShopResponse(Said.REJECTED))
    return LOST
