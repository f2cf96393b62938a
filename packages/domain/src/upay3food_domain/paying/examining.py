"""What a paused request is: where it comes from, where it goes, and whether it is a card or an order."""

from collections.abc import Callable
from dataclasses import dataclass, field

from upay3food_domain.cards.matching import HeldPlaceholder, Match, is_spared
from upay3food_domain.cards.wire import idempotency_key
from upay3food_domain.checkout.browser import PageViews, Pause
from upay3food_domain.checkout.events import Rehearsal
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.checkout.total_check import Approval, Covers, TotalCheck, check_total
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.order_rules import was_sent
from upay3food_domain.paying.core.inputs import Examined, Spared
from upay3food_domain.paying.core.state import State
from upay3food_domain.paying.orders.recognising import OrderRequest, charges, recognise
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest

_CANNOT_RELAY = {
    Match.HEADER: FailureReason.PLACEHOLDER_IN_HEADER,
    Match.PACKED: FailureReason.UNSUPPORTED_ENCODING,
    Match.PARTLY_UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.ENCRYPTED: FailureReason.ENCRYPTED_CHECKOUT,
}
_OF_AN_ORDER = Rehearsal(profile_id=None, needs_destination=False, would_fail=None)


@dataclass(frozen=True, slots=True)
class Examiner:
    """With no `placeholder` no card is held, and with no `platforms` no order. `secret` keys the hashes."""

    placeholder: HeldPlaceholder | None
    approval: Approval
    secret: bytes = field(default=b"", repr=False)
    platforms: tuple[Platform, ...] | None = None
    rehearse: Callable[[BrowserRequest, str], Rehearsal] | None = None
    covers: Covers | None = None

    def match(self, request: BrowserRequest) -> Match:
        return self.placeholder.match(request) if self.placeholder else Match.NOTHING

    def order_in(self, request: BrowserRequest, state: State) -> OrderRequest | None:
        if self.platforms is None:
            return None
        # A reload sends a form again with no button pressed.
        entry, writes = state.knowledge.entry(state.terms.order_ref), request.method != "GET"
        is_resent = request.is_navigation and was_sent(
            entry, self._key_hash(request), even_if_rejected=writes
        )
        return recognise(request, self.platforms, is_resent=is_resent)

    def examine(self, subject: str, pause: Pause, state: State) -> Examined | Spared:
        request = pause.request
        match, page_origin, order = self.match(request), pause.page_origin(), self.order_in(request, state)
        spared = not match.is_certain and is_spared(request, page_origin, self.approval.merchant)
        is_card = match is not Match.NOTHING and not spared
        if not (is_card or order):
            return Spared(subject)
        destination, rehearsal = origin_of(request.url), None
        if self.rehearse:
            rehearsal = self.rehearse(request, page_origin or "") if is_card else _OF_AN_ORDER
        return Examined(
            subject,
            destination=destination and self.shown(destination),
            page_origin=page_origin and self.shown(page_origin),
            key_hash=self._key_hash(request),
            objection=(_CANNOT_RELAY.get(match) if is_card else None) or self._objection_to(page_origin),
            rehearsal=rehearsal,
            order=None if is_card else order,
            as_an_order=order if is_card else None,
            is_checked_again=is_card and self._order_is_still_to_come(request, order),
        )

    def check(self, views: PageViews, *, or_earlier: bool) -> TotalCheck:
        return check_total(self.approval, views, or_earlier=or_earlier, covers=self.covers)

    def shown(self, text: str) -> str:
        return self.placeholder.masked(text) if self.placeholder else text

    def _order_is_still_to_come(self, card: BrowserRequest, order: OrderRequest | None) -> bool:
        if self.platforms is None or (order and order.is_certain):
            return False
        return not charges(card, self.platforms)

    def _key_hash(self, request: BrowserRequest) -> str:
        key = idempotency_key(request.method, request.url, (request.body or b"").decode("utf-8", "replace"))
        return card_rules.keyed_hash(self.secret, key)

    def _objection_to(self, page_origin: str | None) -> FailureReason | None:
        if page_origin is None or not page_origin.startswith(("https://", "http://")):
            return FailureReason.PAGE_ORIGIN
        return None if self.approval.allows_origin(page_origin) else FailureReason.MERCHANT_MISMATCH
