import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from support.card_requests import MERCHANT
from support.own_relay import own_relay
from support.owner_page import card_of, go_to, log_in, phone, press, save_rules, tap
from support.purchases import order, question, refusal
from upay3food_domain import InvalidInput, Refused, Relayed
from upay3food_relay_http.approvals import HttpApprovals


def test_one_button_stops_approved_orders_and_cards_even_after_a_restart(browser, tmp_path, processor):
    with own_relay(tmp_path, processor.origin) as relay, phone(browser, relay.url) as tab:
        bought, authorized = relay.approved(), relay.request()
        log_in(tab)
        tap(tab, "Pause")
        expect(tab.get_by_text("Paused. No order or card goes")).to_be_visible()
    with own_relay(tmp_path, processor.origin) as relay, phone(browser, relay.url) as tab:
        assert refusal(relay.agent.claim, bought, "a") == refusal(relay.agent.ask, question("b")) == "paused"
        assert relay.pay(bought) == relay.agent.send(authorized) == Refused("payments_stopped")
        assert processor.received == []
        log_in(tab)
        tap(tab, "Resume buying")
        expect(tab.get_by_role("button", name="Pause", exact=True)).to_be_enabled()
        assert isinstance(relay.pay(bought), Relayed)
        assert order(relay.agent, bought).state == "ordered"


def test_she_ends_this_login_another_or_all_at_the_relay(browser, relay, tab):
    def status_of(token):
        return tab.request.get(f"{relay.url}/v1/rules", headers={"x-login": token}).status

    with phone(browser, relay.url, user_agent="Mozilla/5.0 (iPhone) Safari/605") as other:
        log_in(other)
        expect(other.get_by_text("Nothing is waiting")).to_be_visible()
        go_to(tab, "Settings")
        tap(tab.locator("#logins .row", has_text="Safari, iPhone"), "End")
        log_in(other)
        expect(tab.locator("#logins .row")).to_have_count(2)

        assert status_of(token := tab.evaluate("localStorage.login")) == 200
        tap(tab, "Log out")
        log_in(tab)
        assert status_of(token) == 401
        expect(tab.locator("#logins .row")).to_have_count(2)
        tap(tab, "End every login")
        for each in (tab, other):
            expect(each.get_by_label("Owner key")).to_be_visible()


def test_a_logout_that_cannot_reach_the_relay_says_so(tab):
    go_to(tab, "Settings")
    tab.route("**/v1/logins/*", lambda route: route.abort())
    tap(tab, "Log out")
    expect(tab.get_by_text("the relay could not be told")).to_be_visible()
    assert tab.evaluate("localStorage.length") == 0


def test_she_replaces_the_agents_key_which_ends_its_approvals(relay, tab):
    bought = relay.approved()
    go_to(tab, "Settings")
    expect(tab.get_by_role("button", name="Log out")).to_be_visible()
    tab.get_by_text("Replace the agent's key").click()
    tap(tab, "Replace it now")
    agent = HttpApprovals(relay.url, api_key=tab.get_by_label("The agent's new key").input_value())
    with pytest.raises(InvalidInput, match="key"):
        relay.agent.find(bought)
    assert refusal(agent.claim, bought, "a") == "not_approved"
    go_to(tab, "Waiting")
    press(tab, asked := agent.ask(question("Pizza")).id, "Approve")
    expect(card_of(tab, asked)).to_contain_text("Approved by you")
    assert order(agent, asked).state == "ordered"


def test_her_day_is_her_own_from_the_first_login(browser, relay, clock):
    clock.ahead = datetime(2027, 3, 10, 23, 30, tzinfo=UTC) - clock()
    with phone(browser, relay.url, timezone_id="America/Sao_Paulo") as tab:
        log_in(tab)
        expect(tab.get_by_text("Nothing is waiting")).to_be_visible()
        order(relay.agent, relay.approved())
        for hour, spent in ((2, "32,98"), (3, "0,00")):
            clock.ahead += datetime(2027, 3, 11, hour, 30, tzinfo=UTC) - clock()
            tab.reload()
            expect(tab.locator("#spending")).to_contain_text(f"TodayR$ {spent}")


def test_she_picks_a_shop_that_she_has_bought_at_and_is_told_why_a_question_waits(relay, tab):
    at_ifood = {"merchant": "https://www.ifood.com.br"}
    card = card_of(tab, first := relay.agent.ask(question(shop_name="Açaí da Praça")).id)
    expect(card).to_contain_text(re.compile("Açaí da Praça.*shop.example.*you have no rule"))
    expect(card).not_to_contain_text("https")
    relay.owner.approve(first)
    order(relay.agent, first)
    go_to(tab, "Settings")
    tab.get_by_label("Açaí da Praça").check()
    save_rules(tab, {"Approve without me up to": "40"})
    expect(tab.get_by_text("Saved.")).to_be_visible()
    assert relay.owner.rules()["shops"] == [MERCHANT]

    go_to(tab, "Waiting")
    expect(card_of(tab, relay.agent.ask(question(**at_ifood)).id)).to_contain_text("not in your rule")
    go_to(tab, "Settings")
    save_rules(tab, {"Another shop's address": "ifood.com.br"})
    expect(tab.get_by_role("checkbox", name="ifood")).to_be_checked()
    assert relay.agent.ask(question("Pizza", **at_ifood)).approved_by == "rule"


def test_what_cannot_match_is_refused_in_her_language(browser, relay):
    mistakes = [
        ({"Aprovar sem mim até": "40"}, "Escolha ao menos uma loja"),
        ({"Endereço de outra loja": "Açaí da Praça"}, "pelo endereço, como ifood.com.br, e não pelo nome"),
        ({"Endereço de outra loja": "*.ifood.com.br"}, "pelo endereço"),
        ({"Endereço de outra loja": "a.example", "Limite por dia": "setenta"}, "Limite por dia: Digite um"),
        ({"Limite por dia": "70", "Moeda": "real"}, "Digite as três letras da moeda"),
    ]
    with phone(browser, f"{relay.url}/#settings", locale="pt-BR") as tab:
        log_in(tab)
        for typed, told in mistakes:
            save_rules(tab, typed)
            expect(tab.locator("#rules").get_by_role("alert")).to_contain_text(told)
            expect(tab.locator("#rules")).not_to_have_attribute("aria-busy", "true")
    assert relay.owner.rules()["up_to_cents"] is None
