import pytest
from hypothesis import given, strategies as st

from upay3food_domain.cards.page_response import page_response
from upay3food_domain.cards.wire import Relayed, forwarded_headers, idempotency_key
from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.origins import is_loopback, merchant_origin, origin_of


def test_the_key_is_the_hash_of_method_url_and_body():
    key = idempotency_key("POST", "https://pay.example/sessions", '{"n":"4242424242424242","name":"João"}')
    assert key == "c4ec40f97fb344febdae3800293a65c4d3f8c5593bf682446806de46e043f560"


def test_only_listed_headers_of_a_sane_length_are_forwarded():
    headers = {
        "Accept": "a" * 8192,
        "Content-Type": "a" * 8193,
        "Shopify-Identification-Signature": "sig",
        "Origin": "https://frame.example",
        "Cookie": "a=1",
        "Sec-Fetch-Site": "cross-site",
    }
    assert list(forwarded_headers(headers)) == ["accept", "shopify-identification-signature"]
    with_more = forwarded_headers(headers, ["Origin", "cookie", "sec-fetch-site"])
    assert list(with_more) == ["accept", "shopify-identification-signature", "origin"]


def test_the_page_gets_no_framing_headers_and_each_cookie_apart():
    headers = {
        "Content-Type": "text/plain",
        "Content-Length": "1",
        "Content-Encoding": "gzip",
        "Transfer-Encoding": "chunked",
        "Connection": "close, X-Hop",
        "X-Hop": "1",
        "Set-Cookie": "a=1, b=2",
    }
    response = page_response(Relayed(499, headers, "ação", ("a=1", "b=2")), withheld_origin=None)
    assert (response.status, response.body) == (499, "ação".encode())
    assert response.headers == (("Content-Type", "text/plain"), ("set-cookie", "a=1"), ("set-cookie", "b=2"))


def test_a_cookie_that_is_only_among_the_headers_is_kept_beside_the_listed_ones():
    response = page_response(Relayed(200, {"set-cookie": "c=3"}, "", ("a=1",)), withheld_origin=None)
    assert response.headers == (("set-cookie", "c=3"), ("set-cookie", "a=1"))


def test_a_header_that_the_browser_would_reject_is_mended_or_dropped():
    headers = {"x-note": "a\r\nb", "bad name": "1", ":status": "200", "set-cookie": "a=1\nb=2"}
    assert page_response(Relayed(200, headers), withheld_origin=None).headers == (
        ("x-note", "a  b"),
        ("set-cookie", "a=1"),
        ("set-cookie", "b=2"),
    )


def test_cors_is_granted_only_where_the_processor_never_saw_the_origin():
    answer = Relayed(200, {"Access-Control-Allow-Origin": "*"})
    assert dict(page_response(answer, withheld_origin="https://frame.example").headers) == {
        "access-control-allow-origin": "https://frame.example",
        "access-control-allow-credentials": "true",
    }
    assert dict(page_response(answer, withheld_origin=None).headers) == answer.headers


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://user:pw@Shop.Example:443/a?b#c", "https://shop.example"),
        ("http://[::1]:8080/", "http://[::1]:8080"),
        ("https://shop.example\\@other.example/", "https://shop.example"),
        ("https://açaí.example", "https://xn--aa-4iaz.example"),
        ("blob:https://shop.example/1", "https://shop.example"),
        ("about:blank", None),
        ("https://shop.example:port", None),
    ],
)
def test_an_origin_is_written_as_a_browser_writes_it(url, origin):
    assert origin_of(url) == origin


@given(st.text() | st.text("htps:/[]@.\\é1%").map("https://".__add__))
def test_any_text_has_a_stable_origin_or_none(text):
    origin = origin_of(text)
    assert origin is None or origin_of(origin) == origin


def test_a_merchant_is_named_by_host_or_by_any_of_its_pages():
    assert (
        merchant_origin(" shop.example ")
        == merchant_origin("https://shop.example/a")
        == "https://shop.example"
    )
    for typed in ("", "ftp://shop.example", "a shop"):
        with pytest.raises(InvalidInput):
            merchant_origin(typed)


def test_loopback_is_known_without_a_look_up():
    assert all(map(is_loopback, ["localhost", "a.LOCALHOST.", "127.0.0.2", "[::1]"]))
    assert not any(map(is_loopback, ["localhost.example", "127.0.0.1.example", "0.0.0.0", ""]))
