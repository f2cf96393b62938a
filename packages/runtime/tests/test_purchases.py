"""The running guard's way from a press to its purchase, with the relay's rules and no network."""

import itertools
import uuid
from datetime import UTC, datetime

import pytest

from support.pages import checkout, page_of
from support.pauses import (
    SHOP,
    ScriptedPause,
    ScriptedPress,
    ScriptedRelay,
    card_request,
    outcomes,
    settled,
    word_of,
)
from support.purchases import Line, PurchaseRig
from support.waiting import wait_until
from upay3food_domain.checkout.browser import PageViews, Press, Survey
from upay3food_domain.checkout.events import ApprovalNeeded
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.testing import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest, ShopAnswer
from upay3food_files.platforms import BUILTIN_PLATFORMS
from upay3food_runtime import outbox
from upay3food_runtime.guard import Guard

VISITS = map(str, itertools.count())
TAKEN = ShopAnswer(201, body=b'{"order_number": "7001"}')
WENT = ("delivered", "ordered")


def cart(items="2 × Notebook", price="US$35.00"):
    rows = [("Subtotal", price), ("Shipping", "Free"), ("Total", price)]
    return PageViews(page_of(checkout(*rows, items=items, price=price), f"{SHOP}/checkout"))


def press_in(guard, views=None, *, sends_from=None, **tab):
    """In a tab of its own, whose page then sends the order."""
    visit, views = next(VISITS), views or cart()
    order = BrowserRequest("POST", f"{SHOP}/order", {}, visit.encode(), visit=visit)
    pause = ScriptedPause(order, views=sends_from or views, shop_says=TAKEN)
    press = Press(visit=visit, key="place order", orders=True)
    return ScriptedPress(press, views=views, handler=lambda: guard.settle(pause), **tab)


def fate(guard, held=None):
    """How it was settled, and the reason or the name of its outcome."""

    def told():
        return [word_of(event) for event in outcomes(guard) if not isinstance(event, ApprovalNeeded)]

    held, before = held or press_in(guard), len(told())
    (guard.settle_press if isinstance(held, ScriptedPress) else guard.settle)(held)
    outcome = wait_until(lambda: told()[before:], "an outcome")[0]
    return *held.settlements, outcome


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(outbox, "RETRY_SECONDS", 0.01)
    return Line(PurchaseRig())


@pytest.fixture
def start(line):
    guards = []

    def start(ledger=None, **options):
        payment = Payment(
            None,
            approver=line,
            ledger=ledger or InMemoryLedger(),
            key_secret=b"secret",
            clock=lambda: datetime.now(UTC),
            new_id=lambda: uuid.uuid4().hex,
            platforms=tuple(BUILTIN_PLATFORMS.values()),
            **options,
        )
        guards.append(Guard(payment))
        return guards[-1]

    yield start
    for guard in guards:
        guard.finish(grace=0)


def test_each_cart_is_its_own_purchase_and_has_one_order(start, line):
    guard, carts = start(), [cart(), cart(), cart("1 × Pencil")]
    assert [fate(guard, press_in(guard, each)) for each in carts] == [WENT, ("already_ordered",), WENT]
    assert [(each.state, each.receipt.status) for each in line.rig.sees.newest(9)] == [("ordered", 201)] * 2


def test_another_machine_with_its_own_ledger_cannot_use_the_approval_again(start):
    assert [fate(start()) for _ in range(2)] == [WENT, ("already_ordered",)]


def test_an_order_inside_a_card_request_is_claimed_before_it_leaves(start, line):
    confirm = "https://api.stripe.com/v1/payment_pages/cs_1/confirm"
    card, relay = (
        card_request(number=line.rig.vault.placeholder.number, url=confirm),
        ScriptedRelay(held=True),
    )
    start(relay=relay).settle(ScriptedPause(card, views=cart()))
    relay.wait_for_a_call()
    assert fate(start()) == ("unknown",)
    relay.release()
    wait_until(lambda: line.newest.order == "yes", "the receipt")
    assert fate(start(relay=relay), ScriptedPause(card, views=cart())) == ("failed", "already_ordered")
    assert len(relay.calls) == 1


def test_an_unanswered_question_fails_in_time_and_the_next_press_goes(start, line):
    line.while_waiting = lambda _: None
    assert fate(start(timeout=0.05)) == ("not_approved",)
    line.rig.owner.approve(line.newest.id)
    assert fate(start()) == WENT


@pytest.mark.parametrize(
    ("path", "fails_closed", "told"),
    [
        ("/v3/carts/1/checkout", True, ("failed", "not_approved")),
        ("/rest/V1/carts/mine/payment-information", False, ("failed", "not_approved")),
        ("/rest/V1/carts/mine/payment-information", True, ("released", "ordered")),
    ],
)
def test_an_order_that_would_go_stale_or_outlive_a_killed_guard_does_not_wait(
    start, path, fails_closed, told
):
    pause = ScriptedPause(BrowserRequest("POST", SHOP + path, {}, b"{}"), views=cart(), shop_says=TAKEN)
    pause.fails_closed = fails_closed
    assert fate(start(), pause) == told


@pytest.mark.parametrize("later", [cart(price="US$35.01"), cart("2 × Gift card")], ids=["dearer", "other"])
def test_a_cart_that_changes_while_the_owner_thinks_does_not_go(start, line, later):
    press = press_in(guard := start())
    line.while_waiting = lambda asked: (line.rig.owner.approve(asked), setattr(press, "shows", later))
    assert fate(guard, press) == ("total_changed",)


@pytest.mark.parametrize(("items", "told"), [("2 × Notebook", "ordered"), ("2 × Gift card", "not_approved")])
def test_a_presss_request_for_other_items_is_a_new_question(start, line, items, told):
    guard, answers = start(), iter([line.rig.owner.approve, line.rig.owner.deny])
    line.while_waiting = lambda asked: next(answers)(asked)
    assert fate(guard, press_in(guard, sends_from=cart(items))) == ("delivered", told)
    assert line.newest.question.quote.items[0].title in items


def test_a_page_with_no_total_asks_the_owner_to_read_it(start, line):
    guard, line.while_waiting = start(), line.rig.owner.deny
    assert fate(guard, press_in(guard, PageViews(page_of("<p>Mug $9.00</p>", SHOP)))) == ("not_approved",)
    assert (line.newest.total, line.newest.question.amounts) == (None, ("$ 9.00",))


def test_a_page_whose_total_may_be_stale_asks_nothing(start, line):
    guard = start()
    assert (fate(guard, press_in(guard, survey=Survey(is_stale=True))), line.rig.sees.newest(1)) == (
        ("page_stale",),
        [],
    )


@pytest.mark.parametrize("call", ["ask", "claim"])
def test_without_the_relay_no_order_goes_and_none_is_used_up(start, line, call):
    guard, line.down = start(), {call}
    assert fate(guard) == ("relay_unreachable",)
    line.down = set()
    assert fate(guard) == WENT


@pytest.mark.parametrize("restarts", [False, True])
def test_a_receipt_reaches_the_relay_once_it_is_back(start, line, restarts):
    guard, line.down = start(ledger := InMemoryLedger()), {"report"}
    assert (fate(guard), line.newest.state) == (WENT, "unknown")
    if restarts:
        guard.finish()
        start(ledger)
    line.down = set()
    assert wait_until(lambda: line.newest.receipt, "the receipt").order_number == "7001"


def test_closing_fails_a_waiting_press_even_if_the_approval_then_comes(start, line):
    guard = start()
    line.while_waiting = lambda asked: (guard.close(), line.rig.owner.approve(asked))
    assert fate(guard) == ("detached",)
    wait_until(lambda: line.newest.state == "approved", "her answer")
    assert line.newest.order == "no"


def test_a_confirmation_after_a_free_press_is_reported_and_pauses_the_guard(start, line):
    guard, thanks = start(), page_of("<h1>Pedido confirmado</h1><p>Pedido nº 7001</p>", SHOP)
    guard.note_a_confirmation(ScriptedPause(after=(thanks, Survey())), "tab", follows_a_free_press=True)
    wait_until(lambda: line.rig.sees.newest(1), "the report")
    assert (line.newest.kind, line.newest.receipt.order_number) == ("unapproved_order", "7001")
    assert fate(guard) == ("paused",)


def test_the_placeholder_is_never_delivered_but_an_upload_elsewhere_is(start, line):
    guard, number, line.while_waiting = start(), line.rig.vault.placeholder.number, line.rig.owner.deny
    header, upload = (
        BrowserRequest("GET", SHOP, {"x-card": number}),
        BrowserRequest("POST", SHOP, {}, b"", body_complete=False),
    )
    assert fate(guard, ScriptedPause(header)) == ("failed", "placeholder_in_header")
    assert settled(guard, ScriptedPause(upload)) == ["proceeded"]
    assert fate(guard, ScriptedPause(card_request(number=number), views=cart())) == ("failed", "not_approved")
    assert fate(guard, ScriptedPause(upload)) == ("failed", "unreadable_body")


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
