"""Reads from one response of the shop whether it accepted the order."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from upay3food_domain.checkout import order_signs
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.web.http_message import HttpMessage, of_answer
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import ShopAnswer

# Any other error status may have come after the order was taken, or be about something else.
_REJECTIONS = frozenset({400, 401, 402, 403, 419, 422, 429})
_MAY_FOLLOW_AN_ORDER = frozenset({408, 409, 423, 499})
_SAFE_TO_SHOW = re.compile(r"#?((?!0$)[A-Za-z0-9][\w./-]{0,63})", re.ASCII)
_NAMES_A_HOST = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:|[/\\]{2})", re.IGNORECASE)


class ResponseKind(Enum):
    """What a response says about the order."""

    ACCEPTED = auto()
    REJECTED = auto()
    """A clear rejection, which nothing in the response contradicts. The order may be sent again."""
    UNCLEAR = auto()
    """It reports neither an error nor an order. The page that follows may say more."""
    IN_DOUBT = auto()
    """No response came, or an error that may have followed the order, or signs that conflict."""
    NEVER_LEFT = auto()
    """The request provably did not reach the shop."""
    CALL_AGAIN = auto()
    """The platform finishes this same order when the page sends it once more."""


@dataclass(frozen=True, slots=True)
class ShopResponse:
    """A response's meaning, with its HTTP status and the order's number."""

    kind: ResponseKind
    status: int | None = None
    number: str | None = None


def read_response(answer: ShopAnswer, platform: Platform | None, request_url: str = "") -> ShopResponse:
    """Classify a response by its platform's signs, or else by general ones.

    Without `request_url`, every redirect that names a host is taken to leave the shop.
    """
    if answer.status is None:
        return ShopResponse(ResponseKind.IN_DOUBT if answer.may_have_arrived else ResponseKind.NEVER_LEFT)
    message, status = of_answer(answer), answer.status
    leaves = any(_is_elsewhere(address, request_url) for address in order_signs.redirects(message))
    if platform and (
        platform.in_doubt.match(message) or (status >= 400 and platform.call_again.match(message))
    ):
        return ShopResponse(ResponseKind.IN_DOUBT, status)
    if platform and platform.call_again.match(message) and not platform.accepted.match(message):
        return ShopResponse(ResponseKind.CALL_AGAIN, status)

    if platform and (platform.accepted or platform.rejected):
        accepted, rejected = platform.accepted.match(message), platform.rejected.match(message)
        is_unexplained = status >= 400
        number = _number_by_platform(platform, message)
    else:
        rejected = status in _REJECTIONS or (status < 300 and order_signs.says_failure(message))
        is_unexplained = status in _MAY_FOLLOW_AN_ORDER
        number = (platform and _number_by_platform(platform, message)) or order_signs.order_number(message)
        accepted = number is not None and not leaves and not order_signs.only_prepares(message)

    if status >= 500 or (accepted and (rejected or status >= 400)):
        return ShopResponse(ResponseKind.IN_DOUBT, status, number if accepted else None)
    if accepted:
        return ShopResponse(ResponseKind.ACCEPTED, status, number)
    if not rejected:
        return ShopResponse(ResponseKind.IN_DOUBT if is_unexplained else ResponseKind.UNCLEAR, status)
    if _is_elsewhere(answer.location, request_url) or (status < 300 and not message.fields):
        # A payment page or a confirmation may be what comes next, and only that page can say.
        return ShopResponse(ResponseKind.UNCLEAR, status)
    conflicts = leaves or order_signs.may_have_ordered(message)
    return ShopResponse(ResponseKind.IN_DOUBT if conflicts else ResponseKind.REJECTED, status)


def _number_by_platform(platform: Platform, message: HttpMessage) -> str | None:
    values = [value for name in platform.number for value in message[name]]
    values += platform.accepted.captured("number", message)
    return next((found[1] for found in map(_SAFE_TO_SHOW.fullmatch, values) if found), None)


def _is_elsewhere(address: str, request_url: str) -> bool:
    if not _NAMES_A_HOST.match(address):
        return False
    origin = origin_of(address)
    return origin is None or origin != origin_of(request_url)
