import gc
import io
import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import given, strategies as st

from support.host_contract import HostContract
from support.native_host import checkout_capture, request
from support.requirements import FIXTURES, REPOSITORY
from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.testing.price_stores import (
    InMemoryMenuStore,
    InMemoryNoteStore,
    InMemoryObservationStore,
)
from upay3food_extension_host import Host, HostServices
from upay3food_extension_host.actions import ACTIONS
from upay3food_extension_host.framing import FrameReader, frame
from upay3food_extension_host.in_process import answer_in_process
from upay3food_extension_host.messages import ErrorCode, Reply
from upay3food_files.backup_lines import write_lines
from upay3food_files.importing import records_in
from upay3food_html import parse_capture, parse_saved_page


def now():
    return datetime.now(UTC)


def new_host(**changes):
    stores = {
        "observations": InMemoryObservationStore(),
        "menus": InMemoryMenuStore(),
        "notes": InMemoryNoteStore(),
    }
    services = HostServices(
        parse_capture=parse_capture,
        read_records=records_in,
        write_backup=write_lines,
        price_book=PriceBook(**stores, observer_id="me", clock=now, new_id=lambda: uuid4().hex),
        clock=now,
        data_folder=Path("data"),
        comparison_days=7,
        menu_hours=24,
        release_storage=lambda: None,
        damaged=frozenset,
    )
    return Host(lambda: replace(services, **changes), version="9.9")


def ask(host, kind, **fields):
    return json.loads(host.answer(request(kind, **fields)))


def raising(error):
    def fail(*_):
        raise error

    return fail


class TestInProcess(HostContract):
    @pytest.fixture
    def send(self):
        host = new_host()
        return lambda message: json.loads(answer_in_process(host, message.decode()))


def test_a_reply_names_the_protocol_the_version_and_its_request():
    result = {"data_folder": "data", "comparison_days": 7, "menu_hours": 24}
    reply = ask(new_host(), "hello", added_later=True)
    assert reply == {"protocol": 1, "host_version": "9.9", "id": 7, "ok": True, "result": result}


@pytest.mark.parametrize(("name", "ranked"), [("restaurant", True), ("bag", False)])
def test_a_menu_is_sent_only_as_a_ranking_and_not_beside_a_quote(name, ranked):
    page = parse_saved_page((FIXTURES / "pages" / f"{name}.html").read_bytes(), modified_at=now())
    report = ask(new_host(parse_capture=lambda _: page), "snapshot", capture="")["result"]["report"]
    assert "menu" not in report
    assert (bool(report["ranking"]), bool(report["quote"])) == (ranked, not ranked)


@pytest.mark.parametrize(
    ("message", "code", "echoed"),
    [
        (b"", "malformed_message", None),
        (b"\xff{", "malformed_message", None),
        (b"[1]", "malformed_message", None),
        (b"[" * 100_000, "malformed_message", None),
        (request("hello", id="7"), "malformed_message", None),
        (request("hello", protocol=True), "malformed_message", 7),
        (request("snapshot"), "malformed_message", 7),
        (request("history", limit=-1), "malformed_message", 7),
        (request("hello", protocol=2), "unsupported_protocol", 7),
        (b'{"protocol": 2, "action": "hello"}', "unsupported_protocol", None),
        (request("pay"), "unknown_type", 7),
        (request("snapshot", capture="<html>"), "unreadable_page", 7),
        (request("best", text=""), "invalid_input", 7),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_a_bad_message_gets_its_code_and_the_next_is_answered(message, code, echoed):
    replies = io.BytesIO()
    new_host().serve(io.BytesIO(frame(message) + frame(request("hello"))), replies)
    refusal, answer = map(json.loads, FrameReader().feed(replies.getvalue()))
    assert (refusal["ok"], refusal["error"]["code"], refusal["id"]) == (False, code, echoed)
    assert answer["ok"]


def test_a_stream_that_ends_inside_a_message_gets_a_last_error():
    replies = io.BytesIO()
    new_host().serve(io.BytesIO(frame(request("hello"))[:-1]), replies)
    assert json.loads(replies.getvalue()[4:])["error"]["code"] == "malformed_message"


def test_an_answer_that_would_close_the_port_becomes_an_error():
    assert ask(new_host(data_folder=Path("ã" * 166_000)), "hello")["ok"]
    assert ask(new_host(data_folder=Path("ã" * 167_000)), "hello")["error"]["code"] == "reply_too_large"


def test_a_storage_failure_keeps_its_own_words():
    reply = ask(new_host(parse_capture=raising(StorageError("it is locked"))), "snapshot", capture="")
    assert reply["error"] == {"code": "storage_error", "message": "it is locked"}


def test_a_bug_is_reported_without_the_pages_text(caplog):
    reply = ask(new_host(parse_capture=raising(KeyError("Rua das Flores"))), "snapshot", capture="")
    assert reply["error"]["code"] == "internal_error"
    assert "KeyError" in caplog.text
    assert "Flores" not in caplog.text + json.dumps(reply)


def test_services_that_cannot_be_opened_are_tried_again():
    errors = [InvalidInput("first"), InvalidInput("second")]
    host = Host(lambda: raising(errors.pop(0))(), version="9.9")
    assert [ask(host, "hello")["error"]["message"] for _ in range(2)] == ["first", "second"]


ANY_TEXT = st.text(st.characters(exclude_categories=()))
ANY_JSON = st.recursive(st.none() | st.integers() | st.floats() | ANY_TEXT, st.lists, max_leaves=3)
FIELDS = ["id", "protocol", "capture", "debug", "text", "limit", "observation_id"]
ANY_REQUEST = st.builds(
    lambda kind, fields: request(kind, **fields),
    st.sampled_from(list(ACTIONS)),
    st.dictionaries(st.sampled_from(FIELDS), ANY_JSON, max_size=2),
)


@given(st.binary() | ANY_REQUEST)
def test_any_message_gets_a_well_formed_reply_and_meets_no_bug(message):
    reply = Reply.model_validate(json.loads(new_host().answer(message)))
    assert reply.ok or ErrorCode(reply.error.code) is not ErrorCode.INTERNAL_ERROR


def test_the_protocols_page_lists_every_type_and_code():
    page = (REPOSITORY / "docs/reference/native-protocol.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)) == {*ACTIONS, *ErrorCode}


def test_garbage_is_collected_between_requests_and_not_during_one():
    collecting = []

    def parse(capture):
        collecting.append(gc.isenabled())
        return parse_capture(capture)

    requests = [frame(request("snapshot", capture=capture)) for capture in (checkout_capture(), "broken")]
    new_host(parse_capture=parse).serve(io.BytesIO(b"".join(requests)), io.BytesIO())
    assert collecting == [False, False]
    assert gc.isenabled()


def test_an_unchanged_page_is_read_once_and_still_recorded_at_each_captures_time():
    parsed = []
    host = new_host(parse_capture=lambda capture: parsed.append(capture) or parse_capture(capture))
    start = json.loads(checkout_capture())["time"] - 5000

    def snapshot(later, total="32,98"):
        page = json.loads(checkout_capture(total)) | {"time": start + later}
        capture = json.dumps(page, separators=(",", ":"))
        result = ask(host, "snapshot", capture=capture)["result"]
        assert result["observed_at"] == parse_capture(capture).observed_at.isoformat()
        return result["report"]

    first = snapshot(0)
    ask(host, "forget_all")
    again = snapshot(1001)
    assert len(parsed) == 1
    assert again["quote"] == first["quote"]
    assert again["recorded"]
    assert again["observation"]["observed_at"] == again["observed_at"] != first["observed_at"]

    assert not snapshot(2000, total="32,99")["quote"]["valid"]
    assert len(parsed) == 2
