"""A browser that serves payments in turn goes on failing the placeholders of those that have ended."""

import pytest

from support.pauses import (
    PLACEHOLDER,
    SHOP,
    VAULT,
    ScriptedPause,
    ScriptedRelay,
    card_request,
    guard_through,
    settled,
)
from upay3food_domain import Approval
from upay3food_domain.web.requests import BrowserRequest

NEXT = "5555555555554444"


def next_guard(relay, **options):
    guard_through(relay).placeholders.remember_in(memory := set())
    (guard := guard_through(relay, number=NEXT, ref="inj_2", **options)).placeholders.remember_in(memory)
    return guard


def test_a_request_with_an_old_placeholder_is_failed_even_beside_the_new_one():
    guard = next_guard(relay := ScriptedRelay())
    requests = [card_request(), card_request(PLACEHOLDER, number=NEXT), card_request(number=NEXT)]
    assert all(map(guard.holds, requests))
    assert [settled(guard, ScriptedPause(each)) for each in requests] == [
        ["failed"],
        ["failed"],
        ["fulfilled"],
    ]
    assert [call.injection_ref for call in relay.calls] == ["inj_2"]


@pytest.mark.parametrize(("make", "settlement"), [(next_guard, "failed"), (guard_through, "proceeded")])
def test_another_shops_encrypted_card_is_spared_only_if_no_earlier_placeholder_may_be_in_it(make, settlement):
    guard = make(ScriptedRelay(), approval=Approval(merchant="next.example"))
    encrypted = ScriptedPause(BrowserRequest("POST", VAULT, {}, b"encryptedCard=abc"), origin=SHOP)
    assert settled(guard, encrypted) == [settlement]
