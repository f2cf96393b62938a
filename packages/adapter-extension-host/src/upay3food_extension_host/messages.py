"""The envelope of every request and reply. See docs/reference/native-protocol.md."""

import json
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict

PROTOCOL = 1


class ErrorCode(StrEnum):
    """Codes are only ever added."""

    MALFORMED_MESSAGE = "malformed_message"
    MESSAGE_TOO_LARGE = "message_too_large"
    UNSUPPORTED_PROTOCOL = "unsupported_protocol"
    UNKNOWN_TYPE = "unknown_type"
    INVALID_INPUT = "invalid_input"
    UNREADABLE_PAGE = "unreadable_page"
    STORAGE_ERROR = "storage_error"
    REPLY_TOO_LARGE = "reply_too_large"
    INTERNAL_ERROR = "internal_error"


class Message(BaseModel):
    """Unknown keys are ignored, so either side may add one without a new protocol."""

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True, hide_input_in_errors=True)


class Envelope(Message):
    protocol: int
    id: int
    type: str


class Problem(Message):
    code: str
    message: str
    reason: str | None = None
    """Which `invalid_input` it is, for the extension to say in its own language."""


class Reply(Message):
    """The answer to one request.

    It has `result` when `ok`, else `error`. `id` is null when the request's could not be read.
    """

    protocol: int
    host_version: str
    id: int | None
    ok: bool
    result: dict[str, Any] | None = None
    error: Problem | None = None

    def encode(self) -> bytes:
        fields = self.model_dump(exclude={"result", "error"})
        if self.error:
            fields["error"] = self.error.model_dump(exclude_none=True)
        if self.ok:
            fields["result"] = self.result
        # ASCII escapes carry any text that a page can hold, even half of a surrogate pair.
        return json.dumps(fields, separators=(",", ":"), allow_nan=False).encode()
