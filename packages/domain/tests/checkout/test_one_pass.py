"""What one approval allows: each control once, forward through one checkout."""

from dataclasses import replace

import pytest

from support.schedules.by_hand import ORDER, ByHand
from upay3food_domain.checkout.machine import inputs, one_pass
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.purchases.terms import Terms

NO_NUMBER = Terms(deliver_to="Rua A", chosen={"street": "Rua A", "number": ""})
NUMBER_7 = Terms(deliver_to="Rua A 7", chosen={"street": "Rua A", "number": "7"})
NUMBER_9 = Terms(deliver_to="Rua A 9", chosen={"street": "Rua A", "number": "9"})
ELSEWHERE = Terms(deliver_to="Rua B 7", chosen={"street": "Rua B", "number": "7"})


@pytest.fixture(params=["flags", "owner"])
def shop(request):
    return ByHand(owner=request.param == "owner")


def to_the_review(shop):
    shop.show("continue")
    assert shop.press("continue").went
    shop.send("review", ResponseKind.UNCLEAR)
    shop.show(ORDER)


@pytest.mark.parametrize(
    ("said", "told"),
    [
        (ResponseKind.ACCEPTED, ["ordered", "already_ordered"]),
        (ResponseKind.UNCLEAR, ["ordered", "already_ordered"]),
        (ResponseKind.IN_DOUBT, ["unknown", "unknown"]),
        (ResponseKind.REJECTED, ["order_rejected"]),
        (ResponseKind.NEVER_LEFT, ["shop_unreachable"]),
    ],
)
def test_the_same_control_is_pressed_again_only_if_it_placed_nothing(shop, said, told):
    shop.order(said)
    assert (shop.press().went, shop.told) == (len(told) == 1, told)


def test_a_press_after_which_nothing_was_seen_may_have_ordered(shop):
    shop.press()
    shop.wait()
    assert (shop.press().went, shop.told) == (False, ["unknown", "unknown"])
    assert {event.order_sent for event in shop.guard.events if hasattr(event, "reason")} == {"maybe"}


@pytest.mark.parametrize(("gives_up", "told"), [(False, "order_not_sent"), (True, "unknown")])
def test_a_known_platform_that_is_sent_no_order_has_none_unless_the_guard_left_too_soon(gives_up, told):
    shop = ByHand(known=True)
    shop.press()
    shop.wait(1)
    if gives_up:
        shop.guard.close()
    shop.wait()
    assert shop.told == [told]


def test_a_press_that_the_page_did_not_get_spends_nothing(shop):
    shop.tab.takes_presses = False
    shop.press()
    shop.tab.takes_presses = True
    assert (shop.told, shop.press().went) == (["order_not_sent"], True)


def test_a_double_clicks_second_press_waits_for_the_firsts_outcome_and_lets_its_card_go():
    shop = ByHand()
    shop.guard.state.settings = replace(shop.guard.state.settings, once=True)
    shop.later(0, shop.press)
    assert (shop.press().went, shop.send("token").went, shop.told) == (True, True, ["relayed"])


@pytest.mark.parametrize("seconds", [0, 60])
def test_one_approval_carries_through_a_review_and_a_dialog(shop, seconds):
    to_the_review(shop)
    shop.wait(seconds)
    assert shop.press().went
    shop.show(ORDER, "yes")
    shop.wait(seconds)
    assert shop.press("yes").went
    shop.send("order", ResponseKind.ACCEPTED)
    shop.wait()
    assert (shop.told[-1], len(shop.purchases)) == ("ordered", shop.has_an_owner)


@pytest.mark.parametrize(("key", "goes"), [("pay with a wallet", False), ("yes", True)])
def test_a_control_that_was_on_screen_at_the_press_is_no_later_step(shop, key, goes):
    shop.show(ORDER, "pay with a wallet")
    shop.order()
    assert shop.press(key, in_a_dialog=True).went is goes


@pytest.mark.parametrize(("said", "goes"), [(ResponseKind.IN_DOUBT, False), (ResponseKind.UNCLEAR, True)])
def test_a_new_control_after_a_servers_fault_is_no_later_step(shop, said, goes):
    shop.order(said)
    assert shop.press("try again", in_a_dialog=True).went is goes


@pytest.mark.parametrize(
    ("said", "is_a_form", "press", "goes"),
    [
        (ResponseKind.UNCLEAR, False, {}, False),
        (ResponseKind.UNCLEAR, False, {"in_a_dialog": True}, True),
        (ResponseKind.UNCLEAR, True, {}, True),
        (ResponseKind.UNCLEAR, True, {"caption": ORDER}, False),
        (ResponseKind.ACCEPTED, True, {"in_a_dialog": True}, False),
        (ResponseKind.ACCEPTED, False, {"follows_a_card": True}, True),
    ],
)
def test_after_the_order_button_has_written_a_new_control_must_show_that_it_is_a_later_step(
    shop, said, is_a_form, press, goes
):
    shop.press()
    shop.send("order", said, is_navigation=is_a_form)
    later = shop.press("a new control", **press)
    shop.wait()
    assert later.went is goes


@pytest.mark.parametrize(("figure", "matches"), [("3500", True), ("2400", False)])
def test_after_the_order_button_has_written_an_earlier_steps_total_makes_no_page_a_review(figure, matches):
    (shop := ByHand(owner=True)).order()
    [order] = shop.guard.state.subjects.values()
    page = replace(order.started_by.page, amounts_shown=frozenset({figure}))
    assert one_pass.still_matches(order, order.started_by.facts.press, page, None) is matches


@pytest.mark.parametrize(("key", "goes"), [("same", False), ("another", True)])
def test_a_later_step_does_not_send_again_what_the_order_button_did(shop, key, goes):
    shop.press()
    shop.send("check", ResponseKind.UNCLEAR, key="same")
    assert shop.press("yes", in_a_dialog=True).went
    assert shop.send("check", key=key).went is goes


@pytest.mark.parametrize("writes", [False, True])
def test_a_side_control_that_wrote_nothing_leaves_the_order_button_ahead(shop, writes):
    shop.show(ORDER, "leave at the door")
    shop.press("leave at the door")
    if writes:
        shop.send("check", ResponseKind.UNCLEAR)
    press = shop.press()
    shop.wait()
    assert press.went is not writes


@pytest.mark.parametrize(("cents", "questions"), [(3500, 1), (4000, 2)])
def test_a_later_step_with_another_total_is_a_new_question(cents, questions):
    to_the_review(shop := ByHand(owner=True))
    shop.tab.cents = cents
    press = shop.press()
    shop.wait()
    assert (press.went, len(shop.purchases)) == (True, questions)


def test_a_purchase_that_a_later_steps_has_replaced_is_reported_first_and_gets_none_of_its_news():
    to_the_review(shop := ByHand(owner=True))
    shop.tab.cents = 4000
    shop.press()
    shop.send("order", ResponseKind.ACCEPTED)
    shop.confirm()
    shop.wait()
    receipts = [event.receipt.verdict for event in shop.guard.events if hasattr(event, "receipt")]
    assert receipts == ["not_seen", "accepted"]


@pytest.mark.parametrize(("error", "told"), [("field:number", "order_rejected"), ("a banner", "unknown")])
def test_a_press_that_does_nothing_beside_a_field_already_marked_is_turned_down_in_time(shop, error, told):
    shop.tab.errors = frozenset({error})
    shop.press()
    shop.wait(5)
    assert shop.told == []
    shop.wait()
    assert shop.told == [told]


@pytest.mark.parametrize("ended_by", ["the owner", "time", None])
def test_a_later_step_needs_the_approval_to_be_in_force(ended_by):
    to_the_review(shop := ByHand(owner=True))
    shop.wait(1000 if ended_by == "time" else 20)
    if ended_by == "the owner":
        shop.relay.owner.resolve(shop.purchases[0].id, paid=False)
    assert shop.press().went is (ended_by is None)


def test_a_later_step_that_is_turned_down_may_be_pressed_again_but_not_the_one_before(shop):
    to_the_review(shop)
    shop.order(ResponseKind.REJECTED)
    assert (shop.press("continue").went, shop.press().went) == (False, True)


def test_a_page_may_press_its_own_button_again_for_its_token_but_not_after_its_order(shop):
    shop.press()
    shop.send("token")
    assert shop.press(by_the_page=True).went
    shop.send("order", ResponseKind.ACCEPTED)
    again = shop.press(by_the_page=True)
    shop.wait()
    assert not again.went


@pytest.mark.parametrize(("kind", "goes"), [("charge", False), ("token", True)])
def test_a_card_call_that_charges_uses_up_the_order(shop, kind, goes):
    assert shop.send(kind).went
    shop.wait()
    assert shop.press().went is goes


def test_identical_card_requests_that_charge_share_their_call_and_their_order(shop):
    shop.later(0, lambda: shop.send("charge", key="same"))
    shop.send("charge", key="same")
    shop.wait()
    assert (set(shop.told), len(shop.promises.cards)) == ({"relayed", "ordered"}, 1)


def test_a_card_that_we_keep_back_after_a_press_leaves_the_approval_good(shop):
    shop.press()
    shop.send("header")
    shop.wait()
    assert (shop.told, shop.press().went) == (["placeholder_in_header"], True)


@pytest.mark.parametrize("goes_before_the_press", [False, True])
def test_the_same_card_request_under_a_second_purchase_is_that_purchases(goes_before_the_press):
    shop = ByHand(owner=True)
    for shop.tab.goods in ("2 × Notebook", "1 × Pencil"):
        shop.tab.confirms, shop.tab.follows_a_free_press = False, True
        for act in [shop.press, lambda: shop.send("token", key="same")][
            :: -1 if goes_before_the_press else 1
        ]:
            assert act().went
        shop.send("order", ResponseKind.ACCEPTED)
        shop.confirm()
    assert [purchase.card for purchase in shop.purchases] == ["yes", "yes"]


def test_an_upsell_is_a_new_question_and_the_old_confirmation_is_not_its_receipt():
    (shop := ByHand(owner=True)).order(ResponseKind.ACCEPTED)
    shop.confirm()
    assert shop.press("add a mug", commits=True).went
    shop.wait(2)
    shop.send("order", ResponseKind.REJECTED)
    shop.wait()
    assert (shop.told[-1], [each.order for each in shop.purchases]) == ("order_rejected", ["yes", "no"])


def test_a_look_at_the_page_before_a_press_says_nothing_of_that_press(shop):
    to_the_review(shop)
    [order], shop.tab.errors = shop.guard.state.subjects, frozenset({"wrong postcode"})
    stale, shop.tab.errors = inputs.TabChecked(order, order.split()[0], shop.tab.page_after()), frozenset()
    shop.press()
    shop.guard.feed(stale)
    shop.send("order", ResponseKind.UNCLEAR)
    shop.wait()
    assert (shop.press().went, shop.told) == (False, ["ordered", "already_ordered"])


@pytest.mark.parametrize("is_a_later_step", [False, True])
@pytest.mark.parametrize(
    ("said", "tries", "questions"),
    [
        (ResponseKind.REJECTED, [NUMBER_7], 1),
        (ResponseKind.REJECTED, [NUMBER_7, NUMBER_7], 1),
        (ResponseKind.REJECTED, [ELSEWHERE], 2),
        (ResponseKind.NEVER_LEFT, [NUMBER_7], 1),
    ],
)
def test_filling_the_field_that_an_error_asked_for_is_no_new_question(
    said, tries, questions, is_a_later_step
):
    (shop := ByHand(owner=True)).tab.terms = NO_NUMBER
    if is_a_later_step:
        to_the_review(shop)
    shop.order(said)
    for shop.tab.terms in tries:
        shop.order(ResponseKind.REJECTED)
    assert len(shop.purchases) == questions


def test_a_field_that_has_been_filled_is_not_changed_without_a_question():
    shop = ByHand(owner=True)
    for shop.tab.terms in (NO_NUMBER, NUMBER_7, NUMBER_9):
        shop.order(ResponseKind.REJECTED)
    assert [each.question.terms for each in shop.purchases] == [NO_NUMBER, NUMBER_9]


def test_the_owner_sees_the_completed_form_if_she_has_taken_her_approval_back():
    (shop := ByHand(owner=True)).tab.terms = NO_NUMBER
    shop.order(ResponseKind.REJECTED)
    shop.relay.owner.deny(shop.purchases[0].id)
    shop.tab.terms, shop.approves = NUMBER_7, False
    assert (shop.press().went, shop.purchases[-1].question.terms) == (False, NUMBER_7)


@pytest.mark.parametrize(
    ("later", "changes"), [(NUMBER_7, []), (NO_NUMBER, []), (ELSEWHERE, ["deliver_to", "chosen"])]
)
def test_terms_before_completing_leave_out_only_what_filled_a_gap(later, changes):
    assert [each.what for each in NO_NUMBER.changes_to(later.before_completing(NO_NUMBER))] == changes
