"""From a file's bytes to its text, or to a word on what the file is instead of a page."""

import codecs
import re

from upay3food_domain.errors import UnreadablePage

_SAVE_AS = "save the page with Ctrl+S as .html or .mhtml"
_NOT_PAGES = (
    (rb"\s*%PDF-", "a PDF"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\x00|MM\x00\*|BM.{4}\x00{4}|.{4}ftyp(?:hei|avi|mif)",
        "an image",
    ),
    (rb"(?:<\?xml[^>]*>\s*)?<svg[\s>]", "an image"),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!", "a compressed archive"),
    (rb"bplist00", "a Safari web archive"),
)
_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_DECLARED = re.compile(rb"""<meta[^>]{0,200}?charset\s*=\s*["']?([\w-]{1,30})""", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# Browsers read all of these labels as windows-1252, and a wrong "utf-8" is the commonest mistake.
_WESTERN = frozenset({"ascii", "iso8859-1", "utf-8", "utf-16", "utf-16-le", "utf-16-be"})


def text_of(data: bytes, declared: str | None = None) -> str:
    for signature, kind in _NOT_PAGES:
        if re.match(signature, data[:200], re.DOTALL):
            raise UnreadablePage(f"the file is {kind}, not a web page; {_SAVE_AS}")
    text = _decode(data, declared)
    if not text or text.isspace():
        raise UnreadablePage(f"the file is empty; {_SAVE_AS}")
    if len(_CONTROL.findall(text, 0, 2048)) > min(len(text), 2048) // 50:
        raise UnreadablePage(f"the file is binary data, not a web page; {_SAVE_AS}")
    return text


def require_markup(text: str) -> None:
    if text[:64].lstrip()[:2] in ('{"', "[{", "{\n") or not re.search(
        r"<(?:[a-zA-Z][\w-]*(?:[\s/>]|$)|!)", text
    ):
        raise UnreadablePage(f"the file is plain text with no HTML, not a web page; {_SAVE_AS}")


def _decode(data: bytes, declared: str | None) -> str:
    """What the bytes are outranks what they declare: editors convert a file and leave its `<meta>` behind."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:64]
    for zeros, others, encoding in (
        (start[1::2], start[::2], "utf-16-le"),
        (start[::2], start[1::2], "utf-16-be"),
    ):
        if zeros.count(0) > len(zeros) * 0.8 and 0 not in others:
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        damaged = data.decode(errors="replace")
    lost = damaged.count("\ufffd")
    if len(damaged) - len(damaged.encode("ascii", "ignore")) - lost >= lost:
        return damaged  # UTF-8 with a stray byte.
    in_page = _DECLARED.search(data, 0, 4096)
    try:
        encoding = codecs.lookup(declared or (in_page[1].decode() if in_page else "cp1252")).name
        return data.decode("cp1252" if encoding in _WESTERN else encoding, "replace")
    except (LookupError, ValueError):
        return data.decode("cp1252", "replace")
