"""A shop's page. The shop takes any order that reaches it, unless it says no.

The page's own errors are true, and its retries stop once it gets a new press. All else may mislead.
"""

from dataclasses import dataclass, replace
from functools import cache, partial

from support.card_requests import MERCHANT
from support.pages import checkout, page_of
from upay3food_domain.checkout.browser import PageViews, Press, Survey
from upay3food_domain.checkout.checkout_page import Fallback, checkout_page
from upay3food_domain.checkout.examiner import Facts
from upay3food_domain.checkout.machine import inputs
from upay3food_domain.checkout.order_requests import OrderRequest
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.money import Money
from upay3food_domain.purchases.terms import Terms
from upay3food_domain.web.requests import BrowserRequest
from upay3food_files.platforms import BUILTIN_PLATFORMS

LIMIT = Money(5000, "USD")
_MUG_CENTS = 500
_PLATFORM = OrderRequest(platform=BUILTIN_PLATFORMS["magento"])
_CARDS = ("token", "charge", "header")
_WHAT_ORDERS = (
    ("order",),
    ("order",),
    ("check", "order"),
    ("token", "order"),
    ("token", "press again", "order"),
    ("order", "token"),
    ("charge",),
    ("check", "charge"),
)
# What the shop answers, and whether it has taken the order.
_ANSWERS = (
    *[(ResponseKind.ACCEPTED, True)] * 2,
    *[(ResponseKind.UNCLEAR, True)] * 2,
    *[(ResponseKind.REJECTED, False)] * 3,
    (ResponseKind.NEVER_LEFT, False),
    (ResponseKind.IN_DOUBT, True),
    (ResponseKind.IN_DOUBT, False),
    (None, True),
)
_STATUS = {
    ResponseKind.ACCEPTED: 201,
    ResponseKind.UNCLEAR: 200,
    ResponseKind.REJECTED: 422,
    ResponseKind.IN_DOUBT: 502,
}


@dataclass(frozen=True)
class Checkout:
    """`steps` are its controls in turn, each with what it sends. A dialog leaves its opener on screen."""

    steps: tuple[tuple[str, tuple[str, ...]], ...]
    is_known: bool
    is_a_form: bool
    has_nonces: bool

    @classmethod
    def picked(cls, world):
        first = world.pick([(), (), (("open the dialog", ()),), (("continue", ("review",)),)])
        steps = (*first, ("place order", world.pick(_WHAT_ORDERS)))
        return cls(steps, world.chance(0.4), world.chance(0.25), world.chance(0.5))


@dataclass(eq=False)
class Item:
    """A press or a request, made while the cart cost `cents`. The page goes on to `then` if it succeeds."""

    tab: "Tab"
    kind: str
    facts: Facts
    cents: int
    then: tuple[str, ...] = ()
    press_count: int | None = None
    """How many presses the page had had. None if it is not the page's own."""
    is_a_retry: bool = False
    is_examined: bool = False
    arrived_at: float = 0
    page: object = None
    purchase: str | None = None
    booked_under: str | None = None
    settled: int = 0
    went: bool = False

    @property
    def is_always_held(self):
        return self.kind in ("press", "stranger", *_CARDS) or self.facts.order is not None

    def as_a_request(self):
        shared = ("visit", "cause", "is_navigation", "follows_a_free_press")
        return BrowserRequest("POST", MERCHANT, **{name: getattr(self.facts, name) for name in shared})

    def read_its_page(self, in_full):
        tab = self.tab
        survey = Survey(controls=tab.controls, errors=tab.errors, terms=tab.terms) if in_full else Survey()
        page = _page(tab.goods, tab.cents, tab.confirms)
        self.page = replace(page, survey=survey, question=replace(page.question, terms=survey.terms))
        return self.page


@cache
def _page(goods, cents, confirms):
    price = f"US${cents / 100:.2f}"
    markup = checkout(("Subtotal", price), ("Shipping", "Free"), ("Total", price), items=goods, price=price)
    if confirms:
        markup = "<h1>Thank you for your order</h1><p>Your order is confirmed. Order number 7001</p>"
    page = checkout_page(MERCHANT, PageViews(page_of(markup, MERCHANT)), Fallback.SAME_AMOUNTS)
    assert page.confirms if confirms else page.question.total
    return page


class Tab:
    def __init__(self, process):
        self.process, self.world, self.checkout = process, process.world, process.world.checkout
        self.visit, self.goods, self.cents = next(self.world.ids), "2 × Notebook", 3500
        self.at, self.confirms, self.errors, self.terms = 0, False, frozenset(), Terms()
        self.follows_a_free_press, self._press_count, self._last_form = False, 0, None
        self._unheard, self._timers, self._has_ordered = set(), 0, False

    @property
    def controls(self):
        shown = [name for name, sends in self.checkout.steps[: self.at] if not sends]
        return frozenset(["add a mug"] if self.confirms else [*shown, self.checkout.steps[self.at][0]])

    @property
    def is_busy(self):
        return bool(self._unheard or self._timers)

    def picture(self):
        return None

    def page_after(self):
        if self.world.fault():
            return None
        number, total = ("7001", Money(self.cents, "USD")) if self.confirms else (None, None)
        shown = {"confirms": self.confirms, "errors": self.errors, "controls": self.controls}
        return PageAfterOrder(origin=MERCHANT, number=number, total=total, **shown)

    def forget_its_requests(self):
        self._press_count += 1

    def take(self, press):
        """Whether the page got the press."""
        if (key := press.facts.press.key) not in self.controls:
            return False
        self.follows_a_free_press, self._has_ordered, self._last_form = False, False, None
        if press.facts.press.by_the_page:
            self._go_on(press.then)
        elif key == "add a mug":
            self._go_on(("order",))
        elif self.world.chance(0.1):
            self._show_an_error()
        elif sends := dict(self.checkout.steps)[key]:
            if self.world.chance(0.1) and not self._unheard:
                self.cents += 2000
            self._go_on(sends)
        else:
            self.at = 1
        return True

    def send(self, item, tell_the_guard):
        """The request reaches the network."""
        said, is_taken = self.world.pick(_ANSWERS)
        if item.kind != "order" and (said is ResponseKind.ACCEPTED or self.world.chance(0.7)):
            said = ResponseKind.UNCLEAR
        if item.kind == "order":
            self.process.promises.order_left(self.process, item, said, is_taken=is_taken)
            self._has_ordered |= is_taken
            self._last_form = item if item.facts.is_navigation else None
        if said is None:
            self._retry(item, self.world.pick([10, 30]))
            if self.world.chance(0.4):
                self._after(self.world.pick([2, 15]), self._confirm)
            said = self.world.pick(
                [ResponseKind.IN_DOUBT, ResponseKind.UNCLEAR, ResponseKind.ACCEPTED][
                    : 2 + (item.kind == "order")
                ]
            )
            item.press_count, delay = None, self.world.pick([20, 200])
        else:
            delay = self.world.latency()
        self.process.later(delay, partial(self.hear, item, said))
        response = ShopResponse(said, _STATUS.get(said), "7001" if said is ResponseKind.ACCEPTED else None)
        self.process.later(delay + self.world.random.random() / 20, partial(tell_the_guard, response))

    def hear(self, item, said):
        self._unheard.discard(item)
        if item.press_count != self._press_count or item.kind == "press":
            return
        if said not in (ResponseKind.ACCEPTED, ResponseKind.UNCLEAR):
            if (
                said is not ResponseKind.IN_DOUBT
                and not (self._has_ordered or self._unheard)
                and self.world.chance(0.6)
            ):
                self._show_an_error()
            # Nothing can be known of a request that the guard failed before it could look at it.
            if item.is_examined or not item.settled:
                self._retry(item, self.world.pick([0.1, 0.5, 5, 300, 1000]))
        elif item.kind == "review":
            self.at = 1
        elif item.then:
            self._go_on(item.then)
        elif self.world.chance(0.5):
            self._after(self.world.pick([0, 0, 0.5, 15]), self._confirm)

    def _after(self, seconds, act):
        def run(count=self._press_count):
            self._timers -= 1
            if count == self._press_count:
                act()

        self._timers += 1
        self.process.later(seconds, run)

    def _retry(self, item, seconds):
        def again():
            # After a free press, nothing tells a retry with a new body from a request of that press.
            is_identical = item.facts.is_card or (self.follows_a_free_press and not item.facts.order)
            key = item.facts.key_hash if is_identical else None
            self.process.meet(self.request(item.kind, item.then, key, is_a_retry=True))

        is_a_form = item.facts.is_navigation
        if item.press_count == self._press_count and not is_a_form and self.world.chance(0.6):
            self._after(seconds, again)

    def _go_on(self, sends):
        kind, *then = sends
        if kind == "press again":
            self._press("place order", then=tuple(then), by_the_page=True)
            return
        for _ in range(self.world.pick([1, 1, 1, 3]) if kind == "token" else 1):
            self.process.meet(
                self.request(kind, tuple(then), self.world.pick("AAAB") if kind in _CARDS else None)
            )
            then = []

    def request(self, kind, then=(), key=None, *, is_a_retry=False, **facts):
        usual = {
            "key_hash": key or kind + (next(self.world.ids) if self.checkout.has_nonces else ""),
            "endpoint": kind,
            "is_navigation": self.checkout.is_a_form and kind in ("order", "review"),
            "order": _PLATFORM if kind in ("order", "charge") and self.checkout.is_known else None,
            "is_card": kind in _CARDS,
            "charges": kind == "charge",
            "objection": FailureReason.PLACEHOLDER_IN_HEADER if kind == "header" else None,
            "follows_a_free_press": self.follows_a_free_press,
        }
        count = None if facts else self._press_count
        cents = _MUG_CENTS if self.confirms else self.cents
        item = Item(self, kind, self.facts(**usual | facts), cents, then, count, is_a_retry)
        self._unheard.add(item)
        return item

    def facts(self, **facts):
        return Facts(visit=self.visit, page_origin=MERCHANT, destination=MERCHANT, **facts)

    def _show_an_error(self):
        self.errors = frozenset({f"error {next(self.world.ids)}"})

    def _confirm(self):
        if not (self._has_ordered or self.process.promises.was_charged_in(self)):
            return
        self.confirms = True
        self.tell_of_a_confirmation()

    def tell_of_a_confirmation(self):
        page = PageAfterOrder(origin=MERCHANT, confirms=True, number=next(self.world.ids))
        shown = {"visit": self.visit, "page": page, "follows_a_free_press": self.follows_a_free_press}
        question = _page(self.goods, self.cents, True).question
        self.process.feed(inputs.ConfirmationShown(next(self.world.ids), question=question, **shown))

    def _press(self, key=None, then=(), by_the_page=False):
        key = key or self.world.pick(sorted(self.controls) + sorted(self.controls)[-1:])
        does = {"orders": key == "place order", "commits": key == "add a mug", "by_the_page": by_the_page}
        self.process.meet(
            Item(self, "press", self.facts(press=Press(visit=self.visit, key=key, **does)), self.cents, then)
        )
        return key
