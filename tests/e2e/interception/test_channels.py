"""No channel delivers the placeholder. The processor's own log is the judge, and each channel's control
shows that it does deliver when nothing is attached.
"""

import contextlib
import gzip

import pytest

from support.channels import CHANNELS, POST, PageAnalysis
from support.guarding import CARD, PLACEHOLDER, post
from support.stage import http2_listener
from support.waiting import wait_until
from support.wire_relay import forwarded, relayed


@pytest.fixture(scope="module")
def streams():
    with http2_listener() as listener:
        yield listener


@pytest.fixture
def new_scene(context, stage, site, streams, tmp_path):
    streams.received.clear()

    def load():
        page = context.new_page()
        page.goto(stage.url())
        return PageAnalysis(
            page, stage, f"{site.processor_origin}/sessions", streams.url, PLACEHOLDER, tmp_path
        )

    return load


def unpacked(entry):
    return gzip.decompress(entry.body) if "content-encoding" in entry.headers else entry.body


def delivered(site, streams):
    """All that reached a processor, as one text."""
    entries = [f"{entry.query} {entry.headers} {unpacked(entry)}" for entry in site.received]
    return " ".join([*entries, streams.received.decode()])


@pytest.mark.parametrize("name", CHANNELS)
def test_without_the_interceptor_the_channel_delivers(name, new_scene, site, streams):
    for _ in CHANNELS[name][0](new_scene()):
        pass

    wait_until(lambda: PLACEHOLDER in delivered(site, streams), "the placeholder to arrive")


@pytest.mark.parametrize("loaded", ["before_attach", "after_attach"])
@pytest.mark.parametrize("name", CHANNELS)
def test_the_channel_is_relayed_or_failed(name, loaded, new_scene, guard, relay, stage, site, streams):
    channel, expected = CHANNELS[name]
    if name == "redirect_307":
        to_processor = {"location": f"{site.processor_origin}/sessions"}
        relay.answer(relayed("", status=307, headers=to_processor), forwarded(PLACEHOLDER, CARD))
    with contextlib.ExitStack() as attached:
        if loaded == "after_attach":
            guarded = attached.enter_context(guard())
        steps = channel(new_scene())
        next(steps)
        if loaded == "before_attach":
            guarded = attached.enter_context(guard())
        next(steps, None)
        guarded.words(2 if name == "redirect_307" else 1)
    # As a tab closes, its request can be announced twice, and the one that is failed may end first.
    outcome = "relayed" if "relayed" in guarded.words() else guarded.words()[0]
    # A request made after the detach has had further to go than any that the detach let loose.
    post(new_scene().page, f"{site.processor_origin}/last", "")

    assert outcome in expected
    assert PLACEHOLDER not in delivered(site, streams)
    if outcome == "relayed":
        # A real relay forwards once for each key. This one forwards every call.
        keys = [call.body["idempotencyKey"] for call in relay.calls]
        repeats = len(keys) - len(set(keys)) if name.endswith("at_tab_close") else 0
        assert delivered(site, streams).count(CARD) - repeats == 1
        assert {call.body["pageOrigin"] for call in relay.calls} == {stage.origin()}
    else:
        assert relay.calls == []
        assert [entry.path for entry in site.received] == ["/last"]


def leave_a_page_that_sends_when_it_returns(scene):
    """It sends at once when it comes from the back/forward cache; otherwise the test's script is gone."""
    scene.run(f"addEventListener('pageshow', async () => {{ {POST} }});")
    scene.page.goto(scene.stage.url("elsewhere"))


def test_without_the_interceptor_a_page_back_from_the_cache_delivers(new_scene, site, streams):
    scene = new_scene()
    leave_a_page_that_sends_when_it_returns(scene)
    scene.run("history.back();")

    wait_until(lambda: PLACEHOLDER in delivered(site, streams), "the placeholder to arrive")


def test_a_page_cached_before_attach_is_loaded_anew(new_scene, guard, site):
    scene = new_scene()
    leave_a_page_that_sends_when_it_returns(scene)
    with guard():
        scene.page.go_back()
        post(scene.page, f"{site.processor_origin}/last", "")

    assert [entry.path for entry in site.received] == ["/last"]


def test_a_page_cached_after_attach_is_covered_when_it_returns(new_scene, guard, site):
    with guard() as guarded:
        scene = new_scene()
        leave_a_page_that_sends_when_it_returns(scene)
        scene.run("history.back();")

        assert guarded.words(1) == ["relayed"]
    assert [entry.body for entry in site.received] == [f"number={CARD}".encode()]
