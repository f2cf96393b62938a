"""What does not carry the placeholder arrives as it was sent."""

import pytest

from support.guarding import CARD, PLACEHOLDER, post, post_results, start_post
from support.waiting import wait_until
from support.wire_relay import refused

FILE_HEADER = (
    'Content-Disposition: form-data; name="file"; filename="card.txt"\r\nContent-Type: text/plain\r\n\r\n'
)
ENCRYPTED = '{"encryptedCardNumber": "eyJhbGciOiJSU0EtT0FFUCJ9.a2V5.aXY.Y2lwaGVy.dGFn"}'


@pytest.mark.parametrize(
    "body",
    [f"number={CARD}", f"bin={PLACEHOLDER[:6]}", f"bin={PLACEHOLDER[:8]}", ""],
    ids=["another card", "six-digit BIN", "eight-digit BIN", "an empty body"],
)
def test_another_card_and_a_bin_look_up_arrive(body, page, site, guard, relay):
    with guard() as guarded:
        post(page, f"{site.processor_origin}/look-up?{body}", body)

    assert [(entry.query, entry.body) for entry in site.received] == [(body, body.encode())]
    assert (guarded.guard.events.so_far(), relay.calls) == ((), [])


@pytest.mark.parametrize(
    "body", ["new Blob([])", "new Uint8Array()", "new FormData()", "new URLSearchParams()"]
)
def test_an_empty_body_of_any_kind_is_not_unreadable(body, page, site, guard):
    with guard() as guarded:
        page.evaluate(f"void fetch('{site.processor_origin}/empty', {{method: 'POST', body: {body}}})")
        wait_until(lambda: site.received or guarded.outcomes(), "the request to be settled")

    assert (guarded.words(), len(site.received)) == ([], 1)


def test_a_20_mb_body_arrives_whole(page, site, guard):
    with guard() as guarded:
        page.evaluate(
            "(url) => fetch(url, {method: 'POST', body: 'açaí 12,'.repeat(2_000_000)}).then(() => {})",
            f"{site.processor_origin}/upload",
        )

    assert [entry.body == "açaí 12,".encode() * 2_000_000 for entry in site.received] == [True]
    assert guarded.outcomes() == []


def test_a_text_field_that_looks_like_a_file_header_is_not_a_file(page, site, guard):
    with guard() as guarded:
        page.evaluate(
            """async ([url, text]) => {
                const body = new FormData();
                body.append("note", text);
                await fetch(url, {method: "POST", body});
            }""",
            [f"{site.processor_origin}/notes", FILE_HEADER],
        )

    assert [FILE_HEADER.encode() in entry.body for entry in site.received] == [True]
    assert guarded.outcomes() == []


@pytest.mark.parametrize(
    ("url", "outcomes"),
    [
        ("http://api.hcaptcha.com/check", []),
        ("http://www.google.com/recaptcha/api2/reload", []),
        ("http://www.google.com/pay", ["encrypted_checkout"]),
    ],
)
def test_a_captcha_is_spared_the_rules_for_what_cannot_be_read(url, outcomes, page, stage, guard):
    """The browser's resolver sends both hosts to the stage, on loopback."""
    stage.posts.clear()
    with guard() as guarded:
        post(page, url, ENCRYPTED)

        assert guarded.words(len(outcomes)) == outcomes
    assert stage.posts == ([] if outcomes else [ENCRYPTED.encode()])


def test_a_captchas_host_is_not_spared_the_placeholder(page, stage, guard, relay):
    stage.posts.clear()
    relay.answer(refused("destination_not_allowed"))
    with guard() as guarded:
        assert post(page, "http://api.hcaptcha.com/check", PLACEHOLDER) == "failed"
        assert guarded.words(1) == ["destination_not_allowed"]
    assert stage.posts == []


def test_with_a_merchant_only_the_merchants_tab_is_held_to_those_rules(page, context, stage, site, guard):
    other = context.new_page()
    other.goto(stage.url("mail"))
    with guard(merchant=stage.origin()) as guarded:
        post(other, f"{site.processor_origin}/from-another-site", ENCRYPTED)
        post(page, f"{site.processor_origin}/from-the-shop", ENCRYPTED)

        assert guarded.words(1) == ["encrypted_checkout"]
    assert [entry.path for entry in site.received] == ["/from-another-site"]


def test_a_slow_relay_call_delays_no_other_request(page, site, guard, relay):
    relay.hold()
    with guard():
        start_post(page, f"{site.processor_origin}/sessions", f"number={PLACEHOLDER}")
        relay.wait_for_calls()
        page.evaluate("(url) => fetch(url).then(() => {})", f"{site.processor_origin}/meanwhile")
        relay.release()
        post_results(page)

    assert [entry.path for entry in site.received] == ["/meanwhile", "/sessions"]
