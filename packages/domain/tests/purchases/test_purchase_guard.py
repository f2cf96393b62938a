"""The guard's way from a held request to its purchase, with no browser and no network."""

import itertools
import uuid
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from upay3food_domain.paying.core import watching
from upay3food_domain.purchases.buying import recent_purchases
from upay3food_domain.purchases.buying.purchase_guard import PurchaseGuard
from upay3food_domain.purchases.buying.purchase_payment import CoreParts

from support.pages import checkout, page_of
from support.pauses import SHOP, ScriptedPause, ScriptedRelay, card_request, settling
from support.purchases import PurchaseRig
from support.waiting import wait_until
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS
from upay3food_domain.purchases.approver import RelayInfo, RelayUnreachable
from upay3food_domain.testing import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest, Press, ShopAnswer

PRESSES = map(str, itertools.count())


class Line:
    """The relay's own rules behind the `Approver` port. The calls named in `down` do not get through."""

    def __init__(self, rig):
        self.rig, self.down, self.while_waiting = rig, set(), lambda purchase_id: None

    def welcome(self):
        hosts = ("relay.example", "127.0.0.1:8402")
        return RelayInfo(
            page_url="https://relay.example", page_hosts=hosts, placeholder=self.rig.vault.placeholder
        )

    def find(self, purchase_id, *, unless=None, wait=0):
        if wait:
            self.while_waiting(purchase_id)
        return self.rig.agent.find(purchase_id)

    def __getattr__(self, name):
        if name in self.down:
            raise RelayUnreachable("no answer")
        return getattr(self.rig.agent, name)


def cart(items="2 × Notebook", price="US$35.00"):
    rows = [("Subtotal", price), ("Shipping", "Free"), ("Total", price)]
    return PageViews(page_of(checkout(*rows, items=items, price=price), f"{SHOP}/checkout"))


class Order(ScriptedPause):
    def __init__(self, views=None, request=None, path="/order"):
        pressed = BrowserRequest("POST", SHOP + path, {}, b"{}", press=Press(next(PRESSES), "Place order"))
        super().__init__(request or pressed, views=views or cart())
        self.explain = self.picture = self.page_after = lambda *_: None

    def release(self):
        self.settlements.append("released")
        return True

    def answer(self, timeout):
        return ShopAnswer(201, body=b'{"order_number": "7001"}')


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 0.001)
    monkeypatch.setattr(recent_purchases, "_TELL_SECONDS", 0.01)
    line = Line(PurchaseRig())
    line.while_waiting = line.rig.owner.approve
    return line


@pytest.fixture
def start(line):
    guards = []

    def start(ledger=None, timeout=60, relay=None):
        parts = CoreParts(
            relay=relay,
            ledger=ledger or InMemoryLedger(),
            key_secret=b"secret",
            clock=lambda: datetime.now(UTC),
            new_id=lambda: uuid.uuid4().hex,
            platforms=tuple(BUILTIN_PLATFORMS.values()),
            explain=str,
            timeout=timeout,
        )
        guards.append(PurchaseGuard(line, parts))
        return guards[-1]

    yield start
    for guard in guards:
        guard.finish(grace=0)


def fate(guard, pause):
    """How the request was settled, and the reason or the name of its outcome."""

    def outcomes():
        return [line for event in guard.events.so_far() if "card_sent" in (line := event.to_dict())]

    before = len(outcomes())
    assert guard.holds(pause.request)
    guard.settle(pause)
    outcome = wait_until(lambda: outcomes()[before:], "an outcome")[0]
    return *pause.settlements, outcome.get("reason", outcome["event"])


def test_each_cart_is_its_own_purchase_and_has_one_order(start, line):
    guard = start()
    carts = [cart(), cart(), cart("1 × Pencil")]
    went, refused = ("released", "ordered"), ("failed", "already_ordered")
    assert [fate(guard, Order(each)) for each in carts] == [went, refused, went]
    assert [(each.state, each.receipt.status) for each in line.rig.owner.newest(9)] == [("ordered", 201)] * 2


def test_another_machine_with_its_own_ledger_cannot_use_the_approval_again(start):
    assert [fate(start(), Order())[1] for _ in range(2)] == ["ordered", "already_ordered"]


def test_an_order_inside_a_card_request_is_claimed_before_it_leaves(start, line):
    confirm = "https://api.stripe.com/v1/payment_pages/cs_1/confirm"
    card = card_request(number=line.rig.vault.placeholder.number, url=confirm)
    relay = ScriptedRelay(held=True)
    first = settling(start(relay=relay), Order(request=card))
    relay.wait_for_a_call()
    assert fate(start(), Order()) == ("failed", "already_ordered")
    relay.release()
    first.join()
    assert fate(start(relay=relay), Order(request=card)) == ("failed", "already_ordered")
    assert (len(relay.calls), line.rig.owner.newest(1)[0].order) == (1, "yes")


def test_an_unanswered_question_fails_in_time_and_the_next_press_goes(start, line):
    guard, line.while_waiting = start(timeout=0.05), lambda _: None
    assert fate(guard, Order()) == ("failed", "not_approved")
    [asked] = line.rig.owner.newest(9)
    line.rig.owner.approve(asked.id)
    assert fate(start(), Order()) == ("released", "ordered")


def test_an_order_that_would_go_stale_does_not_wait(start, line):
    assert fate(start(), Order(path="/v3/carts/1/checkout")) == ("failed", "not_approved")
    assert line.rig.owner.newest(1)[0].state == "asked"


@pytest.mark.parametrize("later", [cart(price="US$35.01"), cart("2 × Gift card")], ids=["dearer", "other"])
def test_a_cart_that_changes_while_the_owner_thinks_does_not_go(start, line, later):
    pause = Order()
    line.while_waiting = lambda asked: (line.rig.owner.approve(asked), setattr(pause, "_views", later))
    assert fate(start(), pause) == ("failed", "total_changed")


@pytest.mark.parametrize(("items", "settled"), [("2 × Notebook", "released"), ("2 × Gift card", "failed")])
def test_a_presss_later_request_does_not_go_for_other_items(start, items, settled):
    guard, check = start(), Order(path="/check")
    check.answer = lambda _: ShopAnswer(200)
    guard.settle(check)
    guard.settle(later := Order(cart(items), replace(check.request, url=f"{SHOP}/order")))
    assert (check.settlements, later.settlements) == (["released"], [settled])
    if settled == "failed":
        wait_until(lambda: [e for e in guard.events.so_far() if "other items" in repr(e)], "the reason")


def test_a_page_with_no_total_asks_nothing(start, line):
    assert fate(start(), Order(PageViews(page_of("<p>Hello</p>", SHOP)))) == ("failed", "quote_invalid")
    assert line.rig.owner.newest(1) == []


@pytest.mark.parametrize("call", ["ask", "claim"])
def test_without_the_relay_no_order_goes_and_none_is_used_up(start, line, call):
    guard, line.down = start(), {call}
    assert fate(guard, Order()) == ("failed", "relay_unreachable")
    line.down = set()
    assert fate(guard, Order()) == ("released", "ordered")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_receipt_reaches_the_relay_once_it_is_back(start, line, restarts):
    guard, line.down = start(ledger := InMemoryLedger()), {"report"}
    assert fate(guard, Order()) == ("released", "ordered")
    assert line.rig.owner.newest(1)[0].state == "unknown"
    if restarts:
        guard.finish()
        start(ledger)
    line.down = set()
    assert wait_until(lambda: line.rig.owner.newest(1)[0].receipt, "the receipt").order_number == "7001"


def test_a_reload_after_a_restart_sends_no_second_form(start):
    form = replace(Order().request, is_navigation=True)
    reload = replace(form, press=None)
    guard = start(ledger := InMemoryLedger())
    assert not guard.holds(reload)
    assert fate(guard, Order(request=form)) == ("released", "ordered")
    assert fate(start(ledger), Order(request=reload)) == ("failed", "already_ordered")


def test_closing_fails_a_waiting_order_even_if_the_approval_then_comes(start, line):
    guard, pause = start(), Order()
    line.while_waiting = lambda asked: (guard.close(), line.rig.owner.approve(asked))
    settling(guard, pause).join()
    assert (set(pause.settlements), line.rig.owner.newest(1)[0].order) == ({"failed"}, "no")


def test_the_placeholder_is_never_delivered_but_an_upload_elsewhere_is(start, line):
    guard, number = start(), line.rig.vault.placeholder.number
    header = BrowserRequest("GET", SHOP, {"x-card": number})
    assert fate(guard, Order(request=header)) == ("failed", "placeholder_in_header")
    line.while_waiting = line.rig.owner.deny
    upload = BrowserRequest("POST", SHOP, {}, b"", body_complete=False)
    guard.settle(elsewhere := Order(request=upload))
    assert elsewhere.settlements == ["proceeded"]
    assert fate(guard, Order(request=card_request(number=number))) == ("failed", "not_approved")
    assert fate(guard, Order(request=upload)) == ("failed", "unreadable_body")


@pytest.mark.parametrize(
    ("url", "is_held"),
    [
        ("https://RELAY.example:443/#pur_1", True),
        ("http://a.localhost:8402/v1/rules", True),
        ("http://[::1]:8402/", True),
        ("http://127.0.0.1:8403/", False),
        ("https://shop.example:8402/?relay.example", False),
    ],
)
def test_the_browser_is_kept_from_the_relay_by_any_of_its_names(start, url, is_held):
    assert start().holds(BrowserRequest("GET", url)) is is_held
