import contextlib
import json
import queue
import socket
import threading
import traceback

import httpx
import pytest
from hypothesis import given, strategies as st
from websockets.sync.server import serve

from upay3food_cdp.protocol.address import CdpAddress
from upay3food_cdp.protocol.connection import CommandRefused, Connection, ConnectionClosed, NoAnswerInTime
from upay3food_domain.errors import BrowserError

TOKEN = "s3cr3t-t0ken"
NEVER = {"expression": "new Promise(() => {})", "awaitPromise": True}


def new_tab(connection):
    target = connection.call("Target.createTarget", {"url": "about:blank"})["targetId"]
    attached = connection.call("Target.attachToTarget", {"targetId": target, "flatten": True})
    return target, attached["sessionId"]


def our_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("upay3food-cdp")}


@contextlib.contextmanager
def hosted_browser(status=None):
    """Stands for a provider: discovery and the socket both want the token. Yields its port and requests."""
    requests = []

    def admit(link, request):
        requests.append(request)
        if status is not None:
            return link.respond(status, f"bad token in {request.path}")
        if request.path.startswith("/json/version"):
            return link.respond(200, json.dumps({"webSocketDebuggerUrl": f"ws://127.0.0.1:{port}/browser"}))
        return None

    def answer(link):
        for message in link:
            link.send("not json")
            link.send(json.dumps({"id": json.loads(message)["id"], "result": {"product": "hosted"}}))

    with serve(answer, "127.0.0.1", 0, process_request=admit) as server:
        port = server.socket.getsockname()[1]
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield port, requests


@pytest.mark.parametrize("form", ["{0.cdp_url}", "{0.cdp_url}/", " {0.cdp_url}/json/version\n", "{0.ws_url}"])
def test_a_browser_is_reached_by_either_address_and_never_through_a_proxy(form, shared_chromium, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.delenv("NO_PROXY", raising=False)
    with Connection.open(form.format(shared_chromium)) as connection:
        assert "Chrome" in connection.call("Browser.getVersion")["product"]


def test_a_token_goes_to_discovery_and_to_the_socket_and_a_bad_message_is_skipped():
    with (
        hosted_browser() as (port, requests),
        Connection.open(f"http://me:pw@127.0.0.1:{port}?t={TOKEN}") as link,
    ):
        assert link.call("Browser.getVersion") == {"product": "hosted"}

    assert [request.path for request in requests] == [f"/json/version?t={TOKEN}", f"/browser?t={TOKEN}"]
    assert {request.headers["authorization"] for request in requests} == {"Basic bWU6cHc="}


def test_httpx_logs_the_addresses_that_others_ask_for(caplog):
    caplog.set_level(1, "httpx")
    with hosted_browser() as (port, _):
        Connection.open(f"http://127.0.0.1:{port}?t=ours").close()
        httpx.get(f"http://127.0.0.1:{port}/json/version?t=theirs", trust_env=False)

    assert ("t=ours" in caplog.text, "t=theirs" in caplog.text) == (False, True)


def test_a_token_given_for_tls_never_goes_without_it(monkeypatch):
    monkeypatch.setattr(CdpAddress, "_discover", lambda *_: "ws://hosted.invalid/browser")
    found = CdpAddress.parse(f"https://hosted.invalid?t={TOKEN}").socket_address(1)

    assert found.url == f"wss://hosted.invalid/browser?t={TOKEN}"


@pytest.mark.parametrize("scheme", ["http", "ws", "https", "wss"])
@pytest.mark.parametrize("status", [401, 200, None], ids=["refused", "not a browser", "nobody there"])
def test_no_error_or_log_shows_the_token(scheme, status, caplog):
    for name in ("httpx", "httpcore", "upay3food"):
        caplog.set_level(1, name)
    with hosted_browser(status) as (port, _), socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = port if status else unused.getsockname()[1]
        with pytest.raises(BrowserError, match=f"{scheme}://127.0.0.1:{port}") as raised:
            Connection.open(f"{scheme}://me:{TOKEN}@127.0.0.1:{port}/{TOKEN}?token={TOKEN}")

    assert TOKEN not in "".join(traceback.format_exception(raised.value)) + caplog.text


@pytest.mark.parametrize(
    "typed", ["", "9222", "localhost:9222", "http://", "ws://a:b", "ws://a/devtools/page/1"]
)
def test_what_is_not_a_browsers_address_is_refused_with_an_example(typed):
    with pytest.raises(BrowserError, match=r"http://127\.0\.0\.1:9222"):
        CdpAddress.parse(typed)


@given(st.sampled_from(["", "ws://", "https://", "ws://a:1/", "ws://["]), st.text())
def test_any_text_is_an_address_or_our_error(start, rest):
    with contextlib.suppress(BrowserError):
        address = CdpAddress.parse(start + rest)
        assert address.url.startswith(repr(address))


def test_each_thread_gets_its_own_answers(shared_chromium):
    with Connection.open(shared_chromium.cdp_url) as connection:
        _, session = new_tab(connection)
        answers = {}

        def ask(first):
            for number in range(first, first + 25):
                answer = connection.call("Runtime.evaluate", {"expression": str(number)}, session)
                answers[number] = answer["result"]["value"]

        threads = [threading.Thread(target=ask, args=(first,)) for first in range(0, 200, 25)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    assert answers == {number: number for number in range(200)}


@pytest.mark.parametrize("inline", [False, True])
def test_a_handler_that_raises_harms_no_other_and_its_text_is_not_logged(inline, shared_chromium, caplog):
    heard = queue.SimpleQueue()

    def broken(_params, _session):
        raise ValueError(TOKEN)

    with Connection.open(shared_chromium.cdp_url) as connection:
        connection.on("Runtime.executionContextCreated", broken, inline=inline)
        connection.on("Runtime.executionContextCreated", lambda _, session: heard.put(session))
        _, session = new_tab(connection)
        connection.call("Runtime.enable", session=session)

        assert heard.get(timeout=60) == session
    assert "ValueError" in caplog.text
    assert TOKEN not in caplog.text


def test_a_refusal_a_silence_and_a_closed_tab_are_each_our_error(shared_chromium):
    with Connection.open(shared_chromium.cdp_url) as connection:
        target, session = new_tab(connection)
        with pytest.raises(CommandRefused, match=r"No\.such"):
            connection.call("No.such")
        with pytest.raises(NoAnswerInTime):
            connection.call("Runtime.evaluate", NEVER, session, timeout=0.05)
        pending = connection.submit("Runtime.evaluate", NEVER, session)
        connection.call("Target.closeTarget", {"targetId": target})
        with pytest.raises(CommandRefused):
            connection.result(pending)


def test_a_closed_socket_rejects_pending_and_later_commands_and_is_reported(chromium):
    before, reports = our_threads(), queue.SimpleQueue()
    with Connection.open(chromium.cdp_url) as connection:
        connection.on_close(lambda: reports.put("early"))
        pending = connection.submit("Runtime.evaluate", NEVER, new_tab(connection)[1])
        chromium.kill()

        with pytest.raises(ConnectionClosed):
            connection.result(pending)
        with pytest.raises(ConnectionClosed):
            connection.call("Browser.getVersion")
        assert reports.get(timeout=60) == "early"
        connection.on_close(lambda: reports.put("late"))
        assert reports.get_nowait() == "late"
    assert our_threads() <= before


def test_debug_in_the_environment_prints_no_traffic(shared_chromium, monkeypatch, capfd, caplog):
    monkeypatch.setenv("DEBUG", "1")
    caplog.set_level(1)
    with Connection.open(shared_chromium.cdp_url) as connection:
        answer = connection.call("Runtime.evaluate", {"expression": repr(TOKEN)}, new_tab(connection)[1])

    assert answer["result"]["value"] == TOKEN
    assert TOKEN not in "".join([*capfd.readouterr(), caplog.text])
