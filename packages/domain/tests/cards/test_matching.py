import base64
import gzip
import json
import zlib
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, strategies as st

from support.pauses import PLACEHOLDER, SHOP, VAULT
from upay3food_domain.cards.matching import HeldPlaceholder, Match, is_outside_checkout
from upay3food_domain.cards.number_forms import holds_number, number_pattern
from upay3food_domain.cards.unpacking import MAX_INFLATED_BYTES, base64_readings
from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.requests import BrowserRequest

HELD = HeldPlaceholder(PLACEHOLDER, "inj_1")
SEPARATORS = ["", " ", "-", ".", "\u00a0", "\u202f", " - "]


def split(separator, number=PLACEHOLDER):
    return separator.join(number[at : at + 4] for at in range(0, len(number), 4))


def match(body=None, *, url=f"{VAULT}/pay", headers=None, complete=True):
    body = body.encode() if isinstance(body, str) else body
    return HELD.match(BrowserRequest("POST", url, headers or {}, body, complete))


def every_byte_escaped(text):
    return "".join(f"%{byte:02X}" for byte in text.encode())


def raw_deflate(data):
    return zlib.compress(data, wbits=-15)


SPELLINGS = {
    "plain": str,
    "percent": quote,
    "form": quote_plus,
    "form twice": lambda text: quote(quote_plus(text)),
    "every byte": every_byte_escaped,
    "every byte, lower case": lambda text: every_byte_escaped(text).lower(),
    "every byte twice": lambda text: quote(every_byte_escaped(text)),
    "json": json.dumps,
    "json in json": lambda text: json.dumps(json.dumps(text)),
    "json in a form": lambda text: quote_plus(json.dumps(text)),
    "every character in json": lambda text: "".join(f"\\u{ord(c):04x}" for c in text),
}
PACKINGS = {
    "base64": base64.b64encode,
    "url-safe base64": lambda data: base64.urlsafe_b64encode(data).rstrip(b"="),
    "wrapped base64": base64.encodebytes,
    "wrapped base64 in json": lambda data: json.dumps({"d": base64.encodebytes(data).decode()}).encode(),
    "base64 twice": lambda data: base64.b64encode(base64.b64encode(data)),
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "raw deflate": raw_deflate,
    "a gzip part": lambda data: b"--b\r\n\r\n" + gzip.compress(data) + b"\r\n--b--",
    "gzip in base64 in a form": lambda data: (
        b"d=" + quote_plus(base64.b64encode(gzip.compress(data))).encode()
    ),
    "deflate in base64": lambda data: b'{"d":"%s"}' % base64.b64encode(zlib.compress(data)),
    "base64 in gzip": lambda data: gzip.compress(base64.b64encode(data)),
    "utf-16": lambda data: data.decode().encode("utf-16-le"),
    "latin-1": lambda data: ("é" + data.decode()).encode("latin-1", "ignore"),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_the_number_is_relayed_in_every_text_form_from_the_body_or_the_url(spell):
    for separator in SEPARATORS:
        text = spell(split(separator))
        assert match(f"a=1&n={text}&b=2") is Match.TEXT
        assert match(url=f"{VAULT}/pay?n={text}") is Match.TEXT
        assert number_pattern(PLACEHOLDER).sub("#", text).strip('\\"%2') == "#"
        assert match(spell(split(separator, "4000056655665557"))) is Match.NOTHING


@pytest.mark.parametrize("pack", PACKINGS.values(), ids=PACKINGS)
@given(before=st.text("abc{}:,ã?>", max_size=90), separator=st.sampled_from(SEPARATORS))
def test_the_number_is_failed_in_every_packed_form_at_any_offset(pack, before, separator):
    assert match(pack(f'{before}"{split(separator)}"'.encode())) is Match.PACKED
    assert match(pack(f'{before}"{split(separator, "4000056655665557")}"'.encode())) is Match.NOTHING


@given(st.lists(st.text("AZaz09+/", max_size=40), max_size=8), st.sampled_from([0, 1, 2047, 2048, 2049]))
def test_every_long_run_of_base64_is_read_from_each_of_its_four_alignments(words, short_words_before):
    letters = "".join(word for word in words if len(word) >= 16)
    rests = [letters[skip:] for skip in range(4) if letters]
    text = "a," * short_words_before + ",".join(words)
    assert list(base64_readings(text.encode())) == [base64.b64decode(r + "A" * (-len(r) % 4)) for r in rests]


def test_a_base64_number_in_the_url_is_failed():
    assert match(url=f"{VAULT}/p.gif?d={base64.b64encode(PLACEHOLDER.encode()).decode()}") is Match.PACKED


@pytest.mark.parametrize("text", [PLACEHOLDER[:6], PLACEHOLDER[:8], PLACEHOLDER[:-1], split("x")])
def test_a_prefix_or_scattered_digits_are_not_the_number(text):
    assert match(f"bin={text}") is Match.NOTHING


@pytest.mark.parametrize(
    "value", [PLACEHOLDER, "Basic " + base64.b64encode(b"u:" + PLACEHOLDER.encode()).decode()]
)
def test_the_number_in_a_header_alone_is_failed(value):
    assert match("{}", headers={"X-Card": value}) is Match.HEADER
    assert match(PLACEHOLDER, headers={"X-Card": value}) is Match.TEXT


def test_a_number_in_the_url_is_not_relayed_with_a_body_that_the_wire_cannot_carry():
    url = f"{VAULT}/pay?n={PLACEHOLDER}"
    assert match(b"\xff\xfe", url=url) is Match.PACKED
    assert match(b"", url=url, complete=False) is Match.PARTLY_UNREADABLE


def test_a_body_that_cannot_be_searched_is_unreadable():
    assert match("a=1", complete=False) is Match.UNREADABLE
    assert match(b"\x1b\x03", headers={"Content-Encoding": "br"}) is Match.UNREADABLE
    bomb = gzip.compress(bytes(MAX_INFLATED_BYTES + 1), 1)
    assert match(bomb) is Match.UNREADABLE
    assert holds_number(bomb, PLACEHOLDER)


def test_a_text_field_that_looks_like_a_file_part_is_ordinary():
    assert match('--b\r\nContent-Disposition: form-data; name="f"; filename="a.pdf"\r\n\r\n') is Match.NOTHING


@pytest.mark.parametrize(
    "body",
    [
        '{"paymentMethod": {"encryptedCardNumber": "eyJhbGciOiJSU0EtT0FFUCJ9.a.b.c.d"}}',
        json.dumps({"state": json.dumps({"encryptedCardNumber": "adyenjs_0_1_25$abc"})}),
        "state=" + quote_plus('{"encryptedCard": "V++53ir0"}'),
        "payment%5BencryptedCard%5D=V%2B%2B53ir0",
        '--b\r\nContent-Disposition: form-data; name="encryptedCard"\r\n\r\nV++53ir0\r\n--b--',
    ],
)
def test_a_card_that_the_page_encrypted_is_failed(body):
    assert match(body) is Match.ENCRYPTED


@pytest.mark.parametrize(
    "body",
    [
        '{"fieldType": "encryptedCardNumber", "a": "b"}',
        '{"valid": {"encryptedCardNumber": true}}',
        '{"encryptedCard": "", "method": "pix"}',
        "encryptedCard=&method=pix",
        '{"encryptedBin": "eyJhbGciOiJSU0EtT0FFUCJ9.a.b.c.d"}',
    ],
)
def test_the_name_of_an_encrypted_field_is_not_a_card(body):
    assert match(body) is Match.NOTHING


@pytest.mark.parametrize(
    ("url", "page", "merchant", "spared"),
    [
        ("https://api.hcaptcha.com/x", SHOP, None, True),
        ("https://www.recaptcha.net/x", SHOP, SHOP, True),
        ("https://challenges.cloudflare.com/x", SHOP, None, True),
        ("https://www.google.com/recaptcha/api2/reload", SHOP, None, True),
        ("https://www.google.com/pay", SHOP, None, False),
        ("https://nothcaptcha.com/x", SHOP, None, False),
        ("https://hcaptcha.com.example/recaptcha/", SHOP, None, False),
        (VAULT, "chrome-extension://abc", None, True),
        (VAULT, "https://mail.example", SHOP, True),
        (VAULT, "https://mail.example", None, False),
        (VAULT, SHOP, SHOP, False),
        (VAULT, None, SHOP, False),
    ],
)
def test_only_captchas_extensions_and_other_sites_are_spared(url, page, merchant, spared):
    assert is_outside_checkout(BrowserRequest("POST", url), page, merchant) is spared


@pytest.mark.parametrize(
    "unit",
    [
        "4",
        "4 0-",
        "4000 0566 5566 555 ",
        " ",
        "%25",
        "%",
        "\\",
        "\\u0020",
        "ncryptedCard",
        "abcdefghijklmno,",
        "\x1f\x8b\x08x\x9c",
    ],
)
def test_a_large_body_of_near_misses_is_searched_to_its_end(unit):
    # A search that is quadratic in a megabyte would outlast the suite's time limit many times over.
    body = ("4000" + unit * (2**20 // len(unit))).encode("latin-1")
    assert not match(body).is_certain
    assert match(body + b";" + PLACEHOLDER.encode()).is_certain


FRAGMENTS = st.sampled_from(
    [b"%", b"%25", b"\\u", b"\x1f\x8b\x08", b"x\x9c", b"4000", b"A" * 17, b"=", b"\0"]
)


@given(
    st.lists(FRAGMENTS | st.binary(max_size=20)).map(b"".join),
    st.text(),
    st.dictionaries(st.text(), st.text()),
)
def test_any_request_gets_a_verdict_and_the_number_is_found_among_anything(noise, url, headers):
    assert not match(noise, url=url, headers=headers).is_certain
    assert match(noise + PLACEHOLDER.encode() + noise, url=url, headers=headers).is_certain
    assert is_outside_checkout(BrowserRequest("POST", url), None, None) in (True, False)


def test_a_placeholder_is_read_as_typed_and_never_shown():
    assert HeldPlaceholder(split(" ") + "\n", "inj_1") == HELD
    assert PLACEHOLDER not in repr(HELD)
    for number, ref in ((PLACEHOLDER[:8], "inj_1"), (PLACEHOLDER + "x", "inj_1"), (PLACEHOLDER, PLACEHOLDER)):
        with pytest.raises(InvalidInput) as error:
            HeldPlaceholder(number, ref)
        assert PLACEHOLDER[:8] not in str(error.value)


@given(st.data(), st.sampled_from([PLACEHOLDER, "378282246310005", "2525252520202020"]))
def test_every_character_may_be_spelt_its_own_way_after_any_stray_escape(data, number):
    spellings = st.sampled_from(
        [
            str,
            every_byte_escaped,
            *(SPELLINGS[name] for name in ("every byte twice", "every character in json")),
        ]
    )
    gaps = st.text(" -.\u00a0\u202f", max_size=2)
    characters = "".join(digit + data.draw(gaps) for digit in number)
    text = "".join(data.draw(spellings)(character) for character in characters)
    stray = data.draw(st.sampled_from(["", "%", "%2", "%3", "\\", "\\u", "\\u00", "\\u003"]))
    assert HeldPlaceholder(number, "inj_1").match(BrowserRequest("GET", stray + text)) is Match.TEXT
