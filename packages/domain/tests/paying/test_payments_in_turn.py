import pytest
from upay3food_domain.paying.payments_in_turn import PaymentsInTurn

from support.pauses import (
    PLACEHOLDER,
    SHOP,
    VAULT,
    ScriptedPause,
    ScriptedRelay,
    card_request,
    payment_through,
)
from upay3food_domain import Approval
from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.requests import BrowserRequest


def test_a_browser_that_serves_payments_in_turn_keeps_failing_the_old_placeholders():
    relay, browser, other = ScriptedRelay(), PaymentsInTurn(), "5555555555554444"
    first, second = payment_through(relay), payment_through(relay, number=other, ref="inj_2")
    assert not browser.holds(card_request())
    browser.begin(first)
    with pytest.raises(InvalidInput):
        browser.begin(second)
    first.finish()
    browser.begin(second)
    pauses = [
        ScriptedPause(card_request(name, number=n)) for name, n in (("", PLACEHOLDER), (PLACEHOLDER, other))
    ]
    for pause in [*pauses, current := ScriptedPause(card_request(number=other))]:
        assert browser.holds(pause.request)
        browser.settle(pause)
    assert [pause.settlements for pause in (*pauses, current)] == [["failed"], ["failed"], ["fulfilled"]]
    assert [call.injection_ref for call in relay.calls] == ["inj_2"]


@pytest.mark.parametrize(("tab", "settled"), [(SHOP, "failed"), ("https://mail.example", "proceeded")])
def test_the_last_shops_tab_is_not_spared_as_another_site(tab, settled):
    relay, browser = ScriptedRelay(), PaymentsInTurn()
    browser.begin(first := payment_through(relay, approval=Approval(merchant=SHOP)))
    first.finish()
    browser.begin(
        payment_through(relay, number="5555555555554444", approval=Approval(merchant="next.example"))
    )
    browser.settle(
        pause := ScriptedPause(BrowserRequest("POST", VAULT, {}, b"encryptedCard=abc"), origin=tab)
    )
    assert pause.settlements == [settled]
