"""A word on what a file is, when it is not the shop's page."""

import re

from upay3food_domain.errors import UnreadablePage

_SAVE_AS = "save the page with Ctrl+S as .html or .mhtml"
_SIGNATURES = (
    (rb"\s*%PDF-", "a PDF"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\x00|MM\x00\*|BM.{4}\x00{4}|.{4}ftyp(?:hei|avi|mif)",
        "an image",
    ),
    (rb"(?:<\?xml[^>]*>\s*)?<svg[\s>]", "an image"),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!", "a compressed archive"),
    (rb"bplist00", "a Safari web archive"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_TAG = re.compile(r"<(?:[a-zA-Z][\w-]*(?:[\s/>]|$)|!)")
_CHALLENGE_TITLE = re.compile(
    r"just a moment\W*$|um momento\W*$|attention required|access denied|acesso negado|checking your browser"
    r"|access to this page has been denied|verify(?:ing)? (?:that )?you are (?:a )?human",
    re.IGNORECASE,
)


def not_a_page(kind: str) -> UnreadablePage:
    return UnreadablePage(f"the file is {kind}, not a web page; {_SAVE_AS}")


def refuse_other_formats(data: bytes) -> None:
    for signature, kind in _SIGNATURES:
        if re.match(signature, data[:200], re.DOTALL):
            raise not_a_page(kind)


def require_markup(text: str) -> None:
    if not text or text.isspace():
        raise UnreadablePage(f"the file is empty; {_SAVE_AS}")
    start = text[:512]
    if len(_CONTROL.findall(start)) > len(start) // 50:
        raise not_a_page("binary data, or UTF-16 with no byte order mark")
    if start.lstrip()[:2] in ('{"', "[{", "{\n") or not _TAG.search(text):
        raise not_a_page("plain text with no HTML")


def refuse_challenge(title: str) -> None:
    if _CHALLENGE_TITLE.match(title.strip()):
        raise UnreadablePage(
            'the file is a bot challenge page ("Just a moment..."), not the shop\'s; '
            "pass the check in your browser, then save the page again"
        )
