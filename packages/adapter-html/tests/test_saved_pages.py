"""Pages however they were saved, and files that are no page."""

import base64
import gc
import quopri
import unicodedata
from datetime import UTC, datetime

import pytest
from hypothesis import given, seed, settings, strategies as st

from support.capturing import by_id, seen_text
from support.pages import SAVED_AT, fixture, order, page_of, quote_of, read, row
from support.requirements import cases
from upay3food_domain.errors import UnreadablePage
from upay3food_html import MAX_BYTES, parse_saved_page, prepare_for_rendering

PAGE = fixture("checkout")
UNDECLARED = PAGE.replace('<meta charset="utf-8">', "")
URL = "https://www.ifood.com.br/pedido/finalizar"


def mhtml(markup, encoding="quoted-printable", charset="utf-8"):
    body = (quopri.encodestring if encoding == "quoted-printable" else base64.encodebytes)(
        markup.encode(charset)
    )
    head = (
        "From: <Saved by Blink>\nSnapshot-Content-Location: https://shop.example/checkout\n"
        "Date: Sat, 10 Jan 2026 12:00:00 -0300\nMIME-Version: 1.0\n"
        'Content-Type: multipart/related;\n\ttype="text/html";\n\tboundary="----Part--"\n\n\n'
        f"------Part--\nContent-Type: text/html\nContent-Transfer-Encoding: {encoding}\n\n"
    )
    tail = b"\n------Part--\nContent-Type: text/css\n\np {}\n------Part----\n"
    return (head.encode() + body + tail).replace(b"\n", b"\r\n")


SAVED = {
    "utf-8 with a mark": PAGE.encode("utf-8-sig"),
    "utf-8 undeclared": UNDECLARED.encode(),
    "utf-8 declared as latin-1": PAGE.replace("utf-8", "iso-8859-1").encode(),
    "utf-16": PAGE.encode("utf-16"),
    "utf-16-be": ("\ufeff" + PAGE).encode("utf-16-be"),
    "utf-8 declared as windows-1252": PAGE.replace("utf-8", "windows-1252").encode(),
    "windows-1252 declared as latin-1": PAGE.replace("utf-8", "iso-8859-1").encode("cp1252"),
    "windows-1252 declared": PAGE.replace("utf-8", "windows-1252").encode("cp1252"),
    "windows-1252 undeclared": UNDECLARED.encode("cp1252"),
    "windows-1252 declared as utf-8": PAGE.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", PAGE).encode(),
    "entities": PAGE.encode("ascii", "xmlcharrefreplace"),
    "crlf": PAGE.replace("\n", "\r\n").encode(),
    "cr": PAGE.replace("\n", "\r").encode(),
    "end tags left out": PAGE.replace("</body>", "").replace("</html>", "").encode(),
    "mhtml": mhtml(PAGE),
    "mhtml with lf": mhtml(PAGE).replace(b"\r\n", b"\n"),
    "mhtml with cr": mhtml(PAGE).replace(b"\r\n", b"\r"),
    "mhtml with padded lines": mhtml(PAGE).replace(b"\r\n", b" \t\r\n"),
    "mhtml with a mark": mhtml(PAGE).decode().encode("utf-8-sig"),
    "mhtml saved again as utf-16": mhtml(PAGE).decode().encode("utf-16"),
    "mhtml with a binary image": mhtml(PAGE).replace(b"p {}", bytes(range(256))),
    "mhtml in base64": mhtml(PAGE, "base64"),
    "mhtml in windows-1252": mhtml(UNDECLARED, charset="cp1252"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_page_reads_the_same_however_it_was_saved(way):
    assert quote_of(SAVED[way]) == quote_of(PAGE)
    assert (
        quote_of(prepare_for_rendering(SAVED[way], modified_at=SAVED_AT).content)["items"][0]["title"]
        == "Açaí 700ml"
    )


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("iso-8859-1", "Maçã £5"),
        ("windows-1250", "Wysyłka 12,99 zł, 349 Kč"),
        ("windows-1251", "Доставка 5,00 лв."),
        ("shift_jis", "送料 400円"),
        ("euc-jp", "送料 400円"),
        ("gbk", "运费 40元"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares_unless_an_editor_made_it_utf8(encoding, text):
    markup = f'<meta charset="{encoding}"><p>{text}</p>'
    assert {seen_text(page_of(markup.encode(way)).root) for way in (encoding, "utf-8")} == {text}


def test_the_url_and_the_time_come_from_the_caller_then_the_archive_then_the_file():
    given_at = datetime(2026, 2, 1, tzinfo=UTC)
    told = parse_saved_page(mhtml(PAGE), url="https://a.example/", observed_at=given_at, modified_at=SAVED_AT)
    assert (told.url, told.observed_at) == ("https://a.example/", given_at)
    archived = page_of(mhtml(PAGE))
    assert (archived.url, archived.observed_at) == (
        "https://shop.example/checkout",
        datetime(2026, 1, 10, 15, tzinfo=UTC),
    )
    assert (page_of(PAGE).url, page_of(PAGE).observed_at) == (URL, SAVED_AT)
    assert (
        page_of('<link rel="canonical" href="https://b.example/cart"><p>Cart</p>').url
        == "https://b.example/cart"
    )
    assert page_of("<p>Cart</p>").url is None


def test_a_saved_from_comment_gets_its_hyphens_back():
    assert "/acai-da-praca---centro/" in page_of(fixture("restaurant")).url


def test_a_template_is_not_shown_but_a_declarative_shadow_root_is():
    assert read(f"<template>{order()}</template>").quote is None
    shadow = order(items="<slot name=items></slot>", total="<slot>R$ 1,00</slot>")
    light = f"<div slot=items>{row('2x Açaí', 'R$ 40,00')}</div><p slot=none>1x Suco R$ 5,00</p>R$ 40,00"
    assert quote_of(f"<x-bag><template shadowrootmode=open>{shadow}</template>{light}</x-bag>")["valid"]


@pytest.mark.parametrize("tag", ["dialog", "details"])
def test_a_dialog_or_details_shows_only_when_open(tag):
    assert read(f"<{tag}>{order()}</{tag}>").quote is None
    assert quote_of(f"<{tag} open>{order()}</{tag}>")["valid"]


@pytest.mark.parametrize(
    ("content", "kept"),
    [
        ("<a>Minha conta</a>", False),
        ("<p>Total</p>", True),
        ("<p>Summe 12,90 €</p>", True),
        ("<input type=radio checked>", True),
    ],
)
def test_hidden_content_is_kept_only_if_it_may_be_a_summary_or_holds_a_choice(content, kept):
    page = page_of(f"<div id=hidden hidden>{content}</div><div id=shown>{content}</div>")
    assert [bool(by_id(page, name).children) for name in ("hidden", "shown")] == [kept, True]


def whole(body):
    return f"<html><body>{body}</body></html>".encode()


REFUSED = {
    "empty": (lambda: b"", "empty"),
    "blank": (lambda: b"\xef\xbb\xbf \r\n", "empty"),
    "pdf": (lambda: b"%PDF-1.7\n<html>", "a PDF"),
    "png": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(40), "an image"),
    "jpeg": (lambda: b"\xff\xd8\xff\xe0" + bytes(40), "an image"),
    "zip": (lambda: b"PK\x03\x04" + bytes(40), "archive"),
    "binary": (lambda: bytes(range(256)) * 20, "binary"),
    "utf-16 with no mark": (lambda: "<p>Total</p>".encode("utf-16-le"), "byte order mark"),
    "text like a header": (lambda: b"Total: R$ 5,00", "plain text"),
    "text": (lambda: b"Subtotal R$ 5,00\nTotal R$ 5,00", "plain text"),
    "challenge": (lambda: b"<title>Just a moment...</title><p>Enable JavaScript</p>", "challenge"),
    "large": (lambda: whole("a" * MAX_BYTES), "16 MB"),
    "many elements": (lambda: whole("<p>a</p>" * 200_001), "200,000 elements"),
    "many void elements": (lambda: whole("<br>" * 3_000_000), "200,000 elements"),
    "just too deep": (lambda: whole("<div>" * 511 + "</div>" * 511), "512 levels"),
    "very deep": (lambda: whole("<div>" * 100_000 + "</div>" * 100_000), "512 levels"),
    "deep behind stray end tags": (lambda: whole("<div></span>" * 100_000), "512 levels"),
    "deep in self-closed tags": (lambda: whole("<div/>" * 100_000), "512 levels"),
    "deep in lists": (lambda: whole("<li><dd>" * 50_000), "512 levels"),
    "formatting never closed": (
        lambda: whole("<p>" + "".join(f"<b id={n}>" for n in range(2000)) + "<p>a" * 6000),
        "200,000 elements",
    ),
    "many attributes": (
        lambda: whole("<p " + " ".join(f"a{n}='>'" for n in range(50_000)) + ">"),
        "attributes",
    ),
    "mhtml of many parts": (
        lambda: mhtml(PAGE).replace(b"p {}", b"\n------Part--\n" * 20_000),
        "20,000 parts",
    ),
    "mhtml cut short": (lambda: mhtml(PAGE)[:-400], "truncated"),
    "mhtml with no page": (
        lambda: mhtml(PAGE).replace(b"Content-Type: text/html", b"Content-Type: image/png"),
        "no HTML",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_page_or_past_a_limit_is_refused_in_one_line(case):
    make, cause = REFUSED[case]
    with pytest.raises(UnreadablePage, match=cause) as refusal:
        page_of(make())
    assert "\n" not in str(refusal.value)


def test_a_page_at_the_depth_limit_is_read():
    nested = "".join(f"<div><p>Nota {level}</p>" for level in range(504))
    assert quote_of(whole(nested + order() + "</div>" * 504))["valid"]


def test_sloppy_markup_and_tags_in_scripts_are_not_depth():
    sloppy = "<ul>" + "<li><span><a href=/>Loja" * 2000 + "</ul>" + "<p><font>Nota</p>" * 20
    tags, shapes = "<div>" * 6000, "<path d='M0 0'/>" * 6000
    assert quote_of(whole(f"<SCRIPT>{tags}</SCRIPT><!--{tags}--><svg>{shapes}</svg>{order()}{sloppy}"))[
        "valid"
    ]


def test_a_very_long_list_of_options_is_read():
    assert quote_of(whole(f"<select>{'<option>Cidade' * 150_000}</select>{order()}"))["valid"]


def test_a_file_cut_anywhere_in_its_order_is_refused_as_truncated():
    data = PAGE.encode()
    for end in [
        *range(data.index(b"<head>") + 6, data.index(b"<body>"), 7),
        *range(data.index(b"<main") + 1, data.index(b"</main>")),
    ]:
        with pytest.raises(UnreadablePage, match="truncated"):
            page_of(data[:end])


MARKUP = [
    "<",
    ">",
    "/",
    "div",
    "<!--",
    "-->",
    "<script>",
    "<svg>",
    "<template shadowrootmode=open>",
    "<slot>",
    "<frameset>",
    '="',
    " style=left:1e9",
]


@seed(1)
@settings(max_examples=cases(300))
@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(MARKUP), max_size=30).map(lambda parts: "".join(parts).encode() + b"</html>")
    | st.tuples(st.integers(0, 400), st.binary(max_size=9)).map(
        lambda cut: SAVED["mhtml"][: cut[0]] + cut[1] + SAVED["mhtml"][cut[0] + 3 :]
    )
)
def test_any_bytes_give_a_page_or_the_adapters_own_error(data):
    try:
        outcome = page_of(data).root.tag
    except UnreadablePage:
        outcome = "refused"
    assert outcome in ("html", "refused")


def test_opening_a_page_leaves_the_garbage_collector_running():
    """It belongs to the caller's whole process. Paused, it would make one pass at most, at the end."""
    before = sum(generation["collections"] for generation in gc.get_stats())
    page_of(whole("<p>a</p>" * 5 * gc.get_threshold()[0]))
    assert sum(generation["collections"] for generation in gc.get_stats()) > before + 2


def test_a_pix_code_on_several_lines_of_a_field_leaves_the_rows_after_it_readable():
    field = "<textarea>00020101021226\n5204000053039865802BR\n6304ABCD</textarea>"
    assert quote_of(field + order())["total_cents"] == 4000
