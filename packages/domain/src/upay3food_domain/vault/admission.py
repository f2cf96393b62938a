"""Whether a request goes where a profile lets the card go, and the checkouts that no profile can serve."""

import re

from upay3food_domain.cards.destinations import Destination
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.cards.wire import RefusalReason, RelayRequest
from upay3food_domain.vault import card_words
from upay3food_domain.vault.refusal import Refusal
from upay3food_domain.web.origins import origin_of

# WooCommerce finds the cart by a cookie, so its order fails without one, whatever a profile allows.
_SESSION_ORDER = re.compile(
    r"[?&]wc-ajax=checkout\b|/wc/store/(?:v1/)?checkout\b|woocommerce-process-checkout"
)
_CARD_FIELD = re.compile(rf"(?:{card_words.CVC}|{card_words.EXPIRY})(?:[\]\"=]|%5D)", re.IGNORECASE)


def admitted(request: RelayRequest, profile: ProcessorProfile) -> Destination:
    """Where the request goes, or a Refusal."""
    refuse_preflight(request, profile)
    destination = Destination.of(request.url)
    if destination is None or request.method != profile.method or not profile.allows(request.url):
        raise unknown_destination(request, profile)
    if _is_session_order(request):
        raise _needs_cookies()
    return destination


def refuse_preflight(request: RelayRequest, profile: ProcessorProfile) -> None:
    if (destination := Destination.of(request.url)) is not None and destination.is_on(profile.preflights):
        raise Refusal(RefusalReason.NEEDS_NUMBER_TWICE, "vault.number_sent_twice", profile=profile.id)


def unknown_destination(request: RelayRequest, profile: ProcessorProfile | None = None) -> Refusal:
    """The refusal of a request that goes to no processor. A whole card form differs from a search box."""
    to_the_shop = request.method == "POST" and origin_of(request.url) == request.page_origin
    if _is_session_order(request) or (to_the_shop and _CARD_FIELD.search(request.body)):
        return _needs_cookies()
    if profile:
        return Refusal(
            RefusalReason.DESTINATION_NOT_ALLOWED, "vault.address_not_of_profile", profile=profile.id
        )
    return Refusal(RefusalReason.DESTINATION_NOT_ALLOWED, "vault.address_of_no_profile")


def _is_session_order(request: RelayRequest) -> bool:
    return any(_SESSION_ORDER.search(text) for text in (request.url, request.body))


def _needs_cookies() -> Refusal:
    return Refusal(RefusalReason.NEEDS_COOKIES, "vault.needs_cookies")
