import base64
import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support.card_requests import CARD, MERCHANT, NUMBER
from support.own_relay import API_KEY, OWNER_KEY, own_relay, scripted_processor
from support.purchases import PICTURE, order, purchase_card_request, question, receipt
from support.waiting import wait_until
from upay3food_domain import InvalidInput, Money, NotSent, Relayed
from upay3food_domain.purchases import owner_controls
from upay3food_domain.purchases.approver import RelayUnreachable
from upay3food_domain.purchases.documents import question_document
from upay3food_domain.purchases.purchase import PurchaseState
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.result import plain
from upay3food_relay import RelayError, access
from upay3food_relay.card_input import card_from

RULES = {"currency": "BRL", "up_to": "999", "day": "", "month": "", "shops": [MERCHANT]}


@pytest.fixture
def relay(tmp_path):
    with own_relay(tmp_path, card=None) as relay:
        yield relay


def call(relay, method, path, headers, **options):
    return httpx.request(method, relay.url + path, headers=headers, trust_env=False, verify=False, **options)


def log_in(relay):
    return {"x-login": call(relay, "POST", "/v1/logins", {"x-api-key": OWNER_KEY}).json()["login"]}


def test_only_the_owner_decides_sets_rules_or_sees_a_picture(relay):
    asked, login = relay.agent.ask(question(), PICTURE).id, log_in(relay)
    routes = [("GET", f"/v1/purchases/{asked}/picture"), ("GET", "/v1/purchases"), ("GET", "/v1/overview")]
    routes += [("PUT", "/v1/rules"), ("POST", f"/v1/purchases/{asked}/approve")]
    name, seal = login["x-login"].split(".")
    strangers = [
        ({"x-api-key": API_KEY}, 403),
        ({}, 401),
        ({"x-login": f"{name}.{seal[::-1]}"}, 401),
        ({"x-login": API_KEY}, 401),
        (login | {"origin": "http://127.0.0.1:1"}, 403),
        (login | {"sec-fetch-site": "same-site"}, 403),
        (login | {"host": "rebound.localhost"}, 421),
    ]
    for headers, status in strangers:
        assert {call(relay, *route, headers, json=RULES).status_code for route in routes} == {status}
    assert (relay.agent.find(asked).state, relay.owner.rules()["shops"]) == ("asked", [])
    seen = call(relay, "GET", f"/v1/agent/purchases/{asked}", {"x-api-key": API_KEY})
    assert base64.b64encode(PICTURE).decode() not in seen.text
    assert seen.json()["approval_url"] == f"{relay.url}/#{asked}"
    answers = [call(relay, *route, login, json=RULES) for route in routes]
    assert ([answer.status_code for answer in answers], answers[0].content) == ([200] * 5, PICTURE)


def test_a_login_neither_renews_itself_nor_authorizes_nor_outlasts_its_time(relay, monkeypatch):
    login = log_in(relay)
    assert [
        call(relay, "POST", path, login).status_code for path in ("/v1/logins", "/v1/authorizations")
    ] == [401] * 2
    monkeypatch.setattr(owner_controls, "LOGIN_LASTS", -owner_controls.LOGIN_LASTS)
    assert call(relay, "GET", "/v1/rules", log_in(relay)).status_code == 401


def test_wrong_keys_are_slowed_down_and_a_login_is_not(relay, monkeypatch):
    monkeypatch.setattr(access, "_SECONDS_A_GUESS", 3600)
    login = log_in(relay)
    guesses = [f"guess-{n}" for n in range(access.FREE_GUESSES)] + ["one-more", OWNER_KEY]
    statuses = [call(relay, "GET", "/v1/authorizations", {"x-api-key": key}).status_code for key in guesses]
    assert statuses == [401] * access.FREE_GUESSES + [429, 429]
    assert isinstance(
        relay.agent.send(purchase_card_request("pur_1", card_from(CARD), "stripe", relay.url)), NotSent
    )
    assert call(relay, "GET", "/v1/rules", login).status_code == 200


def test_refusals_reach_the_agent_with_their_cause(relay):
    with pytest.raises(InvalidInput, match="picture is over 500 KB"):
        relay.agent.ask(question(), PICTURE + bytes(500_000))
    for name in ("pur_none", "../../v1/rules", "\0"):
        with pytest.raises(PurchaseRefused, match="no purchase with that id"):
            relay.agent.find(name)
    with pytest.raises(RelayError, match="holds no card"):
        relay.owner.authorize(profile_id="stripe", merchant=MERCHANT, max_total=Money(1))
    good = question_document(question())
    bodies = [b"[" * 100_000, b"[]", b'{"proof": NaN}', {**good, "quote": 1}, {**good, "picture": "é"}]
    bodies += [
        {**good, "quote": {**good["quote"], "total_cents": 1.5}},
        {**good, "other_prices": {"count": -1}},
    ]
    for body in bodies:
        content = body if isinstance(body, bytes) else json.dumps(body)
        assert (
            call(relay, "POST", "/v1/agent/purchases", {"x-api-key": API_KEY}, content=content).status_code
            == 400
        )


def test_a_restart_loses_nothing_and_ends_every_wait(tmp_path, database_url):
    with ThreadPoolExecutor() as pool, own_relay(tmp_path, database_url=database_url) as relay:
        asked, approved, ordered = (relay.agent.ask(question(title), PICTURE).id for title in "abc")
        waits = [
            pool.submit(relay.agent.find, each, unless=PurchaseState.ASKED, wait=50)
            for each in (asked, approved)
        ]
        for each in (approved, ordered):
            relay.owner.approve(each)
        assert waits[1].result(30).state == "approved"
        order(relay.agent, ordered)
        rules, before = relay.owner.set_rules(day_cents=9000), relay.owner.purchases()
    assert waits[0].result().state == "asked"
    with pytest.raises(RelayUnreachable, match="relay serve"):
        relay.agent.claim(approved, "claim")
    with own_relay(tmp_path, database_url=database_url) as relay:
        assert (relay.owner.rules(), relay.owner.purchases()) == (rules, before)
        assert call(relay, "GET", f"/v1/purchases/{asked}/picture", log_in(relay)).content == PICTURE
        assert order(relay.agent, approved).receipt == receipt()


def test_fifty_questions_at_two_instances_pass_no_limit_and_spend_no_approval_twice(
    tmp_path, postgres_url, monkeypatch
):
    # The last of fifty waits for all the others, however busy the machine is.
    monkeypatch.setattr("upay3food_relay_http.approvals._ANSWER_SECONDS", 120.0)
    with contextlib.ExitStack() as stack:
        processor, pool = (
            stack.enter_context(scripted_processor()),
            stack.enter_context(ThreadPoolExecutor(50)),
        )
        relays = [
            stack.enter_context(own_relay(tmp_path / name, processor.origin, database_url=postgres_url))
            for name in "ab"
        ]
        agents, placeholder = [relay.agent for relay in relays], relays[0].agent.relay_info().placeholder
        relays[0].owner.set_rules(up_to_cents=1000, shops=[MERCHANT], day_cents=7500)
        asked = list(pool.map(lambda n: agents[n % 2].ask(question(f"item {n}", 1000)), range(50)))
        assert [each.state for each in asked].count("approved") == 7
        relays[1].owner.set_rules(day_cents=12_500)

        def approve(n):
            with contextlib.suppress(RelayError):
                return relays[n % 2].owner.approve(asked[n].id)["purchase_id"]

        def spend(n):
            name = approved[n // 4]
            agents[n % 2].send(
                purchase_card_request(name, placeholder, "stripe", processor.origin, name=f"n{n}")
            )
            with contextlib.suppress(PurchaseRefused):
                return agents[n % 2].claim(name, f"claim {n}").id

        approved = sorted(filter(None, pool.map(approve, range(50))))
        assert len(approved) == 12
        assert sorted(filter(None, pool.map(spend, range(48)))) == approved
        assert [NUMBER in body for body in processor.received] == [True] * 12
        assert {agents[0].find(name).card for name in approved} == {"yes"}


def test_a_card_purchase_needs_no_profile_and_tells_the_agent_the_holder(tmp_path):
    card = CARD | {"name": "Titular", "postcode": "01310-100"}
    with scripted_processor() as processor, own_relay(tmp_path, processor.origin, card=card) as relay:
        info, asked = relay.agent.relay_info(), relay.agent.ask(question()).id
        assert info.holder == relay.authorize()["holder"] == {"name": "Titular", "postcode": "01310-100"}
        assert NUMBER not in json.dumps(plain(info))
        relay.owner.approve(asked)
        request = purchase_card_request(asked, info.placeholder, "checkout-com", processor.origin)
        assert "authorization" in info.headers_for(request.url)
        assert isinstance(
            relay.agent.send(purchase_card_request(asked, info.placeholder, "stripe", processor.origin)),
            Relayed,
        )


def test_a_question_is_pushed_through_apprise_with_none_of_the_agents_words(tmp_path):
    with scripted_processor() as phone:
        address = phone.origin.replace("http", "json")
        with own_relay(tmp_path, notify=[address], public_url="https://relay.example") as relay:
            asked = relay.agent.ask(question("[click](https://evil.example)", note="evil")).id
            pushed = json.loads(wait_until(lambda: phone.received, "the notification")[0])
            assert call(relay, "GET", "/", {"host": "relay.example"}).status_code == 200
    assert pushed["title"] == "Approve this purchase?"
    assert pushed["message"] == f"R$ 32,98 at {MERCHANT}\nhttps://relay.example/#{asked}"
    with pytest.raises(InvalidInput, match="address 1 is not one"), own_relay(tmp_path, notify=["secret"]):
        pass
