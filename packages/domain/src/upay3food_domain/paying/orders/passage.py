"""The requests that have gone for one order: what else may go with them, and what their answers come to.

One press can send several requests, of which any may be the order. They go as one, and none goes twice.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from upay3food_domain.checkout.shop_response import Said, ShopResponse
from upay3food_domain.paying.orders.recognising import OrderRequest
from upay3food_domain.paying.orders.sighting import Sighting, plain_caption


@dataclass(frozen=True, slots=True)
class Passed:
    request: str
    order: OrderRequest
    key_hash: str = field(repr=False)
    hearing: ShopResponse | None = None

    @property
    def said(self) -> Said | None:
        return self.hearing.said if self.hearing else None


@dataclass(frozen=True, slots=True)
class Passage:
    """`from_a_cart` is true when the button was on a bag, where it may only lead to the checkout."""

    shop: str | None
    from_a_cart: bool = False
    passed: tuple[Passed, ...] = ()
    sighting: Sighting = field(default_factory=Sighting)

    def hearing(self, request: str, hearing: ShopResponse) -> Self:
        heard = (replace(each, hearing=hearing) if each.request == request else each for each in self.passed)
        return replace(self, passed=tuple(heard))

    @property
    def is_pending(self) -> bool:
        return any(each.hearing is None for each in self.passed)

    def admits(self, order: OrderRequest, key_hash: str, *, is_watched: bool) -> bool:
        """Whether the request belongs to this order, and cannot be a second one."""
        first, said = self.passed[0].order.press, self.said
        same_press = first is not None and order.press is not None and first.id == order.press.id
        if order.is_poll:
            return True
        if order.is_certain:
            # A page between two steps may send the order by itself.
            follows = same_press or (is_watched and order.press is None)
            return follows and said is not Said.ACCEPTED and not self._certain
        if not same_press or order.press is None:
            return False
        if self.is_a_new_step(order) and (said is not Said.UNCLEAR or self._certain):
            return False
        twins = [each for each in self._that_left if each.order.endpoint == order.endpoint]
        if not twins:
            return True
        # The second click's request can overtake the first's.
        repeats = any(each.press and each.press.repeats for each in (order, *(twin.order for twin in twins)))
        if repeats or any(each.said in (None, Said.NOTHING) for each in twins):
            return False
        is_new = all(each.key_hash != key_hash for each in twins)
        return not order.writes or (is_new and said is not Said.ACCEPTED)

    def is_trailed_by(self, order: OrderRequest) -> bool:
        """Whether a script asks for something else after these, with no new use of the button."""
        is_new = all(each.order.endpoint != order.endpoint for each in self.passed)
        same_press = order.press is not None and order.press == self.passed[-1].order.press
        return same_press and is_new and not order.is_navigation

    def is_a_new_step(self, order: OrderRequest) -> bool:
        """Whether another order button has been used since, as on a review step."""
        steps = [each.order.press.step for each in self.passed if each.order.press]
        return order.press is not None and order.press.step > max(steps, default=0)

    @property
    def said(self) -> Said | None:
        """What it all comes to so far. None while an answer that could change that is awaited."""
        if any(each.said is Said.ACCEPTED for each in self.passed):
            return Said.ACCEPTED
        if self.is_pending:
            return Said.ACCEPTED if self.sighting.confirms else None
        if not self._that_left:
            return Said.NEVER_LEFT
        if self._led_on():
            return Said.LED_ON
        if self._was_rejected():
            return Said.REJECTED
        if self.sighting.confirms:
            return Said.ACCEPTED
        telling = self._certain or self._that_left
        return Said.NOTHING if any(each.said is Said.NOTHING for each in telling) else Said.UNCLEAR

    @property
    def last_word(self) -> ShopResponse:
        """The answer that decided, or else the last."""
        heard = [each.hearing for each in reversed(self.passed) if each.hearing]
        return next(
            (each for each in heard if each.said is self.said),
            heard[0] if heard else ShopResponse(Said.NOTHING),
        )

    @property
    def _that_left(self) -> list[Passed]:
        return [each for each in self.passed if each.said is not Said.NEVER_LEFT]

    @property
    def _certain(self) -> list[Passed]:
        return [each for each in self._that_left if each.order.is_certain]

    def _was_rejected(self) -> bool:
        """Only plainly, as it frees the approval. With no row, whatever was taken may be the order."""
        left = self._that_left
        if self._certain:
            return any(each.said is Said.REJECTED and each.order.platform for each in left)
        # A form that comes back with its total and its button.
        came_back = left[0].order.writes and left[0].hearing == ShopResponse(Said.UNCLEAR, 200)
        return all(each.said is Said.REJECTED for each in left) or (
            came_back and self._is_back_at_a_checkout()
        )

    def _is_back_at_a_checkout(self) -> bool:
        """Whether the press's one request was a navigation, to a page with a total and an order button."""
        (only, *others), seen = self._that_left, self.sighting
        shows_a_checkout = bool(seen.order_buttons) and not (seen.confirms or seen.number)
        return shows_a_checkout and not others and only.order.is_navigation and only.said is Said.UNCLEAR

    def _led_on(self) -> bool:
        if self._certain:
            return False
        press = self._that_left[0].order.press
        is_a_later_step = (
            press is not None and plain_caption(press.caption) not in self.sighting.order_buttons
        )
        return self._is_back_at_a_checkout() and (self.from_a_cart or is_a_later_step)
