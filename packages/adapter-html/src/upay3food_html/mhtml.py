"""The page inside an MHTML archive, with the address and the time that the archive records."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from upay3food_domain.errors import UnreadablePage
from upay3food_html.truncation import cut_short

_HEADER = re.compile(rb"[A-Za-z-]+:")
_MAX_PARTS = 20_000


@dataclass(frozen=True, slots=True)
class Archived:
    markup: bytes
    url: str | None
    saved_at: datetime | None


def unpack(data: bytes) -> Archived | None:
    """None for what is no archive."""
    if not _HEADER.match(data := data.lstrip()):
        return None
    if data.count(b"\n--") > _MAX_PARTS:
        raise UnreadablePage(f"the file is over the limit of {_MAX_PARTS:,} parts; save it as HTML only")
    # `email` is slow to import, and most pages are plain HTML.
    from email import errors, message_from_bytes
    from email.utils import parsedate_to_datetime

    # MIME says that spaces at a line's end are padding, but `email` then misses an encoding or a soft break.
    unpadded = b"\n".join(map(bytes.rstrip, data.splitlines()))
    try:
        archive = message_from_bytes(unpadded)
        page = next((part for part in archive.walk() if part.get_content_type() == "text/html"), None)
    except RecursionError:
        raise _holds_no_page() from None
    if "Content-Type" not in archive and "MIME-Version" not in archive:
        return None
    unfinished = (errors.StartBoundaryNotFoundDefect, errors.CloseBoundaryNotFoundDefect)
    if any(isinstance(defect, unfinished) for defect in archive.defects):
        raise cut_short()
    if page is None or not isinstance(markup := page.get_payload(decode=True), bytes):
        raise _holds_no_page()
    url = archive["Snapshot-Content-Location"] or page["Content-Location"] or archive["Content-Location"]
    try:
        saved_at = parsedate_to_datetime(str(archive["Date"]))
    except (ValueError, OverflowError):
        saved_at = None
    return Archived(
        markup,
        "".join(str(url).split()) if url else None,
        saved_at.replace(tzinfo=saved_at.tzinfo or UTC) if saved_at else None,
    )


def _holds_no_page() -> UnreadablePage:
    return UnreadablePage("the MHTML file holds no HTML page; save the page again")
