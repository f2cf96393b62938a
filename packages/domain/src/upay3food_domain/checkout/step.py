"""One step of an order: a press that was delivered, what the page then sent, and what that proves.

A delivered press may have ordered, unless there is positive evidence that it did not.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import Said, ShopResponse

_CAME_TO_NOTHING = (Said.REJECTED, Said.NEVER_LEFT)
_PAGES_PATIENCE_SECONDS = 5.0


class Outcome(Enum):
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
    """A request that followed the press. `is_order` marks a platform's order endpoint, or its poll."""

    id: str
    endpoint: str = field(repr=False)
    key_hash: str = field(repr=False)
    writes: bool = True
    is_navigation: bool = False
    is_order: bool = False
    is_card: bool = False
    charges: bool = False
    is_a_retry: bool = False
    sent_at: float = 0
    response: ShopResponse | None = None
    abandoned: bool = False
    was_overdue: bool = False
    """Its page may have given up on it before its answer came."""

    @property
    def said(self) -> Said | None:
        return self.response.said if self.response else None

    @property
    def failed(self) -> bool:
        """It ended in a server's fault or in silence, so its page may offer to try again."""
        return self.said is Said.IN_DOUBT and not self.abandoned

    @property
    def outweighs_an_error(self) -> bool:
        """A page's error may be about an earlier try, and a platform would have said no in its answer."""
        is_unopposed = self.is_order and not self.is_navigation and self.said is Said.UNCLEAR
        return is_unopposed or (self.is_a_retry and self.said not in _CAME_TO_NOTHING)


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """It keeps the page as it was when it was `pressed_by` its press, and in `page` as it was last seen."""

    pressed_by: str = ""
    caption: str = field(default="", repr=False)
    orders: bool = False
    """Its control is known to place an order, or it began with an order's request."""
    origin: str
    controls: frozenset[str] = frozenset()
    errors_before: frozenset[str] = frozenset()
    confirmed_before: bool = False
    sent: tuple[SentRequest, ...] = ()
    page: PageAfterOrder = field(default_factory=PageAfterOrder)
    shows_an_error: bool = False
    used_a_socket: bool = False
    platform_is_known: bool = False
    was_delivered: bool = True

    def sending(self, request: SentRequest) -> "Step":
        return replace(self, sent=(*self.sent, request))

    def answered(
        self, request: str, response: ShopResponse, now: float, *, abandoned: bool = False
    ) -> "Step":
        """The relay sends a card once however often it is asked, so the processor's answer to a repeat is its
        answer to every try. A repeat that gets none takes nothing back.
        """
        if (own := next((each for each in self.sent if each.id == request), None)) is None:
            return self
        was_overdue = own.was_overdue or now - own.sent_at >= _PAGES_PATIENCE_SECONDS
        told = replace(own, response=response, abandoned=abandoned, was_overdue=was_overdue)
        sent = [told if each is own else each for each in self.sent]
        if own.is_card and response.status is not None:
            sent = [each for each in sent if each is told or each.key_hash != own.key_hash]
        return replace(self, sent=tuple(sent))

    def repeating(self, key_hash: str) -> "Step":
        """The page has sent this very request again."""
        sent = (
            replace(each, was_overdue=True) if each.key_hash == key_hash and not each.response else each
            for each in self.sent
        )
        return replace(self, sent=tuple(sent))

    def seeing(self, page: PageAfterOrder) -> "Step":
        """An error counts even after it has been corrected, but only on the page that was pressed, or on its
        form that came back. Any other page's error may be about something else.
        """
        is_the_same = page.controls & self.controls or not any(each.is_navigation for each in self.sent)
        has_error = page.origin == self.origin and bool(is_the_same and page.errors - self.errors_before)
        if self.confirmed_before and self.outcome not in (Outcome.ACCEPTED, Outcome.UNCLEAR):
            # Until the shop has answered this press, the confirmation is the earlier order's.
            page = replace(page, confirms=False)
        page = self.page if self.page.confirms and not page.confirms else page
        has_error, used_a_socket = self.shows_an_error or has_error, self.used_a_socket or page.used_a_socket
        return replace(self, page=page, shows_an_error=has_error, used_a_socket=used_a_socket)

    @property
    def has_sent(self) -> bool:
        return bool(self.sent) or self.used_a_socket

    @property
    def possible_orders(self) -> list[SentRequest]:
        """The writes that may have placed one."""
        writes = (each for each in self.sent if each.writes and (each.charges or not each.is_card))
        return [each for each in writes if each.said not in _CAME_TO_NOTHING]

    @property
    def is_waiting(self) -> bool:
        return any(request.response is None for request in self.sent)

    @property
    def last_response(self) -> ShopResponse | None:
        """The one that accepted the order, or else the last of the shop's."""
        responses = [each.response for each in reversed(self.sent) if each.response and not each.is_card]
        responses += [each.response for each in reversed(self.sent) if each.response and each.is_card]
        return next((each for each in responses if each.said is Said.ACCEPTED), next(iter(responses), None))

    @property
    def outcome(self) -> Outcome:
        """By the signs so far. A request that is still unanswered counts as silence."""
        said = [request.said or Said.IN_DOUBT for request in self.sent]
        is_about_it = not any(each.outweighs_an_error for each in self.sent)
        is_turned_down = (self.shows_an_error and is_about_it) or self._was_turned_down
        if self.page.confirms:
            return Outcome.ACCEPTED
        if Said.ACCEPTED in said:
            return Outcome.IN_DOUBT if is_turned_down else Outcome.ACCEPTED
        has_charged = any(each.charges and each.said not in _CAME_TO_NOTHING for each in self.sent)
        if Said.IN_DOUBT in said or (has_charged and is_turned_down):
            return Outcome.IN_DOUBT
        if self.used_a_socket and self.was_delivered:
            # The order may be in a frame that we cannot read, so only the page can say that none went.
            if self.shows_an_error and is_about_it:
                return Outcome.REJECTED
            return Outcome.UNCLEAR if self.possible_orders and not is_turned_down else Outcome.IN_DOUBT
        if not (self.was_delivered or self.sent) or set(said) == {Said.NEVER_LEFT}:
            return Outcome.NOT_SENT
        if is_turned_down:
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
        """The press changed nothing on a form that had already marked a field as invalid."""
        page = self.page
        is_unchanged = not self.sent and page.origin == self.origin and page.controls <= self.controls
        return is_unchanged and any(error.startswith("field:") for error in page.errors & self.errors_before)

    @property
    def _was_turned_down(self) -> bool:
        """By the order's own endpoint, or else by every request but a card's token: any may be the order."""
        orders = [each for each in self.sent if each.is_order]
        # A call that never left says nothing of the one before it.
        last = [each for each in orders if each.said is not Said.NEVER_LEFT][-1:] or orders
        telling = last or [
            each for each in self.sent if not each.is_card or each.charges or each.said in _CAME_TO_NOTHING
        ]
        return bool(telling) and all(each.said in _CAME_TO_NOTHING for each in telling)
