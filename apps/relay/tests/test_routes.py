import json
import logging
import socket
from dataclasses import replace

import httpx
import pytest

from support.card_requests import ACCOUNT, MERCHANT, NUMBER
from support.own_relay import API_KEY, OWNER_KEY, own_relay, scripted_processor
from upay3food_domain.cards.wire import NoAnswer, Refused, Relayed
from upay3food_domain.errors import StorageError
from upay3food_relay_http import RelayCall
from upay3food_storage_sql import SqlPurchaseStore

MARK = "4000001234567899"
RELAY, AUTHORIZATIONS = f"/v1/transactions/{MARK}/payment/relay", "/v1/authorizations"
TERMS = {"profile_id": "stripe", "merchant": MERCHANT, "max_total_cents": 100}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with scripted_processor() as processor:
        origin = f"http://pay.localhost:{processor.server_port}"
        with own_relay(tmp_path_factory.mktemp("relay"), origin) as relay:
            relay.received = processor.received
            yield relay


@pytest.fixture
def relay(shared):
    shared.received.clear()
    return shared


def ask(relay, method, path, key, **options):
    headers = {"x-api-key": key} if key else {}
    return httpx.request(
        method, relay.url + path, headers=headers, trust_env=False, verify=False, timeout=60, **options
    )


@pytest.mark.parametrize(("key", "status"), [(API_KEY, 403), (OWNER_KEY[:-1], 401), (None, 401)])
def test_only_the_owners_key_authorizes_cancels_or_lists(relay, key, status):
    ref = relay.authorize()["injection_ref"]
    before = relay.owner.list()
    routes = [("POST", AUTHORIZATIONS), ("POST", f"{AUTHORIZATIONS}/{ref}/cancel"), ("GET", AUTHORIZATIONS)]
    assert [ask(relay, *route, key, json=TERMS).status_code for route in routes] == [status] * 3
    assert relay.owner.list() == before
    assert [ask(relay, *route, OWNER_KEY, json=TERMS).status_code for route in routes] == [201, 200, 200]


@pytest.mark.parametrize(("key", "status"), [(OWNER_KEY, 403), (f"{API_KEY}x", 401), (API_KEY, 200)])
def test_only_the_agents_key_relays(relay, key, status):
    request = relay.request()
    path = RELAY.replace(MARK, request.transaction_id)
    assert ask(relay, "POST", path, key, content=RelayCall.of(request).to_json()).status_code == status
    assert len(relay.received) == (status == 200)


BAD_REQUESTS = {
    "no key": ("POST", RELAY, None, MARK, 401),
    "a wrong key": ("POST", RELAY, MARK, MARK, 401),
    "a key that is not ASCII": ("POST", RELAY, b"\xff" + MARK.encode(), MARK, 401),
    "no body": ("POST", RELAY, API_KEY, "", 400),
    "not JSON": ("POST", RELAY, API_KEY, "{" + MARK, 400),
    "not UTF-8": ("POST", RELAY, API_KEY, b'{"injectionRef": "\xff"}', 400),
    "wrong types": ("POST", RELAY, API_KEY, json.dumps({"injectionRef": [MARK], "request": MARK}), 400),
    "endless nesting": ("POST", RELAY, API_KEY, "[" * 100_000, 400),
    "over 1 MB": ("POST", RELAY, API_KEY, MARK * 62_501, 413),
    "over 1 MB in chunks": ("POST", RELAY, API_KEY, [MARK.encode() * 1000] * 63, 413),
    "unknown terms": ("POST", AUTHORIZATIONS, OWNER_KEY, json.dumps({**TERMS, MARK: 1}), 400),
    "no word on the total": (
        "POST",
        AUTHORIZATIONS,
        OWNER_KEY,
        '{"profile_id":"stripe","merchant":"a"}',
        400,
    ),
    "a bad profile": ("POST", AUTHORIZATIONS, OWNER_KEY, json.dumps({**TERMS, "profile_id": MARK}), 400),
    "a bad currency": ("POST", AUTHORIZATIONS, OWNER_KEY, json.dumps({**TERMS, "currency": MARK}), 400),
    "an unknown reference": ("POST", f"{AUTHORIZATIONS}/{MARK}%00/cancel", OWNER_KEY, "", 404),
    "another method": ("GET", RELAY, API_KEY, "", 405),
    "a trailing slash": ("POST", RELAY + "/", API_KEY, "", 404),
    "the schema": ("GET", "/openapi.json", None, "", 404),
}


@pytest.mark.parametrize("case", BAD_REQUESTS)
def test_a_bad_request_gets_a_short_error_that_echoes_nothing(relay, case, caplog):
    method, path, key, content, status = BAD_REQUESTS[case]
    with caplog.at_level(logging.DEBUG, "upay3food"), caplog.at_level(logging.DEBUG, "uvicorn.error"):
        response = ask(relay, method, path, key, content=content)
    assert (response.status_code, list(response.json())) == (status, ["error"])
    assert len(response.text) < 200
    assert MARK not in response.text + str(response.headers) + caplog.text


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"profileId": None}, "profileId"),
        ({"request": {"method": "POST", "url": "", "headers": {}}}, "request.body"),
        ({"request": {"method": "POST", "url": "", "headers": {MARK: 1}}}, "request.headers"),
    ],
)
def test_a_malformed_call_is_told_which_key_of_the_format_is_wrong(relay, change, named):
    call = {**json.loads(RelayCall.of(relay.request()).to_json()), **change}
    error = ask(relay, "POST", RELAY, API_KEY, json=call).json()["error"]
    assert error == f"{named} is missing or not valid"


def test_every_refusal_is_logged_with_its_cause(relay, caplog):
    request = replace(relay.request(), body="[]")
    with caplog.at_level(logging.INFO, "upay3food"):
        assert relay.agent.send(request) == relay.agent.send(request)
    cause = "there is not exactly one card number in credit_card.number"
    line = f"{request.injection_ref} refused, card_fields_invalid: {cause}"
    assert caplog.messages == [line, line]


def test_a_body_that_is_declared_too_large_is_refused_unread(relay):
    with socket.create_connection(("127.0.0.1", httpx.URL(relay.url).port), timeout=60) as link:
        head = (
            f"POST {RELAY} HTTP/1.1\r\nhost: a\r\nx-api-key: {API_KEY}\r\ncontent-length: 9000000000\r\n\r\n"
        )
        link.sendall(head.encode())
        assert link.recv(12) == b"HTTP/1.1 413"


def test_a_body_just_under_the_limit_is_relayed(relay):
    assert isinstance(relay.agent.send(relay.request(name="x " * 495_000)), Relayed)


def test_a_forged_idempotency_key_does_not_fetch_anothers_answer(relay):
    granted = relay.authorize()
    first = relay.request(granted)
    assert isinstance(relay.agent.send(first), Relayed)
    call = json.loads(RelayCall.of(relay.request(granted, name="b")).to_json())
    call["idempotencyKey"] = first.idempotency_key
    answer = ask(relay, "POST", RELAY.replace(MARK, first.transaction_id), API_KEY, json=call)
    assert answer.json() == {"outcome": "refused", "reason": "already_relayed"}


def test_look_alike_destinations_are_refused(relay):
    request = relay.request()
    with scripted_processor() as other:
        for url in (
            request.url.replace("pay.localhost", "pay.localhost.evil.localhost"),
            request.url.replace("pay.localhost", "evilpay.localhost"),
            request.url.replace("//", "//user@"),
            f"{relay.processor_origin}@127.0.0.1:{other.server_port}/sessions",
            f"http://pay.localhost:{other.server_port}/sessions",
            request.url + "2",
        ):
            assert relay.agent.send(replace(request, url=url)) == Refused("destination_not_allowed")
        assert relay.received == other.received == []
    assert isinstance(relay.agent.send(request), Relayed)


def test_another_account_or_a_placeholder_for_a_name_sends_nothing(relay):
    granted = relay.authorize("stripe", account=ACCOUNT)
    assert relay.agent.send(relay.request(granted, account="pk_other")) == Refused("merchant_mismatch")
    as_name = relay.request(granted, name=granted["placeholder"]["number"])
    assert relay.agent.send(as_name) == Refused("card_fields_invalid")
    assert relay.received == []
    relay.agent.send(relay.request(granted))
    assert [body.count(NUMBER) for body in relay.received] == [1]


@pytest.mark.parametrize(("error", "status"), [(StorageError("is locked"), 503), (ValueError(NUMBER), 500)])
def test_a_failure_of_ours_sends_nothing_and_quotes_nothing(relay, monkeypatch, caplog, error, status):
    def broken(*_):
        raise error

    request = relay.request()
    monkeypatch.setattr(SqlPurchaseStore, "writing", broken)
    outcome = relay.agent.send(request)
    assert isinstance(outcome, NoAnswer)
    assert f"HTTP {status}" in outcome.cause
    assert relay.received == []
    assert caplog.text
    assert NUMBER not in caplog.text
