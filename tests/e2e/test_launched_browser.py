"""The launched mode in real Chromium."""

import shlex
import socket
import ssl
import threading

import pytest
import trustme
from playwright.sync_api import Error as PlaywrightError, sync_playwright
from websockets.sync.server import serve

from support.chromium import chromium_path
from support.launching import PLACEHOLDER, Site, agent_at, launch, stalled_payment
from support.waiting import wait_until
from upay3food_cdp.launch import checks, launched_browser
from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.tunnel.proxy import Tunnel
from upay3food_domain.errors import BrowserError, InvalidInput
from upay3food_runtime.guard import Guard

ECHO = """new Promise(done => {
    const link = new WebSocket('ws://shop.localhost:%d');
    link.onopen = () => link.send('olá');
    link.onmessage = event => done(event.data);
    link.onerror = () => done('failed');
})"""
SPECULATE = """document.head.append(Object.assign(document.createElement('script'), {
    type: 'speculationrules', textContent: JSON.stringify({prefetch: [{urls: ['/speculated']}]})
}))"""


@pytest.fixture(scope="module")
def agent():
    with launch(browser_args=["--ignore-certificate-errors"]) as browser, agent_at(browser.cdp_url) as agent:
        yield agent


@pytest.fixture
def site():
    with Site() as site:
        yield site


def test_plain_http_passes(agent, site):
    assert agent.visit(site.url) is None
    assert agent.run("fetch('/order', {method: 'POST', body: 'açaí'}).then(answer => answer.status)") == 200
    assert site.has_seen("/order açaí")


def test_its_window_is_as_wide_as_a_desktops(agent, site):
    agent.visit(site.url)
    width, height = agent.run("[innerWidth, innerHeight]")
    assert (width >= 1280, height >= 700) == (True, True)


def test_https_passes_with_the_sites_own_certificate(agent):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("shop.localhost").configure_cert(tls)
    with Site(tls) as site:
        assert agent.visit(f"{site.url}/secure") is None
        assert site.has_seen("/secure")


def test_websockets_pass(agent, site):
    agent.visit(site.url)
    with serve(lambda link: link.send(link.recv()), "127.0.0.1", 0) as echo:
        threading.Thread(target=echo.serve_forever, daemon=True).start()
        assert agent.run(ECHO % echo.socket.getsockname()[1]) == "olá"


def test_loopback_only_shows_the_page_a_network_error_for_any_other_host(agent, site):
    assert agent.visit(f"http://shop.invalid:{site.server_port}/") == "net::ERR_SOCKS_CONNECTION_FAILED"
    assert site.received == []


def test_a_context_that_the_agent_opens_has_no_other_way_out(site, monkeypatch):
    tunnel = Tunnel(loopback_only=True)
    monkeypatch.setattr(launched_browser, "Tunnel", lambda **_: tunnel)
    with launch() as browser, sync_playwright() as playwright:
        page = playwright.chromium.connect_over_cdp(browser.cdp_url).new_context().new_page()
        page.goto(f"http://127.0.0.1:{site.server_port}/before")
        tunnel.close()
        with pytest.raises(PlaywrightError, match="ERR_PROXY_CONNECTION_FAILED"):
            page.goto(f"http://127.0.0.1:{site.server_port}/after")
    assert (site.has_seen("/before"), site.has_seen("/after")) == (True, False)


def test_other_hosts_are_looked_up_by_the_tunnel(site, monkeypatch):
    def resolve(host):
        return ["127.0.0.1"] if host == "shop.invalid" else []

    monkeypatch.setattr(launched_browser, "Tunnel", lambda **_: Tunnel(loopback_only=False, resolve=resolve))
    with launch() as browser, agent_at(browser.cdp_url) as agent:
        assert agent.visit(f"http://shop.invalid:{site.server_port}/menu") is None
    assert site.has_seen("/menu")


def test_speculation_rules_fetch_nothing(agent, site, chromium):
    with agent_at(chromium.cdp_url) as control:
        control.visit(site.url)
        control.run(SPECULATE)
        wait_until(lambda: site.has_seen("/speculated"), "an ordinary browser to prefetch")
    site.received.clear()
    states = []
    agent.connection.on("Preload.preloadEnabledStateUpdated", lambda state, _: states.append(state))
    agent.visit(site.url)
    agent.run(SPECULATE)
    agent.connection.call("Preload.enable", session=agent.session)
    assert wait_until(lambda: states, "the browser's word on preloading")[0]["disabledByPreference"]
    assert not site.has_seen("/speculated")


def test_closing_fails_what_is_held_then_cuts_the_tunnel_then_ends_the_browser(site, monkeypatch):
    held, steps = threading.Event(), []
    guard = Guard(stalled_payment(held.set))

    def note(owner, name):
        original = getattr(owner, name)

        def noted(self):
            steps.append((owner, [event.reason for event in guard.events.so_far()[1:]]))
            original(self)

        monkeypatch.setattr(owner, name, noted)

    note(Tunnel, "cut")
    note(BrowserProcess, "close")
    with launch(guard) as browser, agent_at(browser.cdp_url) as agent:
        agent.visit(site.url)
        agent.run(f"fetch('/pay', {{method: 'POST', body: '{PLACEHOLDER}'}}); 0")
        wait_until(held.is_set, "the request to be held")
        browser.on_lost(lambda: steps.append("lost"))
    assert steps[:2] == [(Tunnel, ["detached"]), (BrowserProcess, ["detached"])]
    assert "lost" not in steps
    assert not site.has_seen(PLACEHOLDER)


def test_a_browser_that_is_closed_from_outside_is_reported_as_lost():
    lost = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with launch(cdp_port=port) as browser, agent_at(f"http://127.0.0.1:{port}") as agent:
        assert browser.cdp_url == f"http://127.0.0.1:{port}"
        browser.on_lost(lost.set)
        assert [tab["url"] for tab in agent.tabs()] == ["about:blank"]
        assert not lost.is_set()
        agent.connection.send("Browser.close")
        wait_until(lost.is_set, "the loss to be reported")


def test_a_kept_profile_keeps_a_login_and_nothing_that_was_typed(site, tmp_path):
    with launch(profile=tmp_path / "kept") as browser, agent_at(browser.cdp_url) as agent:
        agent.visit(site.url)
        agent.run("document.cookie = 'login=ana; max-age=3600'")
        agent.run("document.body.innerHTML = '<input name=number>'; document.querySelector('input').focus()")
        agent.run(
            f"document.execCommand('insertText', false, '{PLACEHOLDER}'); history.pushState(0, '', '/next')"
        )
    kept = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert PLACEHOLDER.encode() not in kept
    assert PLACEHOLDER.encode("utf-16-le") not in kept
    with launch(profile=tmp_path / "kept") as browser, agent_at(browser.cdp_url) as agent:
        assert [tab["url"] for tab in agent.tabs()] == ["about:blank"]
        agent.visit(site.url)
        assert agent.run("document.cookie") == "login=ana"


@pytest.mark.parametrize(
    "argument",
    [
        "--no-proxy-server",
        "--proxy-server=http://ana:secret@proxy.invalid",
        "-Proxy-Bypass-List=*",
        "--user-data-dir=x",
        "--remote-debugging-address=x",
        "http://shop.invalid/?secret",
        "--",
    ],
)
def test_an_argument_that_would_undo_the_guarantee_is_refused(argument):
    with pytest.raises(InvalidInput) as refusal:
        launch(browser_args=[argument])
    assert "secret" not in str(refusal.value)


def test_a_browser_that_ignores_the_tunnel_is_not_handed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "_TUNNEL_SECONDS", 1)
    wrapper = tmp_path / "browser"
    wrapper.write_text(f'#!/bin/sh\nexec {shlex.quote(chromium_path())} --no-proxy-server "$@"\n')
    wrapper.chmod(0o755)
    with pytest.raises(BrowserError, match="does not use our tunnel"):
        launch(executable=wrapper)
