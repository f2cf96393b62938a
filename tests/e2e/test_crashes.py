"""Our own crash delivers nothing from a launched browser. The attached mode, which leaks, is the control."""

import tempfile

import pytest

from support.crashes import CHANNELS, FAULTS, dropped, paying_process
from support.launching import agent_at, launch, processes_naming
from upay3food_cdp.liveness import Liveness


@pytest.mark.parametrize("channel", CHANNELS)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_launched_browser_delivers_nothing_then_or_later(fault, channel):
    assert not FAULTS[fault](channel)


@pytest.mark.parametrize("channel", CHANNELS)
@pytest.mark.parametrize("fault", FAULTS)
def test_an_attached_browser_delivers_the_placeholder(fault, channel, shared_chromium):
    assert FAULTS[fault](channel, shared_chromium)


@pytest.mark.parametrize("channel", ["an order by form", "an order by its button"])
def test_only_an_attached_browser_places_the_order_that_a_crash_was_holding(channel, shared_chromium):
    assert (dropped(channel), dropped(channel, shared_chromium)) == (False, True)


def test_a_tunnel_that_did_not_ask_the_browser_would_deliver_it(monkeypatch):
    monkeypatch.setattr(Liveness, "confirm", lambda _: True)
    assert dropped("fetch")


def test_the_next_launch_ends_the_browser_that_a_crash_left_and_removes_its_profile(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with paying_process(tmp_path) as (payer, cdp_url):
        payer.kill()
        payer.wait()
        (left,) = tmp_path.iterdir()
        with agent_at(cdp_url):
            assert processes_naming(left)
        with launch():
            assert processes_naming(left) == []
            assert not left.exists()


def test_a_kept_profile_is_taken_back_from_the_browser_that_a_crash_left(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with paying_process(scratch, profile=tmp_path / "kept") as (payer, _):
        payer.kill()
        payer.wait()
        left = {process.pid for process in processes_naming(tmp_path / "kept")}
        assert left
        with launch(profile=tmp_path / "kept") as browser, agent_at(browser.cdp_url):
            assert not left & {process.pid for process in processes_naming(tmp_path / "kept")}
