"""A page's own retries never order twice, and never without the approval."""

import pytest

from support.schedules.by_hand import ORDER, ByHand
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.web.requests import Cause


@pytest.fixture(params=[False, True], ids=["any shop", "known platform"])
def shop(request):
    return ByHand(owner=True, known=request.param)


@pytest.mark.parametrize(("said", "goes"), [(ResponseKind.IN_DOUBT, False), (ResponseKind.REJECTED, True)])
@pytest.mark.parametrize("seconds", [0, 300])
def test_a_write_that_ended_in_a_servers_fault_is_not_sent_again(shop, said, seconds, goes):
    shop.press()
    shop.send("order", said)
    shop.wait(seconds)
    assert shop.send("order").went is goes


@pytest.mark.parametrize(("said", "goes"), [(ResponseKind.UNCLEAR, False), (ResponseKind.REJECTED, True)])
@pytest.mark.parametrize(("seconds", "key"), [(1, "same"), (10, "with a new nonce")])
def test_a_page_that_tires_of_waiting_has_its_retry_decided_by_the_first_answer(
    shop, seconds, key, said, goes
):
    shop.press()
    first = shop.send("order", key="same")
    shop.wait(seconds)
    retry = shop.send("order", key=key)
    assert not retry.settled
    first.answer(said)
    shop.wait(1)
    assert (retry.settled, retry.went) == (1, goes)


@pytest.mark.parametrize(("seconds", "goes"), [(1, True), (10, False)])
def test_only_a_write_that_was_answered_in_good_time_may_be_followed_by_another_like_it(seconds, goes):
    (shop := ByHand()).press()
    first = shop.send("check")
    shop.wait(seconds)
    first.answer(ResponseKind.UNCLEAR)
    assert shop.send("check").went is goes


@pytest.mark.parametrize(("said", "goes"), [(None, False), (ResponseKind.UNCLEAR, True)])
def test_a_confirmation_does_not_free_a_write_that_is_still_unanswered(said, goes):
    (shop := ByHand()).press()
    shop.send("check", said)
    shop.confirm()
    assert shop.send("check").went is goes


@pytest.mark.parametrize("said", [ResponseKind.REJECTED, ResponseKind.NEVER_LEFT])
@pytest.mark.parametrize("is_denied", [True, False])
def test_a_retry_of_what_placed_nothing_needs_the_approval_and_spends_it(shop, said, is_denied):
    shop.order(said)
    if is_denied:
        shop.relay.owner.deny(shop.purchases[0].id)
    shop.wait(300)
    assert shop.send("order", ResponseKind.ACCEPTED).went is not is_denied
    shop.wait()
    assert shop.purchases[0].state == ("denied" if is_denied else "ordered")


@pytest.mark.parametrize("is_ended", [True, False])
def test_a_retry_of_a_later_step_needs_the_approval_and_locks_its_control_again(shop, is_ended):
    shop.show("continue")
    shop.press("continue")
    shop.send("review", ResponseKind.UNCLEAR)
    shop.show(ORDER)
    shop.order(ResponseKind.REJECTED)
    if is_ended:
        shop.relay.owner.resolve(shop.purchases[0].id, paid=False)
    assert shop.send("order", ResponseKind.UNCLEAR).went is not is_ended
    shop.wait()
    assert not shop.press().went


def test_a_card_that_the_page_retries_takes_the_approval_for_the_order_that_follows(shop):
    shop.press()
    shop.send("token", key="same")
    shop.tab.errors = frozenset({"try again"})
    shop.wait()
    assert shop.told == ["relayed", "order_rejected"]
    shop.send("token", key="same")
    shop.send("order", ResponseKind.UNCLEAR)
    shop.wait()
    assert (shop.purchases[0].order, shop.press().went) == ("yes", False)


@pytest.mark.parametrize(("retries", "told"), [(True, "ordered"), (False, "order_rejected")])
def test_the_first_trys_error_says_nothing_of_the_retry(shop, retries, told):
    shop.press()
    shop.send("order", ResponseKind.REJECTED)
    shop.tab.errors = frozenset({"try again"})
    shop.send("order" if retries else "check", ResponseKind.UNCLEAR)
    shop.wait()
    assert shop.told == [told]


def test_a_request_that_waited_for_the_owner_does_not_go_beside_the_press_that_got_her_approval():
    (shop := ByHand(owner=True)).order(ResponseKind.REJECTED)
    shop.tab.cents, shop.approves = 4000, False
    held = [shop.send("order"), shop.press()]
    shop.relay.owner.approve(shop.purchases[-1].id)
    shop.wait(80)
    assert sorted(each.went for each in held) == [False, True]


@pytest.mark.parametrize(("cause", "goes"), [(Cause.UNPRESSED_FORM, False), (Cause.PAGE, True)])
def test_a_form_is_not_posted_to_the_same_address_again_without_a_press(cause, goes):
    (shop := ByHand()).press()
    shop.send("order", ResponseKind.UNCLEAR, is_navigation=True)
    assert shop.send("order", is_navigation=True, cause=cause).went is goes


@pytest.mark.parametrize(("key", "told"), [("form", ["already_ordered"]), ("another form", [])])
def test_a_reload_after_a_restart_sends_no_second_form(key, told):
    (shop := ByHand(owner=True)).press()
    shop.send("review", ResponseKind.UNCLEAR, key="form", is_navigation=True)
    shop.wait()
    shop.restart(shop.guard)
    assert (shop.send("review", key=key, is_navigation=True).went, shop.told) == (not told, told)


@pytest.mark.parametrize(("cents", "goes"), [(3500, True), (4000, False)])
def test_a_total_that_rises_during_the_press_is_asked_for_and_a_denial_holds_for_the_retries(
    shop, cents, goes
):
    shop.press()
    shop.tab.cents, shop.approves = cents, False
    sent = [shop.send("order", key="same")]
    if not goes:
        shop.relay.owner.deny(shop.purchases[1].id)
        for shop.tab.follows_a_free_press in (False, True):
            shop.wait(300)
            sent.append(shop.send("order", key="same"))
    shop.wait(100)
    assert {each.went for each in sent} == {goes}
