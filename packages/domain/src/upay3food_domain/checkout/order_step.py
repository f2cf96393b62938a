"""One step of an order: a press that was delivered, what the page then sent, and what that proves.

A delivered press may have ordered, unless there is positive evidence that it did not.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse

_NO_EFFECT = (ResponseKind.REJECTED, ResponseKind.NEVER_LEFT)
_OVERDUE_SECONDS = 5.0


class Outcome(Enum):
    """What a step's requests and page prove about the order."""

    ACCEPTED = auto()
    UNCLEAR = auto()
    """The shop answered, and said neither yes nor no."""
    IN_DOUBT = auto()
    """A request had no answer, or none was seen to leave, or the signs conflict."""
    REJECTED = auto()
    NOT_SENT = auto()


PLACED_NOTHING = (Outcome.REJECTED, Outcome.NOT_SENT)


@dataclass(frozen=True, slots=True, kw_only=True)
class SentRequest:
    """A request that the page made after the press."""

    id: str
    endpoint: str = field(repr=False)
    key_hash: str = field(repr=False)
    writes: bool = True
    is_navigation: bool = False
    is_order: bool = False
    """It calls a platform's order endpoint, or polls for the result."""
    is_card: bool = False
    charges: bool = False
    is_a_retry: bool = False
    sent_at: float = 0
    response: ShopResponse | None = None
    abandoned: bool = False
    """The page stopped waiting for it, for example by navigating."""
    was_overdue: bool = False
    """Its response was so slow that the page may have given up on it."""

    @property
    def response_kind(self) -> ResponseKind | None:
        return self.response.kind if self.response else None

    @property
    def failed(self) -> bool:
        """Whether it got a server error or no response, after which the page may offer to try again."""
        return self.response_kind is ResponseKind.IN_DOUBT and not self.abandoned

    @property
    def overrides_page_error(self) -> bool:
        """Whether an error on the page cannot be taken as a rejection of this request.

        A platform would have rejected the order in its response, and after a retry the error may be about the
        earlier try.
        """
        has_no_error = self.is_order and not self.is_navigation and self.response_kind is ResponseKind.UNCLEAR
        return has_no_error or (self.is_a_retry and self.response_kind not in _NO_EFFECT)


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One delivered press, the page as it was then, and all that followed."""

    pressed_by: str = ""
    """The id of the press, or of the request that began the step."""
    caption: str = field(default="", repr=False)
    orders: bool = False
    """Its control is known to place an order, or the step began with an order request."""
    origin: str
    controls: frozenset[str] = frozenset()
    """The locked controls at the time of the press."""
    errors_before: frozenset[str] = frozenset()
    confirmed_before: bool = False
    sent: tuple[SentRequest, ...] = ()
    page: PageAfterOrder = field(default_factory=PageAfterOrder)
    """The page as it was last seen."""
    shows_an_error: bool = False
    used_a_socket: bool = False
    platform_is_known: bool = False
    was_delivered: bool = True

    def with_request(self, request: SentRequest) -> "Step":
        return replace(self, sent=(*self.sent, request))

    def with_response(
        self, request: str, response: ShopResponse, now: float, *, abandoned: bool = False
    ) -> "Step":
        """The step with this request's response added.

        The relay sends a card only once, so the processor's response to a repeated card request replaces the
        earlier tries. A repeat that gets no response changes nothing about them.
        """
        if (own := next((each for each in self.sent if each.id == request), None)) is None:
            return self
        was_overdue = own.was_overdue or now - own.sent_at >= _OVERDUE_SECONDS
        updated = replace(own, response=response, abandoned=abandoned, was_overdue=was_overdue)
        sent = [updated if each is own else each for each in self.sent]
        if own.is_card and response.status is not None:
            sent = [each for each in sent if each is updated or each.key_hash != own.key_hash]
        return replace(self, sent=tuple(sent))

    def with_repeat(self, key_hash: str) -> "Step":
        """The step after the page has repeated a pending request, and so has given up on the first."""
        sent = (
            replace(each, was_overdue=True) if each.key_hash == key_hash and not each.response else each
            for each in self.sent
        )
        return replace(self, sent=tuple(sent))

    def with_page(self, page: PageAfterOrder) -> "Step":
        """The step with the page as it is now.

        An error counts even after it has gone, but only on the page that was pressed or on the same form
        loaded again. An error on any other page may be about something else.
        """
        is_the_same = page.controls & self.controls or not any(each.is_navigation for each in self.sent)
        has_error = page.origin == self.origin and bool(is_the_same and page.errors - self.errors_before)
        if self.confirmed_before and self.outcome not in (Outcome.ACCEPTED, Outcome.UNCLEAR):
            # Until the shop has answered this press, the confirmation on screen is the earlier order's.
            page = replace(page, confirms=False)
        page = self.page if self.page.confirms and not page.confirms else page
        has_error, used_a_socket = self.shows_an_error or has_error, self.used_a_socket or page.used_a_socket
        return replace(self, page=page, shows_an_error=has_error, used_a_socket=used_a_socket)

    @property
    def has_sent(self) -> bool:
        return bool(self.sent) or self.used_a_socket

    @property
    def possible_orders(self) -> list[SentRequest]:
        """The writes that may have placed an order."""
        writes = (each for each in self.sent if each.writes and (each.charges or not each.is_card))
        return [each for each in writes if each.response_kind not in _NO_EFFECT]

    @property
    def is_waiting(self) -> bool:
        return any(request.response is None for request in self.sent)

    @property
    def last_response(self) -> ShopResponse | None:
        """The response that accepted the order, or else the shop's last, or else the processor's last."""
        responses = [each.response for each in reversed(self.sent) if each.response and not each.is_card]
        responses += [each.response for each in reversed(self.sent) if each.response and each.is_card]
        return next(
            (each for each in responses if each.kind is ResponseKind.ACCEPTED), next(iter(responses), None)
        )

    @property
    def outcome(self) -> Outcome:
        """The outcome by the evidence so far. A pending request counts as one that got no response."""
        kinds = [request.response_kind or ResponseKind.IN_DOUBT for request in self.sent]
        error_is_about_it = not any(each.overrides_page_error for each in self.sent)
        is_rejected = (self.shows_an_error and error_is_about_it) or self._was_rejected
        if self.page.confirms:
            return Outcome.ACCEPTED
        if ResponseKind.ACCEPTED in kinds:
            return Outcome.IN_DOUBT if is_rejected else Outcome.ACCEPTED
        has_charged = any(each.charges and each.response_kind not in _NO_EFFECT for each in self.sent)
        if ResponseKind.IN_DOUBT in kinds or (has_charged and is_rejected):
            return Outcome.IN_DOUBT
        if self.used_a_socket and self.was_delivered:
            # The order may be in a WebSocket message, which we cannot read, so only the page can rule it out.
            if self.shows_an_error and error_is_about_it:
                return Outcome.REJECTED
            return Outcome.UNCLEAR if self.possible_orders and not is_rejected else Outcome.IN_DOUBT
        if not (self.was_delivered or self.sent) or set(kinds) == {ResponseKind.NEVER_LEFT}:
            return Outcome.NOT_SENT
        if is_rejected:
            return Outcome.REJECTED
        # What a known platform sends to prepare an order is exempt, and so is not among these requests.
        is_at_the_shop = self.platform_is_known and self.page.origin == self.origin
        if is_at_the_shop and not any(each.writes for each in self.sent):
            return Outcome.NOT_SENT
        if self.sent:
            return Outcome.UNCLEAR
        return Outcome.REJECTED if self.still_marks_a_field else Outcome.IN_DOUBT

    @property
    def still_marks_a_field(self) -> bool:
        """Whether the press changed nothing, on a form that had already marked a field as invalid."""
        page = self.page
        is_unchanged = not self.sent and page.origin == self.origin and page.controls <= self.controls
        return is_unchanged and any(error.startswith("field:") for error in page.errors & self.errors_before)

    @property
    def _was_rejected(self) -> bool:
        """Whether the call to the order endpoint was rejected, or else every request that could order."""
        orders = [each for each in self.sent if each.is_order]
        # A call that never left does not change the result of the one before it.
        last = [each for each in orders if each.response_kind is not ResponseKind.NEVER_LEFT][-1:] or orders
        deciding = last or [
            each for each in self.sent if not each.is_card or each.charges or each.response_kind in _NO_EFFECT
        ]
        return bool(deciding) and all(each.response_kind in _NO_EFFECT for each in deciding)
