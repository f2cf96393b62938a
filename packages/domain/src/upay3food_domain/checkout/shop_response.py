"""What one answer of the shop's says of the order."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from upay3food_domain.checkout import answer_signs
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.web.http_message import HttpMessage, of_answer
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import ShopAnswer

# Any other error may have come after the order was taken, or be about something else.
_TURNED_AWAY = frozenset({400, 401, 402, 403, 419, 422, 429})
_MAY_FOLLOW_AN_ORDER = frozenset({408, 409, 423, 499})
_FIT_TO_SHOW = re.compile(r"#?((?!0$)[A-Za-z0-9][\w./-]{0,63})", re.ASCII)
_NAMES_A_HOST = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:|[/\\]{2})", re.IGNORECASE)


class Said(Enum):
    ACCEPTED = auto()
    REJECTED = auto()
    """Plainly, and nothing in the answer says otherwise. The order may be sent again."""
    UNCLEAR = auto()
    """The answer reports no error and no order. The page that follows may say more."""
    IN_DOUBT = auto()
    """No answer came, or an error that may have followed the order, or signs that conflict."""
    NEVER_LEFT = auto()
    CALL_AGAIN = auto()
    """The platform finishes this same order when the page sends it once more."""


@dataclass(frozen=True, slots=True)
class ShopResponse:
    said: Said
    status: int | None = None
    number: str | None = None


def read_response(answer: ShopAnswer, platform: Platform | None, request_url: str = "") -> ShopResponse:
    """Without `request_url`, every redirect that names a host is taken to leave the shop."""
    if answer.status is None:
        return ShopResponse(Said.IN_DOUBT if answer.may_have_arrived else Said.NEVER_LEFT)
    message, status = of_answer(answer), answer.status
    leaves = any(_is_elsewhere(address, request_url) for address in answer_signs.redirects(message))
    if platform and (platform.in_doubt.fit(message) or (status >= 400 and platform.call_again.fit(message))):
        return ShopResponse(Said.IN_DOUBT, status)
    if platform and platform.call_again.fit(message) and not platform.accepted.fit(message):
        return ShopResponse(Said.CALL_AGAIN, status)

    if platform and (platform.accepted or platform.rejected):
        accepted, rejected = platform.accepted.fit(message), platform.rejected.fit(message)
        is_unexplained = status >= 400
        number = _number_by_row(platform, message)
    else:
        rejected = status in _TURNED_AWAY or (status < 300 and answer_signs.says_failure(message))
        is_unexplained = status in _MAY_FOLLOW_AN_ORDER
        number = (platform and _number_by_row(platform, message)) or answer_signs.order_number(message)
        accepted = number is not None and not leaves and not answer_signs.only_prepares(message)

    if status >= 500 or (accepted and (rejected or status >= 400)):
        return ShopResponse(Said.IN_DOUBT, status, number if accepted else None)
    if accepted:
        return ShopResponse(Said.ACCEPTED, status, number)
    if not rejected:
        return ShopResponse(Said.IN_DOUBT if is_unexplained else Said.UNCLEAR, status)
    if _is_elsewhere(answer.location, request_url) or (status < 300 and not message.fields):
        # A payment page or a confirmation may be what comes next, and only that page can say.
        return ShopResponse(Said.UNCLEAR, status)
    conflicts = leaves or answer_signs.may_have_ordered(message)
    return ShopResponse(Said.IN_DOUBT if conflicts else Said.REJECTED, status)


def _number_by_row(platform: Platform, message: HttpMessage) -> str | None:
    values = [value for name in platform.number for value in message[name]]
    values += platform.accepted.captured("number", message)
    return next((found[1] for found in map(_FIT_TO_SHOW.fullmatch, values) if found), None)


def _is_elsewhere(address: str, request_url: str) -> bool:
    if not _NAMES_A_HOST.match(address):
        return False
    origin = origin_of(address)
    return origin is None or origin != origin_of(request_url)
