"""Reading a capture: any text gives a page or `UnreadablePage`."""

import contextlib
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, strategies as st

from support.capturing import Stage, browser_context, elements
from upay3food_domain.errors import UnreadablePage
from upay3food_html import parse_capture

OPEN, END = ["div", 0, {}], 0


def capture(nodes=(OPEN, END), **fields):
    return json.dumps(
        {"format": 1, "time": 1767614400123, "url": "https://a.example/", "nodes": nodes} | fields
    )


def test_a_capture_gives_its_tree_address_and_time():
    page = parse_capture(capture([["p", 0, {"id": "a"}], "Total", ["s", 3, {}], "R$ 1", END, END]))
    text, old = page.root.children
    assert (page.root.tag, page.root.attrs, page.root.parent, text) == ("p", {"id": "a"}, None, "Total")
    assert (old.hidden, old.struck, old.parent, page.root.hidden) == (True, True, page.root, False)
    assert (page.root.box, old.box) == (None, None)
    assert (page.url, page.measured) == ("https://a.example/", True)
    assert page.observed_at == datetime(2026, 1, 5, 12, 0, 0, 123_000, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<html>",
        "[]",
        "[" * 100_000,
        capture(time=1.5),
        capture(time=True),
        capture(time=10**30),
        capture(url=None),
        capture([]),
        capture(["text"]),
        capture([OPEN]),
        capture([OPEN, END, END]),
        capture([OPEN, END, OPEN, END]),
        capture([["div", 0, {"class": 1}], END]),
        capture([OPEN, None, END]),
        capture(boxes=None),
        capture(boxes=[0, 1, 2, 3]),
        capture(boxes=[0, 1, 2, 3, "4"]),
        capture(boxes=[1, 1, 2, 3, 4]),
        capture(boxes=[-1, 1, 2, 3, 4]),
    ],
    ids=lambda text: text[-40:],
)
def test_a_damaged_capture_is_refused(text):
    with pytest.raises(UnreadablePage, match="not a capture"):
        parse_capture(text)


def test_a_capture_from_another_version_names_the_fix():
    with pytest.raises(UnreadablePage, match="extension install"):
        parse_capture(capture(format=2))


@pytest.mark.parametrize(
    ("nodes", "most", "limit"),
    [
        (lambda count: [OPEN] * count + [END] * count, 512, "512"),
        (lambda count: [OPEN, *[OPEN, END] * (count - 1), END], 200_000, "200,000"),
        (lambda count: [OPEN, "x" * count, END], 16 * 2**20 - len(capture([OPEN, "", END])), "16 MB"),
    ],
)
def test_a_capture_is_read_up_to_each_limit_and_refused_past_it(nodes, most, limit):
    assert parse_capture(capture(nodes(most))).root.tag == "div"
    with pytest.raises(UnreadablePage, match=limit):
        parse_capture(capture(nodes(most + 1)))


def test_half_an_emoji_is_replaced_and_a_whole_one_kept():
    page = parse_capture(capture([OPEN, "Açaí 🍓 \ud83c \\ud83c", END]))
    assert page.root.children == ["Açaí 🍓 \ufffd \\ud83c"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
NODES = st.lists(st.sampled_from([OPEN, END, "Total"]) | JSON, max_size=8)


@given(
    st.text()
    | st.builds(capture, NODES)
    | st.builds(capture, time=JSON)
    | st.builds(capture, past_limit=JSON)
)
def test_any_text_gives_a_whole_page_or_its_own_error(text):
    with contextlib.suppress(UnreadablePage):
        for element in elements(parse_capture(text).root):
            assert all(isinstance(child, str) or child.parent is element for child in element.children)


def test_the_script_itself_stops_at_the_limits(shared_chromium):
    nest = """(levels) => {
        let inner = document.body;
        for (let level = 2; level < levels; level++) inner = inner.appendChild(document.createElement('div'));
        inner.append('Total');
    }"""
    with browser_context(shared_chromium) as context:
        stage = Stage(context)
        stage.show("<body>").tab.evaluate(nest, 512)
        deepest = stage.page().root
        while not isinstance(deepest, str):
            deepest = deepest.children[-1]
        assert deepest == "Total"
        stage.show("<body>").tab.evaluate(nest, 513)
        with pytest.raises(UnreadablePage, match="512"):
            stage.page()
        stage.show("<body hidden>").tab.evaluate("() => { document.body.innerHTML = '<br>'.repeat(200_001) }")
        with pytest.raises(UnreadablePage, match="200,000"):
            stage.page()
