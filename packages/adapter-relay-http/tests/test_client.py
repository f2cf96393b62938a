import json
import logging
import ssl
from dataclasses import replace

import httpx
import pytest
import trustme
from hypothesis import given, strategies as st

from support.wire_relay import hang_up, http_answer, refused, relayed, unknown, wire_relay
from upay3food_domain import NoAnswer, NotSent, Refused, Relayed, RelayRequest, Unknown
from upay3food_domain.errors import InvalidInput
from upay3food_relay_http import HttpRelay, RelayCall, answer_json
from upay3food_relay_http.wire_models import parse_answer

REQUEST = RelayRequest(
    transaction_id="txn/1 ?é",
    injection_ref="inj_1",
    profile_id="shopify-card-vault",
    page_origin="https://shop.example",
    method="POST",
    url="https://pay.example/sessions",
    headers={"content-type": "application/json"},
    body='{"n":"4242424242424242","name":"João"}',
)
AN_OUTCOME = {"outcome": "refused", "reason": "card_removed"}


def send(relay, **options):
    return HttpRelay(relay.url, api_key="key_1", **options).send(REQUEST)


def test_the_call_is_exactly_the_wire_format():
    with wire_relay() as relay:
        HttpRelay(f"{relay.url}/base/", api_key="key_1\n").send(REQUEST)
    [call] = relay.calls
    assert call.path == "/base/v1/transactions/txn%2F1%20%3F%C3%A9/payment/relay"
    assert call.body == {
        "injectionRef": "inj_1",
        "profileId": "shopify-card-vault",
        "pageOrigin": "https://shop.example",
        "request": {"method": "POST", "url": REQUEST.url, "headers": REQUEST.headers, "body": REQUEST.body},
        "idempotencyKey": "c4ec40f97fb344febdae3800293a65c4d3f8c5593bf682446806de46e043f560",
    }
    ours = {"accept": "application/json", "content-type": "application/json", "x-api-key": "key_1"}
    assert ours.items() <= call.headers.items()
    assert REQUEST.idempotency_key not in str(call.headers)
    assert RelayCall.model_validate_json(json.dumps(call.body)).to_request(REQUEST.transaction_id) == REQUEST


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (
            relayed("é", status=499, headers={"a": "b"}, cookies=["c=1"]),
            Relayed(499, {"a": "b"}, "é", ("c=1",)),
        ),
        (refused("a_new_reason"), Refused("a_new_reason")),
        (unknown(), Unknown()),
        (
            http_answer(200, AN_OUTCOME | {"retryable": True, "requestId": "r"}),
            Refused("card_removed", True, "r"),
        ),
        (http_answer(200, AN_OUTCOME | {"retryable": "no", "requestId": 7}), Refused("card_removed")),
        (http_answer(202, AN_OUTCOME | {"extra": [1]}), Refused("card_removed")),
    ],
)
def test_each_answer_is_read_and_written_alike(answer, outcome):
    with wire_relay(answer) as relay:
        assert send(relay) == outcome
    assert parse_answer(answer_json(outcome)) == outcome


@pytest.mark.parametrize(
    "answer",
    [
        hang_up(),
        *(http_answer(status, AN_OUTCOME) for status in (307, 401, 500)),
        http_answer(200, b"<html>"),
        http_answer(200, {"outcome": "paid"}),
        http_answer(200, {"outcome": "refused"}),
        http_answer(200, {"outcome": "relayed"}),
        relayed({"not": "a string"}),
        relayed(status="200"),
    ],
)
def test_anything_else_was_sent_with_no_answer_and_is_not_retried(answer):
    with wire_relay(answer) as relay:
        assert isinstance(send(relay), NoAnswer)
    assert len(relay.calls) == 1


@pytest.mark.parametrize(
    ("answer", "lasting"),
    [
        (hang_up(), False),
        *((http_answer(status, {}), status < 502) for status in (200, 401, 500, 502, 503, 504)),
    ],
)
def test_only_a_broken_connection_or_a_gateways_error_is_worth_another_try(answer, lasting):
    with wire_relay(answer) as relay:
        assert send(relay).lasting == lasting


def test_another_relay_gets_no_post_from_the_check_before_a_payment():
    with wire_relay(refused("injection_expired")) as relay:
        assert HttpRelay(relay.url, api_key="key_1").refusal_of("txn_1", "inj_1") is None
    assert relay.calls == []


def test_only_a_connection_that_was_never_made_proves_that_nothing_was_sent():
    with wire_relay(listening=False) as relay:
        assert isinstance(send(relay), NotSent)
        relay.listen()
        relay.hold()
        assert isinstance(send(relay, read_timeout=0.5), NoAnswer)


def test_a_request_that_is_not_unicode_is_not_sent():
    with wire_relay() as relay:
        assert isinstance(HttpRelay(relay.url, api_key="k").send(replace(REQUEST, body="\ud800")), NotSent)
    assert relay.calls == []


def test_a_loopback_call_ignores_the_environments_proxy(monkeypatch):
    with wire_relay() as relay, wire_relay() as proxy:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        assert isinstance(send(relay), Relayed)
        assert proxy.calls == []
        httpx.post(relay.url, json={})
        assert len(proxy.calls) == 1


def test_https_needs_a_certificate_that_is_trusted():
    authority, serving = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(serving)
    authority.configure_trust(trusting := ssl.create_default_context())
    with wire_relay(listening=False) as relay:
        relay._server.socket = serving.wrap_socket(relay._server.socket, server_side=True)
        relay.listen()
        relay.url = relay.url.replace("http:", "https:")
        assert send(relay) == NotSent(f"no connection to {relay.url} (its certificate is not trusted)")
        assert isinstance(send(relay, tls=trusting), Relayed)


@pytest.mark.parametrize(
    "base",
    [
        "http://relay.example",
        "relay.example",
        "ftp://127.0.0.1",
        "https://u:s3cret@a.example",
        "https://a/?s3cret",
        "",
    ],
)
def test_the_base_is_https_or_loopback_and_holds_no_secret(base):
    with pytest.raises(InvalidInput) as error:
        HttpRelay(base, api_key="key_1")
    assert "s3cret" not in str(error.value)


def test_a_key_that_no_header_can_carry_is_refused_without_being_shown():
    with pytest.raises(InvalidInput) as error:
        HttpRelay("https://relay.example", api_key="s3cret\nx")
    assert "s3cret" not in str(error.value)


def test_our_calls_leave_no_log_record_and_other_uses_of_httpx_still_do(caplog):
    caplog.set_level(logging.DEBUG)
    with wire_relay() as relay:
        send(relay)
        assert caplog.records == []
        httpx.post(relay.url, json={}, trust_env=False)
    assert relay.url in caplog.text


def test_no_repr_shows_a_key_or_a_body():
    shown = repr([REQUEST, RelayCall.of(REQUEST), HttpRelay("https://relay.example", api_key="key_1")])
    assert not any(secret in shown for secret in ("4242", "key_1", "sessions", REQUEST.idempotency_key))


WORDS = st.sampled_from(["outcome", "relayed", "refused", "unknown", "reason", "response", "status", "body"])
JSON = st.recursive(
    WORDS | st.integers() | st.none(), lambda inner: st.dictionaries(WORDS, inner), max_leaves=8
)


@given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()) | st.just(b"[" * 100_000))
def test_any_answer_is_an_outcome_or_none(data):
    assert isinstance(parse_answer(data), Relayed | Refused | Unknown | None)
