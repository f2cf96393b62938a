"""The records in a file to import. Its format is told from its content."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import islice
from typing import IO, BinaryIO, cast

from charset_normalizer import from_fp

from upay3food_domain.prices.backup.records import MAX_FILE_BYTES, Record, UnreadableFile
from upay3food_files.backup_lines import read_lines
from upay3food_files.order_table import read_table

_BLANK = "\ufeff\x1a \t\n"
# The encodings in which spreadsheets save Portuguese. A table is not prose, so the first that fits is taken.
_detect = partial(
    from_fp, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False, steps=1, chunk_size=1
)


def records_in(file: IO[bytes], now: datetime) -> Iterator[Record]:
    """`file` must be seekable. `UnreadableFile` is raised before the first record, or not at all."""
    if file.read(4) != b"PK\x03\x04":
        yield from _in_text(file, file.seek(0, io.SEEK_END), now)
        return
    try:
        with zipfile.ZipFile(file) as archive:
            # The export's other files hold the buyer's name and addresses, and are never opened.
            for entry in archive.infolist():
                if entry.filename.lower().replace("\\", "/").rpartition("/")[2] == "pedidos.csv":
                    with archive.open(entry) as table:
                        yield from _in_text(table, entry.file_size, now)
                    return
    except UnreadableFile:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise UnreadableFile("bad_zip") from None
    raise UnreadableFile("no_table")


def _in_text(file: IO[bytes], size: int, now: datetime) -> Iterator[Record]:
    if size > MAX_FILE_BYTES:
        raise UnreadableFile("too_large")
    text = _as_text(file)

    def lines(longest: int) -> Iterator[str]:
        """The lines from the start of the file, each cut to `longest` characters."""
        text.seek(0)
        while line := (rest := text.readline(longest)):
            while rest and not rest.endswith("\n"):
                rest = text.readline(longest)
            yield line.rstrip("\n")

    try:
        initials = list(islice(filter(None, (line.lstrip(_BLANK)[:1] for line in lines(2**20))), 20))
        if not initials:
            raise UnreadableFile("empty")
        yield from read_lines(lines(MAX_FILE_BYTES)) if "{" in initials else read_table(lines, now)
    finally:
        if not file.closed:
            text.detach()


def _as_text(file: IO[bytes]) -> io.TextIOWrapper:
    file.seek(0)
    if (match := _detect(cast(BinaryIO, file)).best()) is None:
        raise UnreadableFile("not_text")
    return io.TextIOWrapper(file, match.encoding, errors="replace")
