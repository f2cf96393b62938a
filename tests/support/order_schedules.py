"""The same schedules with orders among the cards. The shop takes every order that reaches it."""

from dataclasses import dataclass, replace

from upay3food_domain.paying.core import effects, inputs
from upay3food_domain.paying.orders.recognising import OrderRequest
from upay3food_domain.paying.orders.sighting import Sighting

from support.schedules import ECHO, SHOP, TOKEN, Request, World
from upay3food_domain import FailureReason, Money
from upay3food_domain.checkout.events import Ordered, RequestPaused
from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS
from upay3food_domain.checkout.shop_response import Said, ShopResponse
from upay3food_domain.web.requests import Press

_STATUS = {Said.ACCEPTED: 201, Said.UNCLEAR: 200, Said.REJECTED: 400}


@dataclass
class OfAPress(Request):
    """`kind` is `order`, or `noise` for another request of the same press."""

    order: OrderRequest = None
    hearing: ShopResponse = None


@dataclass(frozen=True)
class Read:
    """As much of a `TotalCheck` as the core looks at."""

    objection: FailureReason | None
    offered: Money
    page_total: Money
    is_of_a_cart: bool = False


class OrderWorld(World):
    def __init__(self, seed, seen):
        self.placed, self.final_keys = [], ["", "A", "AB"][seed % 3]
        super().__init__(seed, seen)

    def start(self):
        process = super().start()
        process.state = replace(process.state, terms=replace(process.state.terms, gates_orders=True))
        process.to_come, process.order_may_have_gone, process.ended = [], False, False
        return process

    def new_request(self, process):
        if not process.to_come and self.chance(0.3):
            return super().new_request(process)
        process.to_come = process.to_come or self.press()
        return process.to_come.pop(self.random.randrange(len(process.to_come)))

    def press(self):
        """What one use of the button sends, in any order: twice the order if it was a double click."""
        clicks, platform = (
            self.random.choice([1, 1, 2]),
            self.random.choice([None, BUILTIN_PLATFORMS["magento"]]),
        )
        press, writes = Press(str(next(self.ids)), "Pagar", repeats=clicks - 1), self.chance(0.7)
        order = OrderRequest(platform=platform, press=press, endpoint="/order", writes=writes)
        sent = [("order", order)] * clicks
        sent += [("noise", OrderRequest(press=press, endpoint="/check"))] * (writes and self.chance(0.5))
        return [OfAPress(kind, str(next(self.ids)), self.chance(0.2), order=each) for kind, each in sent]

    def what_has_gone(self):
        return super().what_has_gone() | {"order": bool(self.placed)}

    def examined(self, subject, request):
        if not isinstance(request, OfAPress):
            return replace(super().examined(subject, request), as_an_order=self.order_in(request.key))
        return inputs.Examined(
            subject, destination=SHOP, page_origin=SHOP, key_hash=request.key, order=request.order
        )

    def order_in(self, key):
        """A card's request may be the order too. Its press is its own, so nothing else is a part of it."""
        platform, press = BUILTIN_PLATFORMS["stripe-checkout"], Press(key, "Pagar")
        return OrderRequest(platform=platform, press=press) if key in self.final_keys else None

    def relay(self, key):
        had_gone = key in self.cards
        outcome = super().relay(key)
        if self.order_in(key) and key in self.cards and not had_gone:
            self.seen["order in a card"] += 1
            self.place(None)
        # Its status would say that the order was rejected, and this shop takes them all.
        return TOKEN if outcome is ECHO else outcome

    def place(self, process):
        self.placed.append(process)
        assert len(self.placed) == 1, "an order was placed twice"

    def do(self, process, errand):
        if isinstance(errand, effects.Hear):
            return inputs.ShopSaid(errand.subject, errand.request, process.requests[errand.request].hearing)
        if isinstance(errand, effects.Look):
            confirms = process in self.placed and self.chance(0.2)
            looked = inputs.Looked(errand.subject, Sighting(confirms=confirms, number="1", total=Money(1)))
            return inputs.Broke(errand.subject, "KeyError") if self.chance(0.02) else looked
        if isinstance(errand, effects.Tell) and errand.word in (effects.Word.WATCH, effects.Word.PROCEED):
            given_up = self.chance(0.1)
            if not given_up and isinstance(request := process.requests[errand.requests[0]], OfAPress):
                self.shop(process, request)
            return inputs.Told(errand.subject, errand.requests, errand.requests if given_up else ())
        request = process.requests.get(errand.subject)
        if isinstance(errand, effects.ReadPage) and isinstance(request, OfAPress):
            total = Money(9298 if request.over_the_limit else 3298)
            objection = FailureReason.TOTAL_CHANGED if request.over_the_limit else None
            return inputs.PageRead(errand.subject, Read(objection, total, total))
        return super().do(process, errand)

    def shop(self, process, request):
        is_order = request.kind == "order"
        said = self.random.choice([each for each in Said if is_order or each is not Said.ACCEPTED])
        request.hearing = ShopResponse(said, _STATUS.get(said))
        if is_order and said not in (Said.REJECTED, Said.NEVER_LEFT):
            process.order_may_have_gone = True
            if said is Said.ACCEPTED or self.chance(0.7):
                self.place(process)

    def feed(self, process, event, had_gone=None):
        process.ended |= isinstance(event, inputs.Closing)
        super().feed(process, event, had_gone)

    def check_settlement(self, process, request, word):
        if not isinstance(request, OfAPress):
            super().check_settlement(process, request, word)
        elif request.kind == "order" and word is not effects.Word.FAIL:
            assert word is effects.Word.WATCH, "an order went unwatched"
            assert not request.over_the_limit, "an order went for a total that was not approved"
            assert self.cards or not process.ended, "an order went after the approval had ended"

    def check_report(self, process, event, had_gone):
        if isinstance(event, Ordered):
            self.seen[f"ordered, {event.receipt.verdict}"] += 1
            assert event.receipt.verdict != "accepted" or self.placed, "an order was made up"
        elif isinstance(event, RequestPaused) or not getattr(event, "order_sent", None):
            super().check_report(process, event, had_gone)
        else:
            self.seen[f"order {event.reason}"] += 1
            may_have_gone = process.order_may_have_gone or had_gone.get("order")
            assert event.order_sent != "no" or not may_have_gone, "an order in doubt was called not sent"
