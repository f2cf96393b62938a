"""The page inside an MHTML archive, with the address and the time that the archive records."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from upay3food_domain.errors import UnreadablePage
from upay3food_html.limits import cut_short

_HEADER = re.compile(rb"\s*[A-Za-z-]+:")
_MULTIPART = re.compile(
    rb"""^content-type:\s*multipart/related.{0,400}?boundary=("[^"]+"|[^\s;]+)""", re.I | re.M | re.S
)
_MIME = re.compile(rb"^mime-version:", re.I | re.M)
_MOST_PARTS_BEFORE_THE_PAGE = 50


@dataclass(frozen=True, slots=True)
class Archived:
    markup: bytes
    charset: str | None
    url: str | None
    saved_at: datetime | None


def is_mhtml(data: bytes) -> bool:
    head = data[:8192].replace(b"\r", b"\n")
    return bool(_HEADER.match(head) and (_MULTIPART.search(head) or _MIME.search(head)))


def unpack(data: bytes) -> Archived:
    from email import message_from_bytes
    from email.utils import parsedate_to_datetime

    if b"\n" not in data[:8192]:
        data = data.replace(b"\r", b"\n")
    # Images and stylesheets make up most of an archive, and parsing them would be wasted.
    found = _MULTIPART.search(data[:8192])
    boundary = b"--" + found[1].strip(b'"') if found else None
    if boundary and boundary + b"--" not in data:
        raise cut_short()
    head, *parts = (
        data.split(b"\n" + boundary, _MOST_PARTS_BEFORE_THE_PAGE) if boundary else (data, b"\n" + data)
    )
    archive = message_from_bytes(head[:8192].lstrip())
    for raw in parts:
        body = raw.partition(b"\n")[2]
        if message_from_bytes(body[:4096]).get_content_type() != "text/html":
            continue
        part = message_from_bytes(body)
        markup = part.get_payload(decode=True)
        url = archive["Snapshot-Content-Location"] or part["Content-Location"] or archive["Content-Location"]
        try:
            saved_at = parsedate_to_datetime(str(archive["Date"]))
        except (ValueError, OverflowError):
            saved_at = None
        return Archived(
            markup if isinstance(markup, bytes) else b"",
            part.get_content_charset(),
            "".join(str(url).split()) if url else None,
            saved_at.replace(tzinfo=saved_at.tzinfo or UTC) if saved_at else None,
        )
    raise UnreadablePage("the MHTML file holds no HTML page; save the page again")
