"""A held request that no purchase has yet: read its page, ask the owner, and wait for her."""

from dataclasses import dataclass, replace
from itertools import tee

from upay3food_domain.checkout.browser import PageViews, Pause
from upay3food_domain.checkout.events import RequestFailed, RequestPaused
from upay3food_domain.checkout.total_check import Approval, TotalCheck, check_total
from upay3food_domain.errors import InvalidInput
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.paying.core.inputs import Examined
from upay3food_domain.purchases.approver import RelayUnreachable
from upay3food_domain.purchases.buying.questions import Questions, question_of
from upay3food_domain.purchases.purchase import SPENT, Purchase, PurchaseState
from upay3food_domain.reading.quote import Proof
from upay3food_domain.sent import CardSent

_ANY_TOTAL = Approval(min_proof=Proof.STATED)
WAITING, DENIED = "the owner has been asked, and has not answered", "the owner denied it"
_CAUSES = {PurchaseState.ASKED: WAITING, PurchaseState.DENIED: DENIED}


@dataclass(slots=True)
class Admission:
    """One request's way to its purchase. `views` and `check` are of the last reading of its page."""

    pause: Pause
    found: Examined
    purchase: Purchase | None = None
    views: PageViews | None = None
    check: TotalCheck | None = None

    def read(self) -> TotalCheck:
        views = self.pause.views()
        ours, theirs = tee(views.earlier)
        self.check = check_total(
            _ANY_TOTAL, replace(views, earlier=ours), or_earlier=self.found.is_checked_again
        )
        self.views = replace(views, earlier=theirs)
        return self.check

    def leaves_a_cart(self) -> bool:
        """A bag's link to its checkout places nothing."""
        order = self.found.order
        is_a_link = order is not None and order.is_navigation and not (order.writes or order.is_certain)
        return is_a_link and self.check is not None and self.check.is_of_a_cart

    def seek(self, questions: Questions, seconds: float) -> RequestFailed | None:
        """None once the request has a `purchase` that was approved."""
        assert self.check
        if self.check.objection or not self.check.reading:
            return self.failure(self.check.objection or FailureReason.QUOTE_INVALID)
        try:
            self.purchase = questions.ask(
                self.found.page_origin or "", self.check.reading, self.pause.picture
            )
            if self.purchase.state is not PurchaseState.ASKED:
                return self._unless_approved(self.purchase)
            questions.announce(self.purchase)
            platform = self.found.order and self.found.order.platform
            if not (platform and platform.goes_stale):
                self.purchase = questions.wait(self.purchase, seconds)
        except RelayUnreachable as error:
            return self.failure(FailureReason.RELAY_UNREACHABLE, str(error))
        except InvalidInput as error:
            return self.failure(FailureReason.NOT_APPROVED, str(error))
        return self._unless_approved(self.purchase) or self._unless_unchanged(self.purchase)

    def paused(self) -> RequestPaused:
        found, is_order = self.found, self.found.order is not None
        return RequestPaused(
            injection_ref="", destination=found.destination, page_origin=found.page_origin, is_order=is_order
        )

    def failure(self, reason: FailureReason, cause: str | None = None) -> RequestFailed:
        purchase = self.purchase
        return RequestFailed(
            injection_ref=purchase.id if purchase else "",
            destination=self.found.destination,
            page_origin=self.found.page_origin,
            reason=reason,
            cause=cause,
            check=self.check,
            card_sent=purchase.card if purchase else CardSent.NO,
            order_sent=(purchase.order if purchase else CardSent.NO) if self.found.order else None,
        )

    def _unless_approved(self, purchase: Purchase) -> RequestFailed | None:
        cause = _CAUSES.get(purchase.state, f"the purchase is {purchase.state}")
        return None if purchase.state in SPENT else self.failure(FailureReason.NOT_APPROVED, cause)

    def _unless_unchanged(self, purchase: Purchase) -> RequestFailed | None:
        """The page has lived on while the owner thought."""
        check, asked = self.read(), purchase.question
        self.check = replace(check, approval=replace(_ANY_TOTAL, max_total=asked.total))
        if check.objection or not check.reading:
            return self.failure(check.objection or FailureReason.QUOTE_INVALID)
        if not asked.covers(question_of(asked.merchant, check.reading)):
            return self.failure(FailureReason.TOTAL_CHANGED, "the cart changed while the owner was asked")
        return None
