import gzip
import json
import logging
import socket
import ssl
import threading
import tracemalloc
import zlib

import httpx
import pytest
import trustme

from support.card_requests import CARD, NUMBER
from support.own_relay import hang_up, own_relay, scripted_processor, token
from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, Relayed
from upay3food_domain.vault.processor import ProcessorRequest
from upay3food_relay.processor_client import HttpProcessor

STARS = "************1881"


@pytest.fixture
def processor():
    with scripted_processor() as processor:
        yield processor


def call(origin, **options):
    return HttpProcessor(**options).call(ProcessorRequest("POST", f"{origin}/sessions", {}, NUMBER))


def test_a_processor_that_echoes_the_card_has_it_masked(processor, tmp_path):
    headers = {"x-echo": NUMBER, "set-cookie": [f"n={NUMBER}", "b=2"], "content-encoding": "gzip"}
    processor.answer = lambda body: (402, headers, gzip.compress(body))
    with own_relay(tmp_path, processor.origin) as relay:
        answer = relay.agent.send(relay.request())
    echoed = {"number": STARS, "month": 0, "year": 0, "verification_value": "***", "name": "João"}
    assert json.loads(processor.received[0])["credit_card"]["verification_value"] == CARD["cvc"]
    assert json.loads(answer.body)["credit_card"] == echoed
    assert (answer.status, answer.headers["x-echo"], answer.set_cookies) == (
        402,
        STARS,
        (f"n={STARS}", "b=2"),
    )
    assert "content-encoding" not in answer.headers


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_handed_to_the_page_and_never_followed(processor, tmp_path, status):
    with scripted_processor() as elsewhere, own_relay(tmp_path, processor.origin) as relay:
        processor.answer = lambda _: (status, {"location": f"{elsewhere.origin}/?n={NUMBER}"}, b"")
        answer = relay.agent.send(relay.request())
        assert (answer.status, answer.headers["location"]) == (status, f"{elsewhere.origin}/?n={STARS}")
        assert (len(processor.received), elsewhere.received) == (1, [])


def test_no_connection_leaves_the_authorization_open(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with own_relay(tmp_path, f"http://127.0.0.1:{reserved.getsockname()[1]}") as relay:
            assert relay.agent.send(relay.request()) == Refused("provider_unavailable")
            assert relay.owner.list()[0]["state"] == "open"


@pytest.mark.parametrize(
    "answer",
    [
        hang_up,
        lambda _: (200, {"content-length": 99}, b"cut short"),
        lambda _: (200, {"content-encoding": "gzip"}, b"not gzip"),
        lambda _: (200, {}, bytes(1_000_001)),
        lambda _: (200, {f"bad header {NUMBER}": ""}, b""),
    ],
    ids=["a hang-up", "a cut body", "a bad encoding", "a huge body", "a bad header"],
)
def test_whatever_goes_wrong_after_connecting_is_no_answer(processor, answer):
    processor.answer = answer
    outcome = call(processor.origin)
    assert isinstance(outcome, NoAnswer)
    assert NUMBER not in outcome.cause
    assert processor.received == [NUMBER]


def test_silence_ends_as_no_answer(processor):
    done = threading.Event()
    processor.answer = lambda _: done.wait() and None
    assert isinstance(call(processor.origin, answer_seconds=0.5), NoAnswer)
    done.set()


@pytest.mark.parametrize("charset", ["iso-8859-1", "utf-16", "utf-8"])
def test_an_answer_in_any_charset_becomes_utf8(processor, charset):
    processor.answer = lambda _: (
        200,
        {"content-type": f"text/html; charset={charset}"},
        "não".encode(charset),
    )
    answer = call(processor.origin)
    assert (answer.body, answer.headers["content-type"]) == ("não", "text/html; charset=utf-8")


def test_a_body_that_cannot_be_read_is_withheld(processor):
    processor.answer = lambda body: (200, {"content-encoding": "br"}, body)
    answer = call(processor.origin)
    assert (answer.status, answer.body) == (200, "")


def test_the_card_goes_only_to_a_trusted_certificate(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("pay.localhost").configure_cert(tls)
    with scripted_processor(tls) as processor:
        origin = f"https://pay.localhost:{processor.server_port}"
        assert call(origin) == NotSent("the processor's certificate is not trusted")
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert isinstance(call(processor.origin), NotSent)
        assert processor.received == []
        assert isinstance(call(origin), Relayed)
        assert processor.last_headers["host"] == origin.removeprefix("https://")


def test_a_proxy_in_the_environment_never_sees_the_card(processor, monkeypatch):
    with scripted_processor() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "")
        monkeypatch.setenv("http_proxy", proxy.origin)
        call(processor.origin)
        httpx.post(processor.origin, content="control", timeout=60)
        assert (processor.received, proxy.received) == ([NUMBER], ["control"])


def test_the_most_verbose_log_holds_no_card(processor, caplog):
    processor.answer = lambda body: (200, {"x-echo": body.decode()}, token(body)[2])
    with caplog.at_level(logging.DEBUG):
        call(processor.origin)
        httpx.post(processor.origin, content="control-echo", trust_env=False, timeout=60)
    assert "control-echo" in caplog.text
    assert NUMBER not in caplog.text


def test_a_packed_answer_is_not_unpacked_past_the_limit(processor):
    bomb = gzip.compress(bytes(64 * 2**20), 1)
    processor.answer = lambda _: (200, {"content-encoding": "gzip"}, bomb)
    tracemalloc.start()
    try:
        assert call(processor.origin) == NoAnswer("the processor's answer was over 1 MB")
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("window", [15, -15])
def test_deflate_is_read_with_or_without_its_wrapper(processor, window):
    processor.answer = lambda _: (200, {"content-encoding": "deflate"}, zlib.compress(b"tok_1", wbits=window))
    assert call(processor.origin).body == "tok_1"


def test_a_number_split_by_a_latin1_byte_is_withheld(processor, tmp_path):
    processor.answer = lambda _: (402, {}, b"\xa0".join(NUMBER[at : at + 4].encode() for at in (0, 4, 8, 12)))
    with own_relay(tmp_path, processor.origin) as relay:
        answer = relay.agent.send(relay.request())
    assert (answer.status, answer.body) == (402, "")
