"""Presses and requests with no browser behind them, and a guard to settle them."""

import json
import threading
import uuid
from datetime import UTC, datetime

from support.pages import checkout, page_of
from support.waiting import wait_until
from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.checkout.browser import PageViews, Press, Survey
from upay3food_domain.checkout.events import RequestPaused
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.money import Money
from upay3food_domain.testing.ledger import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest
from upay3food_files.profiles import BUILTIN_PROFILES
from upay3food_runtime.guard import Guard

PLACEHOLDER = "4000056655665556"
SHOP = "https://shop.example"
VAULT = "https://vault.example"
TOKEN = Relayed(200, {"content-type": "application/json"}, '{"id": "tok_1"}')


def card_request(name="João", *, number=PLACEHOLDER, url=f"{VAULT}/sessions?s=1", headers=None):
    body = json.dumps({"number": number, "name": name}, ensure_ascii=False).encode()
    return BrowserRequest("POST", url, headers or {"Content-Type": "application/json"}, body)


def summary(cents=3298, *, currency="BRL", off_by=0, items="1x Açaí 700ml", button="", url=SHOP):
    food = str(Money(cents - 99, currency))
    rows = [
        ("Subtotal", food),
        ("Taxa de serviço", Money(99, currency)),
        ("Total", Money(cents + off_by, currency)),
    ]
    return page_of(checkout(*rows, lang="pt", items=items, price=food, button=button), url)


class ScriptedTab:
    """A tab that shows `views`. `after` is what it shows once an order is under way, as `(page, survey)`.

    `settlements` lists every call that settles what is held in it, so that a second one shows.
    """

    def __init__(self, *, origin=SHOP, views=None, survey=None, after=None):
        self.origin, self.shows, self.surveyed = origin, views or PageViews(None), survey or Survey()
        self.after, self.settlements, self.console = after, [], []
        self.reads = self.looks = 0

    def page_origin(self):
        return self.origin

    def views(self):
        self.reads += 1
        return self.shows

    def at_checkout(self):
        return self.surveyed.at_checkout

    def survey(self):
        return self.surveyed

    def page_after(self):
        self.looks += 1
        return self.after

    def picture(self):
        return None

    def explain(self, line):
        self.console.append(line)


class ScriptedPause(ScriptedTab):
    """Once it is released, the shop gives the answer `shop_says`, or else whatever `hear` is given."""

    fails_closed = True

    def __init__(self, request=None, *, takes_answer=True, shop_says=None, **tab):
        super().__init__(**tab)
        self.request, self.response, self.hear = request or card_request(), None, None
        self._shop_says, self._takes_answer = shop_says, takes_answer

    def proceed(self):
        self.settlements.append("proceeded")

    def fail(self):
        """The guard fails each request as it forgets it, which a settled one ignores."""
        if not self.settlements:
            self.settlements.append("failed")

    def release(self, on_answer):
        self.hear = on_answer
        self.settlements.append("released")
        if self._shop_says:
            on_answer(self._shop_says)

    def fulfil(self, response):
        self.response = response
        self.settlements.append("fulfilled" if self._takes_answer else "failed")
        return self._takes_answer


class ScriptedPress(ScriptedTab):
    """The page runs `handler` when it gets the press."""

    def __init__(self, press=None, *, handler=lambda: None, **tab):
        super().__init__(**tab)
        self.press = press or Press(visit="tab", key="place order", caption="Place order", orders=True)
        self._handler = handler

    def deliver(self):
        self.settlements.append("delivered")
        self._handler()
        return True


class ScriptedRelay:
    """Gives the outcomes in turn, the last one for good. With `held`, each call waits for `release`."""

    def __init__(self, *outcomes, held=False):
        self.calls = []
        self._outcomes = outcomes or (TOKEN,)
        self._released = threading.Event()
        self.release = self._released.set
        if not held:
            self.release()

    def send(self, request):
        self.calls.append(request)
        outcome = self._outcomes[min(len(self.calls), len(self._outcomes)) - 1]
        assert self._released.wait(60)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def wait_for_a_call(self):
        wait_until(lambda: self.calls, "a relay call")


def payment_through(relay, *, number=PLACEHOLDER, ref="inj_1", **options):
    usual = {
        "transaction_id": "txn_1",
        "profile_id": "shopify-card-vault",
        "profiles": BUILTIN_PROFILES,
        "platforms": None,
        "ledger": InMemoryLedger(),
        "key_secret": b"secret",
        "clock": lambda: datetime.now(UTC),
        "new_id": lambda: uuid.uuid4().hex,
    }
    return Payment(HeldPlaceholder(number, ref), relay=relay, **usual | options)


def guard_through(relay, *, once=False, **options):
    return Guard(payment_through(relay, **options), once=once)


def settled(guard, pause):
    """How a request was settled, once it has been."""
    guard.settle(pause)
    return wait_until(lambda: pause.settlements, "the request to be settled")


def aboard(guard, stage=Stage.IN_CALL):
    """No event says that a request has joined a call in flight, so this looks inside."""
    return sum(subject.stage is stage for subject in guard.loop.state.subjects.values())


def outcomes(guard, count=0):
    """Every outcome so far, once there are at least `count`."""

    def so_far():
        return [event for event in guard.events.so_far() if not isinstance(event, RequestPaused)]

    wait_until(lambda: len(so_far()) >= count, f"{count} outcome(s)")
    return so_far()


def word_of(outcome):
    line = outcome.to_dict()
    return line.get("reason", line["event"])


def words(guard, count=0):
    """Each outcome in a word: its reason, or else its event."""
    return list(map(word_of, outcomes(guard, count)))


def outcome_of(guard, pause=None):
    """Settle one request, and return its outcome as `(event, reason or status, card_sent)`."""
    before = len(outcomes(guard))
    guard.settle(pause or ScriptedPause())
    return brief(outcomes(guard, before + 1)[before])


def brief(event):
    line = event if isinstance(event, dict) else event.to_dict()
    return line["event"], line.get("reason", line.get("status")), line["card_sent"]
