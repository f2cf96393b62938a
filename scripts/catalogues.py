"""Reads, writes and compiles the message catalogues, with Babel."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

FOLDER = Path(__file__).resolve().parents[1] / "packages/messages/src/upay3food_messages/locale"


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def write(catalogue: Catalog, file: Path) -> None:
    with file.open("wb") as stream:
        write_po(stream, catalogue, width=110, sort_output=True, no_location=True)


def compiled(catalogue: Catalog) -> bytes:
    stream = BytesIO()
    write_mo(stream, catalogue)
    return stream.getvalue()


if __name__ == "__main__":
    for source in FOLDER.glob("*/LC_MESSAGES/*.po"):
        write(read(source), source)
        source.with_suffix(".mo").write_bytes(compiled(read(source)))
