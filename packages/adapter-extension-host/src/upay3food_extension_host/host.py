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
from upay3food_extension_host.framing import MAX_REPLY_BYTES, MAX_REQUEST_BYTES, FrameReader, Oversized, frame
from upay3food_extension_host.messages import PROTOCOL, Envelope, ErrorCode, Problem, Reply
from upay3food_extension_host.services import HostServices

log = logging.getLogger("upay3food.host")

_READ_BYTES = 1024 * 1024
_LARGEST_ID = 2**53


class _Refusal(Exception):
    def __init__(self, code: ErrorCode, message: str, reason: str | None = None) -> None:
        self.problem = Problem(code=code.value, message=message[:1000], reason=reason)


class Host:
    """`open_services` gives the services. It is called at the first request, and again while it fails.

    So a broken setting reaches the popup as a coded error, and mending it needs no restart.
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
                    with _collecting_afterwards():
                        replies.write(frame(self.answer(request)))
                        replies.flush()
                if not reader.is_mid_frame:
                    self.rest()
            if reader.is_mid_frame:
                cut_short = _Refusal(ErrorCode.MALFORMED_MESSAGE, "the stream ended inside a message")
                replies.write(frame(self._reply(None, error=cut_short.problem)))
                replies.flush()
        except BrokenPipeError:
            pass

    def rest(self) -> None:
        """Every request so far has its reply."""
        if self._services:
            self._services.rest()

    def answer(self, request: bytes | Oversized) -> bytes:
        request_id = None
        try:
            fields = _decode(request)
            request_id = _id_in(fields)
            action = _action_in(fields)
            self._services = self._services or self._open_services()
            reply = self._reply(request_id, result=action.perform(self._services))
            if len(reply) >= MAX_REPLY_BYTES:
                raise _Refusal(ErrorCode.REPLY_TOO_LARGE, "the answer is over 1 MB; use the command line")
        except Exception as error:
            return self._reply(request_id, error=_refusal_for(error).problem)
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
def _collecting_afterwards() -> Iterator[None]:
    """A page's tree is in use until the reply, so looking for garbage sooner only keeps the buyer waiting."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def _decode(request: bytes | Oversized) -> dict[str, Any]:
    if isinstance(request, Oversized):
        figures = f"{request.length} bytes, and the limit is {MAX_REQUEST_BYTES}"
        raise _Refusal(ErrorCode.MESSAGE_TOO_LARGE, f"the message has {figures}")
    try:
        fields = json.loads(request.decode())
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise _Refusal(ErrorCode.MALFORMED_MESSAGE, "the message is not a JSON object in UTF-8")
    return fields


def _id_in(fields: dict[str, Any]) -> int | None:
    value = fields.get("id")
    return value if type(value) is int and abs(value) <= _LARGEST_ID else None


def _action_in(fields: dict[str, Any]) -> Action:
    # Another protocol may have another envelope, so the version is judged before the shape.
    if type(fields.get("protocol")) is int and fields["protocol"] != PROTOCOL:
        fix = "run `upay3food extension install` and reload the extension"
        raise _Refusal(ErrorCode.UNSUPPORTED_PROTOCOL, f"this host speaks protocol {PROTOCOL}; {fix}")
    try:
        action = ACTIONS.get(Envelope.model_validate(fields).type)
        if action is None:
            raise _Refusal(ErrorCode.UNKNOWN_TYPE, f"the types of message are {', '.join(ACTIONS)}")
        return action.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"])) or "a key"
        raise _Refusal(ErrorCode.MALFORMED_MESSAGE, f"{field}: {first['msg']}") from None


def _refusal_for(error: Exception) -> _Refusal:
    match error:
        case _Refusal():
            return error
        case UnreadablePage():
            return _Refusal(ErrorCode.UNREADABLE_PAGE, str(error))
        case StorageError():
            return _Refusal(ErrorCode.STORAGE_ERROR, str(error))
        case Upay3foodError():
            return _Refusal(ErrorCode.INVALID_INPUT, str(error), getattr(error, "code", None))
    # A bug's own text may quote the page, so only its type and its place are told.
    name = type(error).__name__
    log.error("%s\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
    return _Refusal(ErrorCode.INTERNAL_ERROR, f"the host failed with {name}; please report it")
