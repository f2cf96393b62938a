"""Reading a processor's answer as text, within a size that no compression gets around."""

import re
import zlib

import httpx

from upay3food_domain.cards.wire import NoAnswer, Relayed
from upay3food_messages import say

MAX_ANSWER_BYTES = 1_000_000
_NOT_PASSED_ON = {"set-cookie", "connection", "content-encoding", "content-length", "transfer-encoding"}
_GZIP_OR_ZLIB, _RAW_DEFLATE = 32 + zlib.MAX_WBITS, -zlib.MAX_WBITS


def read_answer(response: httpx.Response) -> Relayed | NoAnswer:
    # httpx would unpack each chunk whole, and a kilobyte can hold a megabyte.
    raw = bytearray()
    for chunk in response.iter_raw():
        raw += chunk
        if len(raw) > MAX_ANSWER_BYTES:
            return NoAnswer(say("processor.answer_too_large"))
    body = _unpacked(bytes(raw), response.headers.get("content-encoding", "").lower())
    if len(body) > MAX_ANSWER_BYTES:
        return NoAnswer(say("processor.answer_too_large"))
    headers = {name: value for name, value in response.headers.items() if name not in _NOT_PASSED_ON}
    if response.charset_encoding not in (None, "utf-8"):
        headers["content-type"] = re.sub(r"(?i)charset=[^;]*", "charset=utf-8", headers["content-type"])
    text = body.decode(response.encoding or "utf-8", "replace")
    return Relayed(response.status_code, headers, text, tuple(response.headers.get_list("set-cookie")))


def _unpacked(raw: bytes, encoding: str) -> bytes:
    if encoding in ("", "identity"):
        return raw
    if encoding not in ("gzip", "deflate"):
        # What cannot be read cannot be masked, so it is not passed on.
        return b""
    window = _GZIP_OR_ZLIB if encoding == "gzip" or raw.startswith(b"x") else _RAW_DEFLATE
    return zlib.decompressobj(window).decompress(raw, MAX_ANSWER_BYTES + 1)
