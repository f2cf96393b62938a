"""Errors that say what a file is, when it is not a shop's page."""

import re

from upay3food_domain.errors import UnreadablePage

_SIGNATURES = (
    (rb"\s*%PDF-", "saved_page.is_pdf"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\x00|MM\x00\*|BM.{4}\x00{4}|.{4}ftyp(?:hei|avi|mif)",
        "saved_page.is_image",
    ),
    (rb"(?:<\?xml[^>]*>\s*)?<svg[\s>]", "saved_page.is_image"),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!", "saved_page.is_compressed"),
    (rb"bplist00", "saved_page.is_safari_archive"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_TAG = re.compile(r"<(?:[a-zA-Z][\w-]*(?:[\s/>]|$)|!)")
_CHALLENGE_TITLE = re.compile(
    r"just a moment\W*$|um momento\W*$|attention required|access denied|acesso negado|checking your browser"
    r"|access to this page has been denied|verify(?:ing)? (?:that )?you are (?:a )?human",
    re.IGNORECASE,
)


def refuse_other_formats(data: bytes) -> None:
    for signature, code in _SIGNATURES:
        if re.match(signature, data[:200], re.DOTALL):
            raise UnreadablePage(code)


def require_markup(text: str) -> None:
    if not text or text.isspace():
        raise UnreadablePage("saved_page.empty")
    start = text[:512]
    if len(_CONTROL.findall(start)) > len(start) // 50:
        raise UnreadablePage("saved_page.is_binary")
    if start.lstrip()[:2] in ('{"', "[{", "{\n") or not _TAG.search(text):
        raise UnreadablePage("saved_page.is_plain_text")


def refuse_challenge(title: str) -> None:
    if _CHALLENGE_TITLE.match(title.strip()):
        raise UnreadablePage("saved_page.bot_challenge")
