"""Slow processors, and many of them."""

import contextlib
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.card_requests import NUMBER
from support.own_relay import own_relay, scripted_processor, token
from support.waiting import wait_until
from upay3food_domain.cards.wire import NotSent, Relayed, Unknown
from upay3food_domain.vault.processor import Overdue, ProcessorRequest
from upay3food_relay.processor_client import HttpProcessor


def call(port, **limits):
    return HttpProcessor(**limits).call(ProcessorRequest("POST", f"http://127.0.0.1:{port}/", {}, NUMBER))


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nx-slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_dripping_processor_is_given_up_and_then_cut_off(start):
    def drip():
        with server.accept()[0] as link, contextlib.suppress(ConnectionError):
            link.sendall(start)
            while not threading.Event().wait(0.02):
                link.sendall(b"a")

    late = []
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        dripping = pool.submit(drip)
        outcome = call(server.getsockname()[1], answer_seconds=0.5, late_seconds=0.1)
        assert isinstance(outcome, Overdue)
        outcome.if_answered(late.append)
        dripping.result()
    assert late == []


def test_a_connection_made_after_the_deadline_carries_nothing(monkeypatch):
    may_connect, connect = threading.Event(), socket.create_connection
    monkeypatch.setattr(socket, "create_connection", lambda *a, **k: may_connect.wait() and connect(*a, **k))
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert call(server.getsockname()[1], answer_seconds=0.01) == NotSent("no connection in time")
        may_connect.set()
        with server.accept()[0] as link:
            assert link.recv(1) == b""


def test_a_late_answer_ends_the_doubt_and_answers_the_same_request(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(HttpProcessor.__init__, "__defaults__", (0.5, 60))
    caplog.set_level(logging.INFO, "upay3food.relay")
    release = threading.Event()
    with scripted_processor() as processor, own_relay(tmp_path, processor.origin) as relay:
        processor.answer = lambda _: release.wait() and (200, {}, f"tok_1 {NUMBER}".encode())
        request = relay.request()
        assert (relay.agent.send(request), relay.owner.list()[0]["state"]) == (Unknown(), "unknown")
        release.set()
        wait_until(lambda: "relayed: the processor answered 200, late" in caplog.text, "the late answer")
        assert relay.owner.list()[0]["state"] == "relayed"
        assert relay.agent.send(request).body == "tok_1 ************1881"
        assert len(processor.received) == 1


def test_the_owner_is_answered_while_many_calls_wait_on_the_processor(tmp_path):
    release = threading.Event()
    with (
        scripted_processor() as processor,
        own_relay(tmp_path, processor.origin) as relay,
        ThreadPoolExecutor(45) as pool,
    ):
        processor.answer = lambda body: release.wait() and token(body)
        spare, agent = relay.authorize(), relay.agent
        try:
            calls = [pool.submit(agent.send, relay.request()) for _ in range(45)]
            wait_until(lambda: len(processor.received) == 45, "every call to reach the processor")
            assert relay.owner.cancel(spare["injection_ref"])["state"] == "cancelled"
            assert not any(call.done() for call in calls)
        finally:
            release.set()
        assert all(isinstance(call.result(), Relayed) for call in calls)
