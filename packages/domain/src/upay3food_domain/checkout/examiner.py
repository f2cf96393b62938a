"""Finds out where a held press or request comes from, and whether it carries a card or may place an order."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from upay3food_domain.cards.matching import HeldPlaceholder, Match, is_outside_checkout
from upay3food_domain.cards.wire import idempotency_key
from upay3food_domain.checkout.browser import LockedPress, Pause, Press
from upay3food_domain.checkout.events import DryRunResult
from upay3food_domain.checkout.order_requests import (
    OrderRequest,
    charges,
    endpoint_of,
    is_exempt,
    is_unrelated,
    order_request,
)
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.card_rules import keyed_hash
from upay3food_domain.message import Message
from upay3food_domain.web.origins import is_same_site, origin_of
from upay3food_domain.web.requests import BrowserRequest, Cause

_CANNOT_RELAY = {
    Match.HEADER: FailureReason.PLACEHOLDER_IN_HEADER,
    Match.PARTLY_UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.ENCRYPTED: FailureReason.ENCRYPTED_CHECKOUT,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """What the state machine knows about a press or a request. Any placeholder in its origins is masked."""

    visit: str = ""
    page_origin: str | None = None
    destination: str | None = None
    press: Press | None = None
    key_hash: str = field(default="", repr=False)
    """Equal for requests with the same method, URL and body."""
    endpoint: str = field(default="", repr=False)
    """Equal for a request and the page's retry of it, even if their bodies differ."""
    writes: bool = True
    is_navigation: bool = False
    cause: Cause = Cause.PAGE
    follows_a_free_press: bool = False
    order: OrderRequest | None = None
    """Set if it calls a known platform's order endpoint, or polls for the result."""
    is_card: bool = False
    charges: bool = False
    """It is a card request that also takes the money."""
    is_retired: bool = False
    """It holds a placeholder that the relay does not swap for a card at present."""
    objection: FailureReason | None = None
    """Why its card cannot be relayed."""
    can_wait: bool = True
    """It may stay held until the owner answers."""
    dry_run_result: DryRunResult | None = None

    @property
    def is_an_order(self) -> bool:
        """Whether it is a platform's order endpoint, or a card's request that moves the money."""
        return self.charges or (self.order is not None and not self.order.is_poll)


@dataclass(frozen=True, slots=True)
class Examiner:
    """Works out the `Facts` of presses and requests."""

    secret: bytes = field(repr=False)
    """The key of the request hashes."""
    platforms: tuple[Platform, ...] | None
    """With None, only cards are guarded, and no request counts as an order."""
    placeholder: HeldPlaceholder | None = None
    retired: tuple[HeldPlaceholder, ...] = ()
    """Earlier placeholders, which the browser may still send."""
    dry_run: Callable[[BrowserRequest, str], DryRunResult] | None = None

    def match(self, request: BrowserRequest) -> tuple[Match, bool]:
        """How the request holds a placeholder, and whether that is a retired one.

        Retired ones are tried first, since the relay would send them on unreplaced.
        """
        match = Match.NOTHING
        for old in self.retired:
            if (match := old.match(request)).is_certain:
                return match, True
        return (self.placeholder.match(request), False) if self.placeholder else (match, False)

    def order_in(self, request: BrowserRequest) -> OrderRequest | None:
        return order_request(request, self.platforms) if self.platforms and request.may_order else None

    def may_order(self, request: BrowserRequest, shop: Platform | None) -> bool:
        """Whether a request that is not at a platform's order endpoint could still place an order."""
        if self.platforms is None or not request.may_order:
            return False
        is_a_page = request.is_navigation and request.in_top_frame and request.method == "GET"
        if not (request.writes or is_a_page) or is_unrelated(request) or (shop and is_exempt(request, shop)):
            return False
        sender = request.header("origin") or request.header("referer") or request.url
        return not request.is_beacon or is_same_site(request.url, sender)

    def press(self, locked: LockedPress) -> Facts:
        origin = self._masked_origin(locked.page_origin())
        return Facts(visit=locked.press.visit, page_origin=origin, destination=origin, press=locked.press)

    def request(
        self, pause: Pause, known: Mapping[str, Platform], shops: Callable[[Match], Collection[str] | None]
    ) -> Facts | None:
        """The request's facts, or None if it can neither carry a card nor place an order.

        An uncertain match counts as a card only on pages of the origins that `shops` gives for it, or on
        every page if it gives None.
        """
        request, origin = pause.request, pause.page_origin()
        (match, is_retired), order = self.match(request), self.order_in(request)
        where = None if match is Match.NOTHING else shops(match)
        is_elsewhere = where is not None and origin is not None and origin not in where
        is_card = match.is_certain or not (
            match is Match.NOTHING or is_elsewhere or is_outside_checkout(request, origin, None)
        )
        if not (is_card or order or self.may_order(request, known.get(origin or ""))):
            return None
        is_unpressed = not (is_card or request.cause is Cause.PAGE) and pause.at_checkout()
        return Facts(
            visit=request.visit,
            page_origin=self._masked_origin(origin),
            destination=self._masked_origin(origin_of(request.url)),
            key_hash=self.key_hash(request),
            endpoint=endpoint_of(request),
            writes=request.writes,
            is_navigation=request.is_navigation,
            cause=request.cause if is_unpressed else Cause.PAGE,
            follows_a_free_press=request.follows_a_free_press,
            order=order,
            is_card=is_card,
            charges=is_card and charges(request, self.platforms or ()),
            is_retired=is_retired,
            objection=_cannot_relay(match) if is_card else None,
            can_wait=(is_card or pause.fails_closed) and not (order and order.platform.goes_stale),
            dry_run_result=self.dry_run(request, origin or "") if self.dry_run and is_card else None,
        )

    def key_hash(self, request: BrowserRequest) -> str:
        key = idempotency_key(request.method, request.url, (request.body or b"").decode("utf-8", "replace"))
        return keyed_hash(self.secret, key)

    def masked(self, text: str) -> str:
        """The text with every placeholder masked."""
        for held in filter(None, (self.placeholder, *self.retired)):
            text = held.masked(text)
        return text

    def masked_message(self, message: Message) -> Message:
        figures = {
            name: figure if isinstance(figure, int | float) else self.masked(str(figure))
            for name, figure in message.figures.items()
        }
        return Message(self.masked(message.code), **figures)

    def _masked_origin(self, origin: str | None) -> str | None:
        return origin and self.masked(origin)


def _cannot_relay(match: Match) -> FailureReason | None:
    return None if match is Match.TEXT else _CANNOT_RELAY.get(match, FailureReason.UNSUPPORTED_ENCODING)
