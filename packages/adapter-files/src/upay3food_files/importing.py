"""The records in a file to import. Its format is told from its content, and it is never in memory whole."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import islice
from typing import IO

from charset_normalizer import from_bytes

from upay3food_domain.prices.backup.records import MAX_FILE_BYTES, Record, UnreadableFile
from upay3food_files.backup_lines import read_lines
from upay3food_files.order_table import read_table

_BLOCK = 2**20
_BLANK = "\ufeff\x1a \t\n"
# The encodings in which spreadsheets save Portuguese. A table is not prose, so the first that fits is taken.
_detect = partial(
    from_bytes, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False, steps=1, chunk_size=1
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
    if (decoding := _detect(_sample(file)).best()) is None:
        raise UnreadableFile("not_text")
    text = io.TextIOWrapper(file, decoding.encoding, errors="replace")

    def lines(longest: int) -> Iterator[str]:
        """The lines from the start of the file, each cut to `longest` characters."""
        text.seek(0)
        while line := (rest := text.readline(longest)):
            while rest and not rest.endswith("\n"):
                rest = text.readline(longest)
            yield line.rstrip("\n")

    try:
        initials = list(islice(filter(None, (line.lstrip(_BLANK)[:1] for line in lines(_BLOCK))), 20))
        if not initials:
            raise UnreadableFile("empty")
        yield from read_lines(lines(MAX_FILE_BYTES)) if "{" in initials else read_table(lines, now)
    finally:
        if not file.closed:
            text.detach()


def _sample(file: IO[bytes]) -> bytes:
    """The first block that is not all ASCII, without a character that the block's end has cut."""
    file.seek(0)
    block = next((block for block in iter(partial(file.read, _BLOCK), b"") if not block.isascii()), b"")
    end = len(block)
    while len(block) == _BLOCK and end > 2 and not block[end - 2 : end].isascii():
        end -= 2
    return block[:end]
