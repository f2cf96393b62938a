"""Who may end a doubt about an order, and the pause that follows one which nobody approved."""

import pytest

from support.schedules.by_hand import ByHand
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.errors import StorageError


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(("owner", "goes"), [(True, False), (False, True)])
def test_a_word_on_the_agents_side_ends_a_doubt_only_where_there_is_no_owner(owner, restarts, goes):
    (shop := ByHand(owner=owner)).order(ResponseKind.IN_DOUBT)
    shop.resolve_on_the_agents_side()
    if restarts:
        shop.restart(shop.guard)
    assert shop.press().went is goes
    assert [purchase.state for purchase in shop.purchases] == ["unknown"] * owner


def test_a_word_on_the_agents_side_opens_no_later_step_and_no_retry():
    (shop := ByHand(owner=True)).press()
    first = shop.send("check")
    shop.wait(10)
    first.answer(ResponseKind.UNCLEAR)
    shop.wait()
    shop.resolve_on_the_agents_side()
    assert (shop.press("yes", in_a_dialog=True).went, shop.send("check").went) == (False, False)


def test_a_crash_after_the_press_is_a_doubt_that_the_agents_side_cannot_end():
    (shop := ByHand(owner=True)).press()
    shop.restart(shop.guard)
    shop.wait()
    shop.resolve_on_the_agents_side()
    shop.restart(shop.guard)
    assert (shop.press().went, shop.told, shop.purchases[0].state) == (False, ["unknown"], "unknown")


@pytest.mark.parametrize("owner", [True, False])
def test_a_confirmation_that_no_approval_covered_pauses_the_guard_until_it_is_resolved(owner):
    (shop := ByHand(owner=owner)).confirm(after_a_free_press=True)
    shop.tab.confirms = False
    shop.wait(600)
    assert (shop.press().went, shop.send("token").went) == (False, False)
    assert shop.told == ["unapproved_order", "paused", "paused"]
    if owner:
        shop.promises.was_resolved = shop.relay.owner.resolve(shop.purchases[0].id, paid=True)
    else:
        shop.resolve_on_the_agents_side()
    shop.wait(600)
    assert shop.press().went


@pytest.mark.parametrize("owner", [True, False])
def test_a_restart_does_not_end_the_pause(owner):
    (shop := ByHand(owner=owner)).confirm(after_a_free_press=True)
    shop.restart(shop.guard)
    assert not shop.press().went


def test_a_ledger_that_cannot_note_the_order_does_not_end_the_pause(monkeypatch):
    def refuse(*_):
        raise StorageError("the disk is full")

    monkeypatch.setattr((shop := ByHand()).ledger, "change", refuse)
    shop.confirm(after_a_free_press=True)
    monkeypatch.undo()
    shop.wait()
    assert shop.guard.state.is_paused
    assert [attempt.standing for attempt in shop.ledger.entries()[0].attempts] == ["unanswered"]


@pytest.mark.parametrize("has_ended", [True, False])
def test_a_guard_that_has_ended_stops_asking_whether_it_may_resume(has_ended):
    (shop := ByHand(owner=True)).confirm(after_a_free_press=True)
    if has_ended:
        shop.guard.close()
    shop.wait()
    [paused] = shop.guard.state.subjects.values()
    assert (not paused.wake_at and not shop.guard.running) is has_ended


@pytest.mark.parametrize("said", [ResponseKind.UNCLEAR, ResponseKind.IN_DOUBT, ResponseKind.REJECTED])
def test_a_late_confirmation_is_news_of_the_approved_press(said):
    (shop := ByHand(owner=True)).order(said)
    shop.confirm()
    [purchase] = shop.purchases
    assert (shop.told[-1], purchase.state, purchase.receipt.verdict) == ("ordered", "ordered", "accepted")
