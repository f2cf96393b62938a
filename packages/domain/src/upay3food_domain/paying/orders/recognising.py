"""Whether a request may place an order, and what the core needs to know of one that may."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from upay3food_domain import currencies
from upay3food_domain.cards.matching import is_spared
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.money import Money
from upay3food_domain.paying.orders.presses import only_watches
from upay3food_domain.web.messages import of_request
from upay3food_domain.web.requests import BrowserRequest, Press

_READS_ONLY = ("HEAD", "OPTIONS")


@dataclass(frozen=True, slots=True, kw_only=True)
class OrderRequest:
    """Known by its `platform`'s row, by the `press` that it follows, or as an earlier one sent again."""

    platform: Platform | None = None
    press: Press | None = None
    is_poll: bool = False
    writes: bool = True
    is_navigation: bool = False
    endpoint: str = field(default="", repr=False)
    """Its method and address, less the query and whatever could be an id."""
    amount: Decimal | None = None

    @property
    def is_certain(self) -> bool:
        return self.platform is not None and not self.is_poll

    def differs_from(self, total: Money) -> str | None:
        """In words, the other amount that the request carries."""
        if self.platform is None or self.amount is None:
            return None
        scale = 1 if self.platform.minor_units else 10 ** currencies.minor_digits(total.currency)
        carried = Money(round(self.amount * scale), total.currency)
        return None if carried == total else f"the request itself carries {carried}"


def recognise(
    request: BrowserRequest, platforms: Iterable[Platform], *, is_resent: bool = False
) -> OrderRequest | None:
    if request.method in _READS_ONLY or not request.may_order:
        return None
    message, platform, is_poll = of_request(request), None, False
    for row in platforms:
        if (is_order := row.order.fit(message)) or row.polls.fit(message):
            platform, is_poll = row, not is_order
            break
    if platform is None and not is_resent and (request.press is None or _is_a_bystander(request)):
        return None
    if any(row.never.fit(message) for row in ([platform] if platform else platforms)):
        return None
    path = re.sub(r"[^/]+", lambda part: "*" if re.search("[0-9]", part[0]) else part[0], message[":path"][0])
    return OrderRequest(
        platform=platform,
        press=request.press,
        is_poll=is_poll,
        writes=request.method != "GET",
        is_navigation=request.is_navigation,
        endpoint=f"{request.method} {message[':host'][0]}{path}",
        amount=platform.amount_in(message) if platform else None,
    )


def charges(request: BrowserRequest, platforms: Iterable[Platform]) -> bool:
    message = of_request(request)
    return any(row.charges.fit(message) for row in platforms)


def _is_a_bystander(request: BrowserRequest) -> bool:
    return only_watches(request) or is_spared(request, None, None)
