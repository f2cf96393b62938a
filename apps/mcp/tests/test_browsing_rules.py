import pytest

from upay3food_domain.checkout.tool_calls.tool_server import ToolCall
from upay3food_domain.errors import InvalidInput
from upay3food_mcp.browsing_rules import checked
from upay3food_mcp.visited_pages import VisitedPages

CDP = "http://127.0.0.1:9333"
NO_SITE = """file:///tmp/a FILE:/tmp/a view-source:http://a.example chrome://settings about:version data:,a
    javascript:1 blob:http://a.example/1 devtools://devtools /tmp/a http:/a http://localhost:9333/json
    http://[::1]:9333"""


@pytest.mark.parametrize("url", [*NO_SITE.split(), "", None, " file:///tmp/a", "fi\nle:///tmp/a"])
def test_only_a_web_site_is_opened(url):
    with pytest.raises(InvalidInput, match="only a web site"):
        checked(ToolCall("browser_navigate", {"url": url}), CDP)


def test_a_bare_host_is_https():
    given = ["shop.example/a?b=file:", "http://localhost:8000", "about:blank"]
    opened = [checked(ToolCall("browser_navigate", {"url": url}), CDP).arguments["url"] for url in given]
    assert opened == [f"https://{given[0]}", *given[1:]]


@pytest.mark.parametrize("key", ["Control+v", "Meta+KeyV", "ControlOrMeta+Shift+V", "Shift+Insert"])
def test_the_clipboard_is_not_pasted(key):
    assert checked(ToolCall("browser_press_key", {"key": key[-1]}), CDP)
    with pytest.raises(InvalidInput, match="clipboard"):
        checked(ToolCall("browser_press_key", {"key": key}), CDP)


def test_an_items_page_is_the_one_named_for_it_or_else_the_menu_that_offered_it():
    visited, shop = VisitedPages(), "https://shop.example"
    for url, title in [(f"{shop}/7", "Blue MUG | Shop"), (f"{shop}/menu", "Menu"), (f"{shop}/cart", "Cart")]:
        visited.note(f"### Page\n- Page URL: {url}\n- Page Title: {title}\n### Snapshot\nBlue mug, Açaí")
    found = [visited.page_of(item, shop) for item in ("Blue mug", "Açaí", "Vase")]
    assert found == [f"{shop}/7", f"{shop}/menu", None]
    assert visited.page_of("Açaí", "https://other.example") is None
