"""A file to import, told by what it holds and not by its name."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import Any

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


def records_in(data: bytes, decode: Callable[[bytes], object | None]) -> Iterator[Record]:
    """`decode` gives what `str` turns into the bytes' text, or None for bytes that are no text."""
    if data.startswith(b"PK\x03\x04"):
        data = _table_in_zip(data)
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableFile("too_large")
    if (decoded := decode(data)) is None:
        raise UnreadableFile("not_text")
    text = str(decoded)
    opening = [line.lstrip("\ufeff \t")[:1] for line in text[:1_000_000].split("\n", 20)]
    return read_lines(text) if "{" in opening or not text.strip() else read_table(text)


def _table_in_zip(data: bytes) -> bytes:
    """The export's other files hold her name and addresses, and are never opened."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                if name.lower().replace("\\", "/").rpartition("/")[2] == "pedidos.csv":
                    with archive.open(name) as table:
                        return table.read(MAX_FILE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise UnreadableFile("bad_zip") from None
    raise UnreadableFile("no_table")
