"""Our own crash delivers no held request from a launched browser, and no waiting press from any browser.

The attached mode, which lets a held request go, is the control for requests.
"""

import tempfile

import pytest

from support.crashes import CHANNELS, FAULTS, PRESSES, dropped, killed, paying_process, unguarded
from support.launching import agent_at, launch, processes_naming
from upay3food_cdp.tunnel.liveness import LivenessCheck

# A round that kills starts a process, so only the quicker fault is tried on every channel.
ROUNDS = [*(("dropped socket", channel) for channel in CHANNELS), ("SIGKILL", "fetch"), ("SIGKILL", "form")]


@pytest.mark.parametrize(("fault", "channel"), ROUNDS)
def test_only_an_attached_browser_delivers_the_placeholder_then_or_later(fault, channel, shared_chromium):
    assert (FAULTS[fault](channel), FAULTS[fault](channel, shared_chromium)) == (False, True)


def test_only_an_attached_browser_places_an_order_that_was_held_with_no_press(shared_chromium):
    assert (dropped("an order by fetch"), dropped("an order by fetch", shared_chromium)) == (False, True)


@pytest.mark.parametrize("press", PRESSES)
def test_a_press_that_waited_places_nothing_however_the_agent_presses_again(press, shared_chromium):
    assert (dropped(press, shared_chromium), unguarded(press, shared_chromium)) == (False, True)


def test_a_guard_that_is_killed_while_a_press_waits_places_nothing_launched_or_attached(shared_chromium):
    assert (killed("a click"), killed("a click", shared_chromium)) == (False, False)


def test_a_tunnel_that_did_not_ask_the_browser_would_deliver_it(monkeypatch):
    monkeypatch.setattr(LivenessCheck, "confirm", lambda _: True)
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
