"""Classifies a request: a platform's order, a sign of the shop's platform, or unrelated to the checkout."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from upay3food_domain import currencies
from upay3food_domain.cards.matching import is_outside_checkout
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.money import Money
from upay3food_domain.web.http_message import HttpMessage, of_request
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest

_NEVER_ORDER = ("HEAD", "OPTIONS")
# For a service that also sells from its own site, only its data-collection hosts are listed.
_ANALYTICS = re.compile(
    r"https://(?:[^/]*\.)?(?:google-analytics\.com|analytics\.google\.com|googletagmanager\.com"
    r"|doubleclick\.net|googleadservices\.com|analytics\.tiktok\.com|bat\.bing\.com|clarity\.ms"
    r"|hotjar\.io|(?:in|vc|script|static)\.hotjar\.com|ingest\.(?:\w+\.)?sentry\.io|nr-data\.net"
    r"|browser-intake-datadoghq\.com|segment\.io|api2?\.(?:eu\.)?amplitude\.com|api(?:-\w+)?\.mixpanel\.com"
    r"|[mqr]\.stripe\.com)/.*|https://(?:www\.)?facebook\.com/tr/?",
    re.DOTALL,
)
_ACTION_NAMES = (
    "route",
    "rest_route",
    "wc-ajax",
    "wc-api",
    "module",
    "controller",
    "action",
    "operationName",
)
_BATCHED_NAMES = ("*.operationName", "requests.*.path")
_FIRST_MUTATION = re.compile(r"\s*mutation\b[^{]*\{\s*(?:\w+\s*:\s*)?(\w+)")
_NUMBERED_WORD = re.compile(
    r"(?<![a-z0-9])(?:(?:v|step|etapa|passo?)[-_]?[0-9]{1,2}|3ds2?)(?![a-z0-9])", re.I
)


@dataclass(frozen=True, slots=True, kw_only=True)
class OrderRequest:
    """A call to a platform's order endpoint, or a poll for the order's result."""

    platform: Platform
    is_poll: bool = False
    amount: Decimal | None = None
    """The total that the request carries, in the platform's units."""

    def other_amount(self, total: Money) -> Money | None:
        """The request's own amount if it differs from `total` at every scale that the platform may use."""
        if self.amount is None:
            return None
        digits = currencies.minor_digits(total.currency)
        scales = self.platform.decimals_of(total.currency)
        readings = [round(self.amount.scaleb(digits - scale)) for scale in scales]
        if total.cents in readings:
            return None
        return Money(min(readings, key=lambda cents: _ratio(cents, total.cents)), total.currency)


def order_request(request: BrowserRequest, platforms: Iterable[Platform]) -> OrderRequest | None:
    if request.method in _NEVER_ORDER or not request.may_order:
        return None
    message = of_request(request)
    for row in platforms:
        is_order = row.order.match(message)
        if (is_order or row.polls.match(message)) and not row.never.match_every_value(message):
            amount = row.amount_in(message) if is_order else None
            return OrderRequest(platform=row, is_poll=not is_order, amount=amount)
    return None


def platform_behind(request: BrowserRequest, platforms: Iterable[Platform]) -> Platform | None:
    """The platform that this request identifies, if it identifies exactly one."""
    message = of_request(request)
    shown = [row for row in platforms if row.known_by.match(message)]
    return shown[0] if len(shown) == 1 else None


def is_exempt(request: BrowserRequest, platform: Platform) -> bool:
    """Whether the request is known to place no order on this platform.

    A payment plug-in can order through an endpoint of its own, so any other write may be an order.
    """
    return platform.never.match_every_value(of_request(request))


def charges(request: BrowserRequest, platforms: Iterable[Platform]) -> bool:
    """Whether a card request also takes the money."""
    message = of_request(request)
    return any(row.charges.match(message) for row in platforms)


def is_unrelated(request: BrowserRequest) -> bool:
    """Whether the request is a captcha's, an extension's, or goes to analytics or error reporting."""
    address = f"{origin_of(request.url)}{of_request(request)[':path'][0] or '/'}"
    return _ANALYTICS.fullmatch(address) is not None or is_outside_checkout(request, None, None)


def endpoint_of(request: BrowserRequest) -> str:
    """The method, path and action of a request, without ids, so that a retry has the same endpoint.

    It may hold a placeholder, and must not be shown unmasked.
    """
    message = of_request(request)
    method = (request.header("x-http-method-override") or request.method).upper()
    address = message[":host"][0].lower() + _without_ids(message[":path"][0])
    return " ".join([method, address, *sorted(_actions(message))])


def _actions(message: HttpMessage) -> set[str]:
    named = [(name, value) for name in _ACTION_NAMES for value in message[f"?{name}"] + message[name]]
    named += [(name, value) for name in _BATCHED_NAMES for value in message[name]]
    named += [("mutation", found[1]) for found in map(_FIRST_MUTATION.match, message["query"]) if found]
    return {f"{name}={_without_ids(value) if '/' in value else value}" for name, value in named if value}


def _without_ids(path: str) -> str:
    segments = (segment.partition(";")[0] for segment in path.partition("?")[0].split("/"))
    return "/".join("*" if re.search("[0-9]", _NUMBERED_WORD.sub("", each)) else each for each in segments)


def _ratio(one: int, other: int) -> float:
    return max(one, other) / max(1, min(one, other))
