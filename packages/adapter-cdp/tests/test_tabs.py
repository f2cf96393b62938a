"""Reading and watching the tabs of a running Chromium."""

from contextlib import closing

import pytest

from support.capturing import ORIGIN, browser_context, seen_text
from support.waiting import wait_until
from upay3food_cdp import read_tabs, watch_tabs
from upay3food_cdp.protocol.connection import Connection
from upay3food_domain.errors import BrowserError, UnreadablePage
from upay3food_html import capture_script, parse_capture

CAPTURE = {"capture_script": capture_script(), "parse_capture": parse_capture}
TOO_DEEP = """let inner = document.body;
    for (let level = 0; level < 600; level++) inner = inner.appendChild(document.createElement('div'));"""


@pytest.fixture(scope="module")
def context(shared_chromium):
    with browser_context(shared_chromium) as context:
        context.route(
            "http://*.localhost/**",
            lambda route: route.fulfill(content_type="text/html", body=f"<p>{route.request.url[7:]}</p>"),
        )
        yield context


@pytest.fixture
def open_tab(context):
    def open_tab(url):
        tab = context.new_page()
        tab.goto(url)
        return tab

    yield open_tab
    for tab in context.pages[1:]:
        tab.close()


def texts(pages):
    return sorted(seen_text(page.root) for page in pages)


def test_every_open_page_is_read_but_no_blank_tab_and_none_of_the_browsers_own(shared_chromium, open_tab):
    for url in (f"{ORIGIN}/a", "http://other.localhost/b", "about:blank", "chrome://version"):
        open_tab(url)
    open_tab("about:blank").set_content("<p>written by an agent</p>")
    pages = list(read_tabs(shared_chromium.cdp_url, **CAPTURE))
    assert texts(pages) == ["other.localhost/b", "shop.localhost/a", "written by an agent"]
    assert {page.url for page in pages} == {f"{ORIGIN}/a", "http://other.localhost/b", None}


def test_reading_and_watching_leave_no_trace_in_the_page(shared_chromium, open_tab):
    tab = open_tab(f"{ORIGIN}/a")
    tab.evaluate("""() => {
        document.body.innerHTML = '<input value="typed"><p style="height:3000px">Total</p>';
        document.querySelector('input').select();
        document.querySelector('input').focus();
        scrollTo(0, 500);
        window.mutations = 0;
        const everything = {subtree: true, childList: true, attributes: true, characterData: true};
        new MutationObserver(() => mutations++).observe(document, everything);
    }""")
    state = "[mutations, Object.keys(window), scrollY, document.activeElement.tagName, `${getSelection()}`]"
    before = tab.evaluate(state)
    assert texts(read_tabs(shared_chromium.cdp_url, **CAPTURE)) == ["Total"]
    with closing(watch_tabs(shared_chromium.cdp_url, **CAPTURE)) as pages:
        assert seen_text(next(pages).root) == "Total"
    assert tab.evaluate(state) == before
    tab.evaluate("document.body.id = 'changed'")
    assert tab.evaluate(state) != before


def test_a_page_cannot_bend_the_capture_by_replacing_what_it_calls(shared_chromium, open_tab):
    open_tab(f"{ORIGIN}/a").evaluate("() => { JSON.stringify = getComputedStyle = () => { throw 'no' } }")
    assert texts(read_tabs(shared_chromium.cdp_url, **CAPTURE)) == ["shop.localhost/a"]


def test_a_tab_past_a_limit_is_named_after_the_others_are_read(shared_chromium, open_tab):
    open_tab(f"{ORIGIN}/a")
    open_tab("http://deep.localhost/?token=secret").evaluate(TOO_DEEP)
    open_tab(f"{ORIGIN}/b")
    pages = []
    with pytest.raises(UnreadablePage, match=r"^the tab on deep\.localhost: .*512"):
        pages.extend(read_tabs(shared_chromium.cdp_url, **CAPTURE))
    assert texts(pages) == ["shop.localhost/a", "shop.localhost/b"]


def test_a_tab_held_by_a_dialog_is_reported_and_its_dialog_left_open(shared_chromium, open_tab):
    tab = open_tab("http://stuck.localhost/")
    with tab.expect_event("dialog") as opened:
        tab.evaluate("setTimeout(() => window.answer = confirm('Sair?'))")
    errors = []
    assert list(read_tabs(shared_chromium.cdp_url, **CAPTURE, on_unreadable=errors.append, timeout=1)) == []
    assert any("stuck.localhost: it does not answer" in str(error) for error in errors)
    opened.value.accept()
    assert tab.evaluate("window.answer") is True


def test_a_watch_follows_changes_navigations_and_new_tabs(shared_chromium, open_tab):
    tab = open_tab(f"{ORIGIN}/a")
    errors = []
    with closing(watch_tabs(shared_chromium.cdp_url, **CAPTURE, on_unreadable=errors.append)) as pages:
        assert seen_text(next(pages).root) == "shop.localhost/a"
        tab.evaluate("document.body.textContent = 'changed'")
        assert seen_text(next(pages).root) == "changed"
        tab.evaluate("history.pushState(null, '', '/routed')")
        assert next(pages).url == f"{ORIGIN}/routed"
        tab.goto("http://other.localhost/b")
        assert seen_text(next(pages).root) == "other.localhost/b"
        open_tab(f"{ORIGIN}/new")
        assert seen_text(next(pages).root) == "shop.localhost/new"
    assert errors == []


def test_closing_a_watch_stops_it_in_the_page(shared_chromium, open_tab):
    tab = open_tab(f"{ORIGIN}/a")
    telling = """const { watch } = upay3foodCapture;
        upay3foodCapture.watch = (send) => (watch(send), () => { document.title = "stopped" });"""
    script = capture_script() + telling
    with closing(
        watch_tabs(shared_chromium.cdp_url, capture_script=script, parse_capture=parse_capture)
    ) as pages:
        next(pages)
        assert tab.title() == ""
    wait_until(lambda: tab.title() == "stopped", "the watch to be stopped")


def test_a_watch_reports_a_page_past_a_limit_and_goes_on(shared_chromium, open_tab):
    tab = open_tab("http://deep.localhost/")
    tab.evaluate(TOO_DEEP)
    errors = []

    def mend(error):
        errors.append(str(error))
        tab.evaluate("document.body.textContent = 'mended'")

    with closing(watch_tabs(shared_chromium.cdp_url, **CAPTURE, on_unreadable=mend)) as pages:
        assert seen_text(next(pages).root) == "mended"
    assert len(errors) == 1
    assert "deep.localhost" in errors[0]


def test_a_watch_ends_with_the_browser_and_a_browser_that_is_gone_is_an_error(chromium):
    with Connection.open(chromium.cdp_url) as connection:
        connection.call("Target.createTarget", {"url": "data:text/html,<p>last</p>"})
    wait_until(lambda: list(read_tabs(chromium.cdp_url, **CAPTURE)), "the tab to load")
    pages = watch_tabs(chromium.cdp_url, **CAPTURE)
    assert seen_text(next(pages).root) == "last"
    chromium.kill()
    assert list(pages) == []
    with pytest.raises(BrowserError):
        list(read_tabs(chromium.cdp_url, **CAPTURE))
