import base64
import json
from datetime import timedelta

import pytest

from support.card_requests import CARD, NUMBER
from support.purchases import PurchaseRig, order, purchase_card_request, question
from upay3food_domain import InvalidInput, NoAnswer, NotSent, Refused, Relayed, Unknown
from upay3food_domain.cards.holder import holder_of
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.sent import CardSent
from upay3food_files.profiles import BUILTIN_PROFILES


@pytest.fixture
def rig():
    return PurchaseRig()


@pytest.mark.parametrize("profile_id", BUILTIN_PROFILES)
def test_the_destination_picks_the_profile_and_the_card_goes_once(rig, profile_id):
    bought = rig.approved()
    assert isinstance(rig.pay(bought, profile_id), Relayed)
    assert rig.pay(bought, profile_id, origin="https://again.example") == Refused("already_relayed")
    assert [NUMBER in request.body for request in rig.received] == [True]
    assert (rig.state(bought), rig.agent.ask(question()).id) == ("ordered", bought)
    assert order(rig.agent, bought).receipt.order_number == "1042"


def test_no_card_goes_without_an_approval_in_force(rig):
    late = rig.approved("late")
    rig.now += timedelta(minutes=15)
    asked, denied = rig.agent.ask(question()).id, rig.owner.deny(rig.approved("denied")).id
    reasons = [rig.pay(each).reason for each in (asked, denied, late, "pur_none")]
    assert reasons == ["payment_not_authorized", "payment_released", "injection_expired", "unknown_injection"]
    assert rig.pay(rig.approved("cheap", 100), "vtex") == Refused("total_changed")
    assert rig.pay(rig.approved(merchant="https://other.example")) == Refused("merchant_mismatch")
    assert rig.pay(rig.approved("away"), origin="https://mine.example") == Refused("destination_not_allowed")
    assert rig.received == []


def test_a_typed_placeholder_outlives_approvals_and_restarts_but_not_the_card(rig):
    typed = rig.vault.placeholder
    rig.owner.deny(rig.approved("first"))
    rig.restart()
    assert rig.vault.placeholder == typed
    for card, reason in [
        ({**CARD, "number": "4242424242424242"}, "card_fields_invalid"),
        (None, "card_unavailable"),
    ]:
        rig.restart(card=card)
        assert rig.send(purchase_card_request(rig.approved(), typed, "stripe")).reason == reason


@pytest.mark.parametrize("other", [{"account": "pk_other"}, {"profile_id": "recurly"}, {"account": ""}])
def test_a_change_of_account_goes_back_to_the_owner(rig, other):
    rig.pay(rig.approved("first"))
    second = rig.approved("second")
    assert (rig.pay(second, **other), len(rig.received)) == (Refused("account_changed"), 1)
    sent_back = rig.agent.find(second)
    assert (sent_back.state, rig.told[-1]) == ("asked", sent_back)
    with pytest.raises(PurchaseRefused, match="account"):
        rig.owner.approve(second)
    rig.owner.approve(second, sent_back.new_account.digest)
    assert isinstance(rig.pay(second, **other), Relayed)


def test_an_account_can_be_accepted_after_the_order_has_gone(rig):
    rig.pay(rig.approved("first"))
    order(rig.agent, second := rig.approved("second"))
    assert rig.pay(second, account="pk_other") == Refused("account_changed")
    assert rig.owner.approve(second, rig.agent.find(second).new_account.digest).state == "ordered"
    assert isinstance(rig.pay(second, account="pk_other"), Relayed)


def test_a_change_of_account_goes_back_to_the_owner_once_the_order_in_its_request_has_come_to_nothing(rig):
    rig.pay(rig.approved("first"))
    rig.agent.claim(second := rig.approved("second"), "claim")
    assert rig.pay(second, account="pk_other") == Refused("account_changed")
    sent_back = rig.agent.report(second, "claim", CardSent.NO, None)
    assert (sent_back.state, sent_back.waits_because) == ("asked", ("account_changed",))


def test_a_token_of_each_session_is_pinned_by_whose_it_is(rig):
    def token(shop, session):
        claims = json.dumps({"iss": "gateway", "sub": shop, "jti": session}).encode()
        return f"eyJhbGciOiJFUzI1NiJ9.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.signature"

    tokens = [token("shop", 1), token("shop", 2), token("thief", 3)]
    answers = [rig.pay(rig.approved(each[-20:]), "braintree", account=each) for each in tokens]
    assert [type(answer) for answer in answers] == [Relayed, Relayed, Refused]


@pytest.mark.parametrize(("outcome", "state"), [(NotSent(), "approved"), (NoAnswer(), "unknown")])
def test_a_purchase_is_in_doubt_while_its_card_may_be_going(rig, outcome, state):
    bought, meanwhile = rig.approved(), []
    rig.answer = lambda: (
        meanwhile.append(rig.pay(bought, name="Twin")) or meanwhile.append(rig.state(bought)) or outcome
    )
    rig.pay(bought)
    assert (meanwhile, rig.state(bought)) == ([Refused("relay_in_progress"), "unknown"], state)
    rig.answer = lambda: Relayed(200)
    assert type(rig.pay(bought)) is (Unknown if state == "unknown" else Relayed)


def test_a_declined_card_needs_a_new_question(rig):
    rig.answer = lambda: Relayed(402)
    rig.pay(bought := rig.approved())
    assert rig.agent.find(bought).card_status == 402
    assert rig.agent.ask(question(), anew=True).state == "asked"


def test_the_holder_is_optional_and_checked():
    given = {"name": " Titular  do Cartão ", "cpf": "111.444.777-35", "postcode": "01310-100"}
    assert holder_of(CARD | given) == {
        "name": "Titular do Cartão",
        "cpf": "11144477735",
        "postcode": "01310-100",
    }
    assert holder_of(CARD) == {}
    for wrong in ({"cpf": "111.444.777-36"}, {"name": NUMBER}, {"postcode": NUMBER}, {"cpf": NUMBER}):
        with pytest.raises(InvalidInput) as refused:
            holder_of(wrong)
        assert NUMBER not in str(refused.value)
