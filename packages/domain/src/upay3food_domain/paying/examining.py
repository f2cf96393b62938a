"""What a paused request is: where it comes from, where it goes, and whether a relay could carry it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from upay3food_domain.paying import retries
from upay3food_domain.paying.browser import BrowserRequest, Pause
from upay3food_domain.paying.core.inputs import Examined, Spared
from upay3food_domain.paying.events import Rehearsal
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.paying.matching import HeldPlaceholder, Match, is_spared
from upay3food_domain.paying.origins import origin_of
from upay3food_domain.paying.total_check import Approval
from upay3food_domain.paying.wire import idempotency_key

_CANNOT_RELAY = {
    Match.HEADER: FailureReason.PLACEHOLDER_IN_HEADER,
    Match.PACKED: FailureReason.UNSUPPORTED_ENCODING,
    Match.PARTLY_UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.ENCRYPTED: FailureReason.ENCRYPTED_CHECKOUT,
}


@dataclass(frozen=True, slots=True)
class Examiner:
    """`secret` keys the hashes of requests. A dry run gives `rehearse`."""

    placeholder: HeldPlaceholder
    approval: Approval
    secret: bytes = field(default=b"", repr=False)
    rehearse: Callable[[BrowserRequest, str], Rehearsal] | None = None

    def holds(self, request: BrowserRequest) -> bool:
        return self.placeholder.match(request) is not Match.NOTHING

    def examine(self, subject: str, pause: Pause) -> Examined | Spared:
        request = pause.request
        match, page_origin = self.placeholder.match(request), pause.page_origin()
        spared = not match.is_certain and is_spared(request, page_origin, self.approval.merchant)
        if spared or match is Match.NOTHING:
            return Spared(subject)
        destination = origin_of(request.url)
        key = idempotency_key(request.method, request.url, (request.body or b"").decode("utf-8", "replace"))
        return Examined(
            subject,
            destination=destination and self.shown(destination),
            page_origin=page_origin and self.shown(page_origin),
            key_hash=retries.keyed_hash(self.secret, key),
            objection=_CANNOT_RELAY.get(match) or self._objection_to(page_origin),
            rehearsal=self.rehearse(request, page_origin or "") if self.rehearse else None,
        )

    def shown(self, text: str) -> str:
        return self.placeholder.masked(text)

    def _objection_to(self, page_origin: str | None) -> FailureReason | None:
        if page_origin is None or not page_origin.startswith(("https://", "http://")):
            return FailureReason.PAGE_ORIGIN
        return None if self.approval.allows_origin(page_origin) else FailureReason.MERCHANT_MISMATCH
