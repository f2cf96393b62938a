import contextlib
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from support.waiting import wait_until
from upay3food_cdp.tunnel import socks
from upay3food_cdp.tunnel.liveness import LivenessCheck
from upay3food_cdp.tunnel.proxy import Tunnel, look_up


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def looked_up():
    return []


@pytest.fixture
def tunnel_with(looked_up):
    """Every name that is looked up turns out to be this machine."""

    def resolve(host):
        looked_up.append(host)
        if host == "nowhere.invalid":
            raise socket.gaierror
        return ["127.0.0.1"]

    with contextlib.ExitStack() as tunnels:

        def start(is_alive=lambda: True, loopback_only=True):
            tunnel = tunnels.enter_context(Tunnel(loopback_only=loopback_only, resolve=resolve))
            if is_alive:
                tunnel.open(is_alive)
            return tunnel

        yield start


@contextlib.contextmanager
def asking(tunnel, server, host="shop.localhost"):
    """Yields the browser's socket and the tunnel's answer, which is empty if it hung up."""
    port = server if isinstance(server, int) else server.getsockname()[1]
    with socket.create_connection(("127.0.0.1", tunnel.port)) as browser:
        answer = b""
        with contextlib.suppress(ConnectionError):
            browser.sendall(
                b"\x05\x01\x00\x05\x01\x00\x03" + bytes([len(host)]) + host.encode() + port.to_bytes(2)
            )
            answer = browser.recv(12, socket.MSG_WAITALL)[2:]
        yield browser, answer


@contextlib.contextmanager
def connected(tunnel, server):
    with asking(tunnel, server) as (browser, answer):
        assert answer == socks.CONNECTED
        with server.accept()[0] as site:
            yield browser, site


def answer_to(*arguments):
    with asking(*arguments) as (_, answer):
        return answer


def all_from(link):
    return b"".join(iter(lambda: link.recv(1 << 20), b""))


def test_the_tunnel_listens_on_loopback_only(tunnel_with):
    tunnel = tunnel_with(loopback_only=False)
    listening = [link.laddr for link in psutil.Process().net_connections() if link.status == "LISTEN"]
    assert [address.ip for address in listening if address.port == tunnel.port] == ["127.0.0.1"]


def test_bytes_pass_unchanged_both_ways_and_so_does_the_end(tunnel_with, server):
    upload, download = os.urandom(5_000_000), os.urandom(5_000_000)
    with ThreadPoolExecutor() as others, connected(tunnel_with(), server) as (browser, site):
        others.submit(browser.sendall, upload)
        assert site.recv(len(upload), socket.MSG_WAITALL) == upload
        others.submit(lambda: (site.sendall(download), site.close()))
        assert all_from(browser) == download


@pytest.mark.parametrize("host", ["localhost", "a.b.localhost", "SHOP.localhost.", "127.0.0.1"])
@pytest.mark.parametrize("loopback_only", [True, False])
def test_this_machine_is_reached_without_a_look_up(tunnel_with, server, looked_up, host, loopback_only):
    assert answer_to(tunnel_with(loopback_only=loopback_only), server, host) == socks.CONNECTED
    assert looked_up == []


@pytest.mark.parametrize(
    "host", ["shop.invalid", "localhost.invalid", "127.0.0.1.invalid", "notlocalhost.invalid"]
)
def test_loopback_only_refuses_other_hosts_without_a_look_up(tunnel_with, server, looked_up, host):
    assert answer_to(tunnel_with(), server, host) == socks.NOT_ALLOWED
    assert looked_up == []

    assert answer_to(tunnel_with(loopback_only=False), server, host) == socks.CONNECTED
    assert looked_up == [host]


def test_an_unknown_name_or_a_closed_port_is_unreachable(tunnel_with, server):
    tunnel = tunnel_with(loopback_only=False)
    assert answer_to(tunnel, server, "nowhere.invalid") == socks.UNREACHABLE
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert answer_to(tunnel, deaf, "127.0.0.1") == socks.UNREACHABLE


def test_a_look_up_puts_ipv4_first(monkeypatch):
    found = [
        (0, 0, 0, "", ("::1", 0, 0, 0)),
        (0, 0, 0, "", ("127.0.0.1", 0)),
        (0, 0, 0, "", ("127.0.0.1", 0)),
    ]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    assert look_up("shop.invalid") == ["127.0.0.1", "::1"]


@pytest.mark.parametrize("is_alive", [None, lambda: False], ids=["not yet armed", "interception gone"])
def test_without_interception_not_even_a_name_leaves(tunnel_with, server, looked_up, is_alive):
    assert answer_to(tunnel_with(is_alive, loopback_only=False), server, "shop.invalid") == socks.NOT_ALLOWED
    assert looked_up == []


def test_an_open_connection_carries_nothing_once_interception_has_gone(tunnel_with, server):
    gone = threading.Event()
    with connected(tunnel_with(lambda: not gone.is_set()), server) as (browser, site):
        browser.sendall(b"before")
        assert site.recv(100) == b"before"
        gone.set()
        browser.sendall(b"after")
        assert all_from(site) == b""


def test_a_cut_breaks_every_connection_and_is_for_good(tunnel_with, server):
    tunnel = tunnel_with()
    with connected(tunnel, server) as (browser, site):
        tunnel.cut()
        assert (all_from(browser), all_from(site)) == (b"", b"")
    tunnel.open(lambda: True)
    assert answer_to(tunnel, server) == b""


def test_a_client_that_is_not_a_browser_harms_nothing(tunnel_with, server):
    tunnel = tunnel_with()
    with socket.create_connection(("127.0.0.1", tunnel.port)) as stranger:
        stranger.sendall(b"GE")
        assert all_from(stranger) == b""
    assert answer_to(tunnel, server) == socks.CONNECTED


def test_closing_ends_all_of_the_tunnels_work(tunnel_with, server, monkeypatch):
    with ThreadPoolExecutor() as pool:
        work = []
        monkeypatch.setattr(
            "upay3food_cdp.tunnel.proxy.in_background", lambda job: work.append(pool.submit(job))
        )
        tunnel = tunnel_with()
        with connected(tunnel, server):
            wait_until(lambda: len(work) == 3, "the listener and both directions to be served")
            tunnel.close()
            wait_until(lambda: all(job.done() for job in work), "the tunnel's work to end")


def record(length, kind=23):
    return bytes([kind, 3, 3]) + length.to_bytes(2) + bytes(length)


REQUEST, ANSWER = b"POST /order HTTP/1.1\r\n" + b"a: b\r\n" * 20, b"HTTP/1.1 200 OK\r\n\r\n"
HELLO, CLOSE_ALERT, PING_ANSWER = record(200, kind=22), record(19), record(34)


def passes(sender, data, receiver):
    sender.sendall(data)
    with contextlib.suppress(ConnectionError):
        return receiver.recv(len(data), socket.MSG_WAITALL) == data
    return False


def hang_up(site, browser):
    site.close()
    assert all_from(browser) == b""


def url_of(server):
    return f"http://Shop.localhost:{server.getsockname()[1]}/order"


def test_after_an_unanswered_request_nothing_goes_to_that_shop_until_it_has_failed(tunnel_with, server):
    tunnel = tunnel_with()
    with (
        connected(tunnel, server) as (browser, site),
        connected(tunnel, server) as spare,
        connected(tunnel, server) as quiet,
    ):
        done = tunnel.sending_once(url_of(server))
        assert passes(browser, REQUEST, site)
        hang_up(site, browser)
        assert not passes(spare[0], REQUEST, spare[1])
        assert answer_to(tunnel, server) == socks.NOT_ALLOWED
        assert passes(quiet[1], ANSWER, quiet[0])
        assert answer_to(tunnel, server, "other.localhost") == socks.CONNECTED
        done()
        done()
        assert passes(quiet[0], REQUEST, quiet[1])
        assert answer_to(tunnel, server) == socks.CONNECTED


@pytest.mark.parametrize("alert", [CLOSE_ALERT, record(26, kind=21)], ids=["TLS 1.3", "TLS 1.2"])
def test_a_close_alert_refuses_the_resend_before_the_connection_ends(tunnel_with, server, alert):
    tunnel = tunnel_with()
    with connected(tunnel, server) as (browser, site):
        assert passes(browser, HELLO, site)
        assert passes(site, HELLO, browser)
        tunnel.sending_once(url_of(server))
        assert passes(browser, record(300), site)
        assert all(passes(site, bytes([byte]), browser) for byte in PING_ANSWER + alert)
        assert answer_to(tunnel, server) == socks.NOT_ALLOWED


def test_one_orders_end_does_not_allow_anothers_resend(tunnel_with, server):
    tunnel = tunnel_with()
    with connected(tunnel, server) as (browser, site):
        first_done, _ = tunnel.sending_once(url_of(server)), tunnel.sending_once(url_of(server))
        assert passes(browser, REQUEST, site)
        hang_up(site, browser)
        first_done()
        assert answer_to(tunnel, server) == socks.NOT_ALLOWED


@pytest.mark.parametrize(
    ("before", "sent", "answer"),
    [
        pytest.param(b"", REQUEST, ANSWER, id="an answer"),
        pytest.param(HELLO, record(300), record(90) + CLOSE_ALERT, id="an answer and a close alert"),
        pytest.param(REQUEST, b"", b"", id="a request from before the order"),
        pytest.param(REQUEST, b"\x88\x82mask\x03\xe8", b"", id="a WebSocket's closing frame"),
    ],
)
def test_an_ordinary_end_of_a_connection_refuses_nothing(tunnel_with, server, before, sent, answer):
    tunnel = tunnel_with()
    with connected(tunnel, server) as (browser, site):
        assert not before or passes(browser, before, site)
        tunnel.sending_once(url_of(server))
        assert not sent or passes(browser, sent, site)
        assert not answer or passes(site, answer, browser)
        hang_up(site, browser)
        assert answer_to(tunnel, server) == socks.CONNECTED


def test_a_request_that_the_page_gives_up_refuses_nothing(tunnel_with, server):
    tunnel = tunnel_with()
    with connected(tunnel, server) as (browser, site):
        tunnel.sending_once(url_of(server))
        assert passes(browser, REQUEST, site)
        hang_up(browser, site)
        assert answer_to(tunnel, server) == socks.CONNECTED


def test_an_order_is_kept_off_a_connection_that_had_ended_so_it_may_go_on_another(tunnel_with, server):
    tunnel = tunnel_with()
    with connected(tunnel, server) as (browser, site):
        site.shutdown(socket.SHUT_WR)
        assert all_from(browser) == b""
        tunnel.sending_once(url_of(server))
        assert not passes(browser, REQUEST, site)
        assert answer_to(tunnel, server) == socks.CONNECTED


def test_a_check_that_began_before_the_question_proves_nothing():
    begun, may_end, answers = threading.Event(), threading.Event(), [True, False]

    def is_alive():
        begun.set()
        may_end.wait()
        return answers.pop(0)

    liveness = LivenessCheck(is_alive)
    with ThreadPoolExecutor() as callers:
        early = callers.submit(liveness.confirm)
        begun.wait()
        late = callers.submit(liveness.confirm)
        wait_until(late.running, "the second caller")
        may_end.set()
        assert (early.result(), late.result()) == (True, False)
