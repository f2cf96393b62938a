"""The page inside an MHTML archive, with the address and the time that the archive records."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from upay3food_domain.errors import UnreadablePage

_HEADER = re.compile(rb"[A-Za-z-]+:")
_MAX_PARTS = 20_000


@dataclass(frozen=True, slots=True)
class Archived:
    """The page that an archive holds."""

    markup: bytes
    url: str | None
    saved_at: datetime | None


def unpack(data: bytes) -> Archived | None:
    """None for what is no archive."""
    if not _HEADER.match(data := data.lstrip()):
        return None
    if data.count(b"\n--") > _MAX_PARTS:
        raise UnreadablePage("saved_page.too_many_parts")
    # `email` is slow to import, and most pages are plain HTML.
    from email import errors, message_from_bytes
    from email.utils import parsedate_to_datetime

    # MIME says that spaces at a line's end are padding, but `email` then misses an encoding or a soft break.
    unpadded = b"\n".join(map(bytes.rstrip, data.splitlines()))
    try:
        archive = message_from_bytes(unpadded)
        page = next((part for part in archive.walk() if part.get_content_type() == "text/html"), None)
    except RecursionError:
        raise UnreadablePage("saved_page.no_html_in_archive") from None
    if "Content-Type" not in archive and "MIME-Version" not in archive:
        return None
    unfinished = (errors.StartBoundaryNotFoundDefect, errors.CloseBoundaryNotFoundDefect)
    if any(isinstance(defect, unfinished) for defect in archive.defects):
        raise UnreadablePage("saved_page.truncated")
    if page is None or not isinstance(markup := page.get_payload(decode=True), bytes):
        raise UnreadablePage("saved_page.no_html_in_archive")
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
