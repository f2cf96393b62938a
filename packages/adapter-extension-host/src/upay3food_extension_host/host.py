"""The host: exactly one reply to each request, in order, whatever the request holds."""

import gc
import json
import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from typing import Any

from pydantic import ValidationError

from upay3food_domain.errors import StorageError, UnreadablePage, Upay3foodError
from upay3food_extension_host.actions import ACTIONS
from upay3food_extension_host.actions.action import Action
from upay3food_extension_host.errors import ProtocolError
from upay3food_extension_host.framing import MAX_REPLY_BYTES, MAX_REQUEST_BYTES, FrameReader, Oversized, frame
from upay3food_extension_host.messages import PROTOCOL, Envelope, ErrorCode, Problem, Reply
from upay3food_extension_host.services import HostServices
from upay3food_messages.field_errors import invalid_field

log = logging.getLogger("upay3food.host")

_READ_BYTES = 1024 * 1024
_LARGEST_ID = 2**53


class Host:
    """Answers the extension's requests.

    `open_services` is called at the first request, and again at each one until it succeeds. So a broken
    setting reaches the popup as an error, and correcting it needs no restart.
    """

    def __init__(self, open_services: Callable[[], HostServices], *, version: str) -> None:
        self._open_services = open_services
        self._version = version
        self._services: HostServices | None = None

    def serve(self, requests: BufferedIOBase, replies: BufferedIOBase) -> None:
        """Answer frames until the browser closes either stream."""
        reader = FrameReader()
        try:
            while data := requests.read1(_READ_BYTES):
                for request in reader.feed(data):
                    with _garbage_collection_paused():
                        replies.write(frame(self.answer(request)))
                        replies.flush()
                if self._services and not reader.is_mid_frame:
                    self._services.release_storage()
            if reader.is_mid_frame:
                cut_short = ProtocolError(ErrorCode.MALFORMED_MESSAGE, "host.cut_short")
                replies.write(frame(self._reply(None, error=_problem_of(cut_short))))
                replies.flush()
        except BrokenPipeError:
            pass

    def answer(self, request: bytes | Oversized) -> bytes:
        request_id = None
        try:
            fields = _decode(request)
            request_id = _id_in(fields)
            action = _action_in(fields)
            self._services = self._services or self._open_services()
            reply = self._reply(request_id, result=action.perform(self._services))
            if len(reply) >= MAX_REPLY_BYTES:
                raise ProtocolError(ErrorCode.REPLY_TOO_LARGE, "host.reply_too_large")
        except Exception as error:
            return self._reply(request_id, error=_problem_of(error))
        return reply

    def _reply(
        self, request_id: int | None, *, result: dict[str, Any] | None = None, error: Problem | None = None
    ) -> bytes:
        return Reply(
            protocol=PROTOCOL,
            host_version=self._version,
            id=request_id,
            ok=error is None,
            result=result,
            error=error,
        ).encode()


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """A page's tree is in use until the reply, so collecting sooner would only delay the reply."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def _decode(request: bytes | Oversized) -> dict[str, Any]:
    if isinstance(request, Oversized):
        raise ProtocolError(
            ErrorCode.MESSAGE_TOO_LARGE, "host.too_large", size=request.length, limit=MAX_REQUEST_BYTES
        )
    try:
        fields = json.loads(request.decode())
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise ProtocolError(ErrorCode.MALFORMED_MESSAGE, "host.not_json")
    return fields


def _id_in(fields: dict[str, Any]) -> int | None:
    value = fields.get("id")
    return value if type(value) is int and abs(value) <= _LARGEST_ID else None


def _action_in(fields: dict[str, Any]) -> Action:
    # Another protocol may have another envelope, so the version is judged before the shape.
    if type(fields.get("protocol")) is int and fields["protocol"] != PROTOCOL:
        raise ProtocolError(ErrorCode.UNSUPPORTED_PROTOCOL, "host.other_protocol", protocol=PROTOCOL)
    try:
        action = ACTIONS.get(Envelope.model_validate(fields).type)
        if action is None:
            raise ProtocolError(ErrorCode.UNKNOWN_TYPE, "host.unknown_type", types=", ".join(ACTIONS))
        return action.model_validate(fields)
    except ValidationError as error:
        problem = invalid_field(error.errors())
        raise ProtocolError(ErrorCode.MALFORMED_MESSAGE, "host.bad_field", problem=problem) from None


def _problem_of(error: Exception) -> Problem:
    reason = None
    match error:
        case ProtocolError():
            code = error.error_code
        case UnreadablePage():
            code = ErrorCode.UNREADABLE_PAGE
        case StorageError():
            code = ErrorCode.STORAGE_ERROR
        case Upay3foodError():
            code, reason = ErrorCode.INVALID_INPUT, getattr(error, "code", None)
        case _:
            # A bug's own text may quote the page, so only its type and its traceback are logged.
            name = type(error).__name__
            log.error("%s\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
            code, error = ErrorCode.INTERNAL_ERROR, Upay3foodError("host.bug", name=name)
    return Problem(code=code.value, message=str(error)[:1000], reason=reason)
