"""A file's bytes as text."""

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from upay3food_domain.errors import UnreadablePage


def text_of(data: bytes) -> str:
    """What the bytes are outranks what they declare: editors convert a file and leave its `<meta>` behind."""
    encodings = ["utf_8", "utf_16", "cp1252", any_specified_encoding(data) or "cp1252"]
    # Markup is no prose, so an encoding is judged by whether it fits, and not by how a sample of it reads.
    text = from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False, steps=1, chunk_size=1).best()
    if text is None:
        raise UnreadablePage("saved_page.unknown_encoding")
    return str(text)
