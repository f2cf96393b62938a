"""Starting a host as a browser does, to see whether it answers."""

import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import ValidationError

from upay3food_extension_host.errors import SetupError
from upay3food_extension_host.framing import MAX_REPLY_BYTES, FrameReader, frame
from upay3food_extension_host.messages import PROTOCOL, Reply
from upay3food_messages import language

_TIMEOUT_SECONDS = 60
# Python cannot start on Windows without this one.
_ALWAYS_SET = ("SYSTEMROOT",)


def probe(launcher: Path, origin: str, requests: Sequence[Mapping[str, object]]) -> list[Reply]:
    """Run the launcher with none of this shell's settings but its language, and return its replies."""
    messages = [{"protocol": PROTOCOL, "id": number, **request} for number, request in enumerate(requests)]
    try:
        run = subprocess.run(
            [launcher, origin],
            input=b"".join(frame(json.dumps(message).encode()) for message in messages),
            capture_output=True,
            cwd=launcher.parent,
            env={name: os.environ[name] for name in _ALWAYS_SET if name in os.environ}
            | {"LANGUAGE": language()},
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except OSError as error:
        raise SetupError("setup.launcher_cannot_run", launcher=launcher, cause=error.strerror) from None
    except subprocess.TimeoutExpired:
        raise SetupError("setup.host_silent", seconds=_TIMEOUT_SECONDS) from None
    replies = _replies_in(run.stdout)
    if len(replies) < len(messages):
        last_line = run.stderr.decode(errors="replace").strip().rpartition("\n")[2][:300]
        raise SetupError("setup.host_ended", cause=last_line or f"status {run.returncode}")
    return replies


def _replies_in(output: bytes) -> list[Reply]:
    reader = FrameReader(MAX_REPLY_BYTES)
    frames = reader.feed(output)
    try:
        replies = [Reply.model_validate_json(payload) for payload in frames if isinstance(payload, bytes)]
    except ValidationError:
        replies = []
    if len(replies) < len(frames) or reader.is_mid_frame:
        raise SetupError("setup.host_prints")
    return replies
