"""Rendering saved pages: their styles count, and their scripts and links lead nowhere."""

import socketserver
import threading
from datetime import UTC, datetime

import pytest

from support.capturing import Stage, browser_context, seen_text
from support.chromium import chromium_path
from support.waiting import wait_until
from upay3food_cdp.rendering import Renderer
from upay3food_domain.errors import BrowserError, UnreadablePage
from upay3food_html import capture_script, parse_capture

CAPTURE = {"capture_script": capture_script(), "parse_capture": parse_capture}
SAVED_AT = datetime(2026, 1, 5, 12, tzinfo=UTC)
CSS = ".closed{position:fixed;right:-400px;width:400px} .old{text-decoration:line-through}"
BODY = '<p class="closed">Total R$ 9,00</p><p>Açaí <span class="old">R$ 34,99</span> R$ 29,99</p>'


@pytest.fixture(scope="module")
def renderer():
    with Renderer(**CAPTURE, executable=chromium_path()) as renderer:
        yield renderer


@pytest.fixture(scope="module")
def stage(shared_chromium):
    with browser_context(shared_chromium) as context:
        yield Stage(context)


@pytest.fixture
def listener():
    """Counts connections, so that a preconnect shows as well as a request."""
    with socketserver.TCPServer(("127.0.0.1", 0), lambda *_: server.callers.append(1)) as server:
        server.callers = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def shown(renderer, html, **options):
    page = renderer.render(html.encode("utf-8-sig"), ".html", None, SAVED_AT, **options)
    return seen_text(page.root, struck=False)


def archive(html):
    return (
        'MIME-Version: 1.0\r\nContent-Type: multipart/related; type="text/html"; boundary="cut"\r\n\r\n'
        "--cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: binary\r\n"
        f"Content-Location: http://shop.localhost/\r\n\r\n{html}\r\n--cut--\r\n"
    ).encode()


def test_a_pages_own_styles_decide_what_is_hidden_and_crossed_out(renderer):
    assert shown(renderer, f"<style>{CSS}</style>{BODY}") == "Açaí R$ 29,99"


def test_an_archive_saved_by_the_browser_is_measured_and_keeps_the_address_and_time_given(renderer, stage):
    tab = stage.show(f"<style>{CSS}</style>{BODY}").tab
    saved = tab.context.new_cdp_session(tab).send("Page.captureSnapshot")["data"].encode()
    page = renderer.render(saved, ".mhtml", "https://shop.example/cart", SAVED_AT)
    assert seen_text(page.root, struck=False) == "Açaí R$ 29,99"
    assert (page.url, page.observed_at, page.measured) == ("https://shop.example/cart", SAVED_AT, True)


def test_stylesheets_saved_with_the_page_are_used_and_no_other_file_is(renderer, tmp_path):
    folder = tmp_path / "Meus pedidos #1"
    (folder / "açaí_files").mkdir(parents=True)
    (folder / "açaí_files" / "site.css").write_text(CSS)
    (tmp_path / "outside.css").write_text("p{display:none}")
    (folder / "link.css").symlink_to(tmp_path / "outside.css")
    sheets = ["./açaí_files/site.css?v=2", "../outside.css", "..%2Foutside.css", "link.css", "missing.css"]
    html = "".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in sheets) + BODY
    assert shown(renderer, html, folder=folder) == "Açaí R$ 29,99"
    assert shown(renderer, html) == "Total R$ 9,00 Açaí R$ 34,99 R$ 29,99"


@pytest.mark.parametrize("suffix", [".html", ".mhtml"])
def test_rendering_runs_no_script_and_opens_no_connection(renderer, stage, listener, suffix, tmp_path):
    there = f"http://127.0.0.1:{listener.server_address[1]}"
    html = f"""<link rel="preconnect" href="{there}"><link rel="prefetch" href="{there}/next">
        <link rel="stylesheet" href="{there}/a.css"><style>@import "{there}/b.css";</style>
        <p id="p" style="background:url({there}/c.png)">saved</p><img src="{there}/d.png">
        <iframe src="{there}/frame"></iframe><object data="{there}/e"></object><video src="{there}/f"></video>
        <script>p.textContent = "script ran"</script><svg onload="p.textContent = 'script ran'"></svg>"""
    redirecting = f'<meta http-equiv="refresh" content="0;url={there}/away">{html}'
    content = archive(redirecting) if suffix == ".mhtml" else redirecting.encode()
    assert seen_text(renderer.render(content, suffix, None, SAVED_AT).root) == "saved"
    assert listener.callers == []

    (tmp_path / "control.html").write_text(html)
    stage.tab.goto((tmp_path / "control.html").as_uri())
    assert stage.tab.inner_text("#p") == "script ran"
    wait_until(lambda: listener.callers, "an ordinary browser to connect")


def test_a_page_is_shown_as_it_was_with_scripts_on_and_its_animations_over(renderer):
    html = """<noscript><style>p{display:none}</style>Ative o JavaScript</noscript>
        <style>@keyframes in{from,99%{opacity:0}} p{animation:in 1000s}</style><p>Total</p>"""
    assert shown(renderer, html) == "Total"


def test_a_page_that_cannot_be_rendered_does_not_spoil_the_next(renderer):
    with pytest.raises(UnreadablePage, match="without --render"):
        renderer.render(b"not an archive", ".mhtml", None, SAVED_AT)
    assert shown(renderer, "<p>next</p>") == "next"


def test_a_missing_browser_is_named(tmp_path):
    with (
        Renderer(**CAPTURE, executable=tmp_path / "no-chrome") as renderer,
        pytest.raises(BrowserError, match="no-chrome"),
    ):
        shown(renderer, BODY)
