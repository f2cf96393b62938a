"""A held request as the relay gets it, and the relay's answer as the page gets it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.page_response import page_response, response_holds
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.cards.wire import (
    NoAnswer,
    NotSent,
    Refused,
    Relay,
    Relayed,
    RelayOutcome,
    RelayRequest,
    forwarded_headers,
)
from upay3food_domain.web.requests import BrowserRequest, PageResponse

_NO_EXTRA_HEADERS = "shopify-card-vault"
_REQUEST_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)


class CardForwarder:
    """Passes a held request to the relay, and its answer to the page.

    `forward_headers` are those that the relay's profile names, or gives them for a request's URL.
    """

    def __init__(
        self,
        placeholder: HeldPlaceholder,
        relay: Relay,
        *,
        transaction_id: str,
        profile_id: str,
        forward_headers: Iterable[str] | Callable[[str], Iterable[str]],
        profiles: Mapping[str, ProcessorProfile],
    ) -> None:
        builtin = profiles.get(profile_id)
        if callable(forward_headers):
            self._also_forward = forward_headers
        else:
            named = (*(builtin.forward_headers if builtin else ()), *forward_headers)
            self._also_forward = lambda _: () if profile_id == _NO_EXTRA_HEADERS else named
        self._placeholder = placeholder
        self._relay = relay
        self._transaction_id = transaction_id
        self._profile_id = profile_id

    def post(self, request: BrowserRequest, page_origin: str) -> RelayOutcome:
        outcome = self._relay.send(
            RelayRequest(
                transaction_id=self._transaction_id,
                injection_ref=self._placeholder.injection_ref,
                profile_id=self._profile_id,
                page_origin=page_origin,
                method=request.method,
                url=request.url,
                headers=forwarded_headers(request.headers, self._also_forward(request.url)),
                body=(request.body or b"").decode("utf-8"),
            )
        )
        return self._masked(outcome)

    def echoes(self, request: BrowserRequest, answer: Relayed) -> bool:
        """Whether the processor's answer holds the placeholder."""
        return response_holds(self.response_to(request, answer), self._placeholder.number)

    def response_to(self, request: BrowserRequest, answer: Relayed) -> PageResponse:
        was_forwarded = "origin" in forwarded_headers(request.headers, self._also_forward(request.url))
        return page_response(answer, withheld_origin=None if was_forwarded else request.header("origin"))

    def _masked(self, outcome: RelayOutcome) -> RelayOutcome:
        masked = self._placeholder.masked
        if isinstance(outcome, NotSent | NoAnswer):
            return replace(outcome, cause=masked(outcome.cause))
        if not isinstance(outcome, Refused):
            return outcome
        named = outcome.request_id or ""
        is_an_id = _REQUEST_ID.fullmatch(named) and self._placeholder.number not in re.sub(r"\D", "", named)
        return replace(outcome, reason=masked(outcome.reason), request_id=named if is_an_id else None)
