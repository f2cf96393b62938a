import contextlib
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from support.waiting import wait_until
from upay3food_cdp import socks
from upay3food_cdp.liveness import Liveness
from upay3food_cdp.tunnel import Tunnel, look_up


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


def test_closing_leaves_no_thread(tunnel_with, server):
    before = set(threading.enumerate())
    tunnel = tunnel_with()
    with connected(tunnel, server):
        assert set(threading.enumerate()) - before
        tunnel.close()
        wait_until(lambda: set(threading.enumerate()) <= before, "the tunnel's threads to end")


def test_a_check_that_began_before_the_question_proves_nothing():
    begun, may_end, answers = threading.Event(), threading.Event(), [True, False]

    def is_alive():
        begun.set()
        may_end.wait()
        return answers.pop(0)

    liveness = Liveness(is_alive)
    with ThreadPoolExecutor() as callers:
        early = callers.submit(liveness.confirm)
        begun.wait()
        late = callers.submit(liveness.confirm)
        wait_until(late.running, "the second caller")
        may_end.set()
        assert (early.result(), late.result()) == (True, False)
