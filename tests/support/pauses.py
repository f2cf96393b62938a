"""Paused requests with no browser behind them, and a payment to settle them."""

import json
import threading
import uuid
from datetime import UTC, datetime

from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.payment import Payment

from support.waiting import wait_until
from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.checkout.events import RequestPaused
from upay3food_domain.testing.ledger import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest

PLACEHOLDER = "4000056655665556"
SHOP = "https://shop.example"
VAULT = "https://vault.example"
TOKEN = Relayed(200, {"content-type": "application/json"}, '{"id": "tok_1"}')


def card_request(name="João", *, number=PLACEHOLDER, url=f"{VAULT}/sessions?s=1", headers=None):
    body = json.dumps({"number": number, "name": name}, ensure_ascii=False).encode()
    return BrowserRequest("POST", url, headers or {"Content-Type": "application/json"}, body)


class ScriptedPause:
    """`settlements` lists every call that settles it, so that a second one shows."""

    def __init__(self, request=None, *, origin=SHOP, views=None, takes_answer=True, shop_says=None):
        self.request = request or card_request()
        self.settlements = []
        self.response = None
        self.reads = self.looks = 0
        self._shop_says = shop_says
        self._origin, self._views, self._takes_answer = origin, views or PageViews(None), takes_answer

    def page_origin(self):
        return self._origin

    def views(self):
        self.reads += 1
        return self._views

    def proceed(self):
        self.settlements.append("proceeded")

    def fail(self):
        self.settlements.append("failed")

    def release(self):
        self.settlements.append("released")
        return True

    def answer(self, _timeout):
        return self._shop_says

    def page_after(self):
        self.looks += 1

    def fulfil(self, response):
        self.response = response
        self.settlements.append("fulfilled" if self._takes_answer else "failed")
        return self._takes_answer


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
        "ledger": InMemoryLedger(),
        "key_secret": b"secret",
        "clock": lambda: datetime.now(UTC),
        "new_id": lambda: uuid.uuid4().hex,
    }
    return Payment(HeldPlaceholder(number, ref), relay=relay, **usual | options)


def settling(guard, pause):
    """Start settling on a thread, as an interceptor does."""
    thread = threading.Thread(target=guard.settle, args=(pause,), daemon=True)
    thread.start()
    return thread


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
