"""A file to import, told by what it holds and not by its name. It is never in memory whole."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import islice
from typing import IO, Any, TypeAlias

from upay3food_domain.prices.backup.json_lines import read_lines
from upay3food_domain.prices.backup.order_table import read_table
from upay3food_domain.prices.backup.records import MAX_FILE_BYTES, Record, UnreadableFile

DECODING: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "cp1252"],
    "preemptive_behaviour": False,
    "steps": 1,
    "chunk_size": 1,
}
"""For charset-normalizer: how spreadsheets save Portuguese, judged by what fits, as a table is no prose."""

EncodingOf: TypeAlias = Callable[[bytes], str | None]
"""None for bytes that are no text."""

_BLOCK = 2**20
_BLANK = "\ufeff\x1a \t\n"


def records_in(file: IO[bytes], encoding_of: EncodingOf, now: datetime) -> Iterator[Record]:
    """`file` must be seekable. What makes it unreadable is raised before its first record."""
    if file.read(4) != b"PK\x03\x04":
        yield from _in_text(file, file.seek(0, io.SEEK_END), encoding_of, now)
        return
    try:
        with zipfile.ZipFile(file) as archive:
            # The export's other files hold her name and addresses, and are never opened.
            for entry in archive.infolist():
                if entry.filename.lower().replace("\\", "/").rpartition("/")[2] == "pedidos.csv":
                    with archive.open(entry) as table:
                        yield from _in_text(table, entry.file_size, encoding_of, now)
                    return
    except UnreadableFile:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise UnreadableFile("bad_zip") from None
    raise UnreadableFile("no_table")


def _in_text(file: IO[bytes], size: int, encoding_of: EncodingOf, now: datetime) -> Iterator[Record]:
    if size > MAX_FILE_BYTES:
        raise UnreadableFile("too_large")
    if (encoding := encoding_of(_sample(file))) is None:
        raise UnreadableFile("not_text")
    text = io.TextIOWrapper(file, encoding, errors="replace")

    def lines(longest: int) -> Iterator[str]:
        """From the start, each cut to `longest` characters."""
        text.seek(0)
        while line := (rest := text.readline(longest)):
            while rest and not rest.endswith("\n"):
                rest = text.readline(longest)
            yield line.rstrip("\n")

    try:
        opening = list(islice(filter(None, (line.lstrip(_BLANK)[:1] for line in lines(_BLOCK))), 20))
        if not opening:
            raise UnreadableFile("empty")
        yield from read_lines(lines(MAX_FILE_BYTES)) if "{" in opening else read_table(lines, now)
    finally:
        if not file.closed:
            text.detach()


def _sample(file: IO[bytes]) -> bytes:
    """The first block that is more than ASCII, which every encoding reads alike, less a cut character."""
    file.seek(0)
    block = next((block for block in iter(partial(file.read, _BLOCK), b"") if not block.isascii()), b"")
    end = len(block)
    while len(block) == _BLOCK and end > 2 and not block[end - 2 : end].isascii():
        end -= 2
    return block[:end]
