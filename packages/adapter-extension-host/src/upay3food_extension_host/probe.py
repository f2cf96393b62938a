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

_PATIENCE_SECONDS = 60
# Python cannot start on Windows without this one.
_ALWAYS_SET = ("SYSTEMROOT",)


def probe(launcher: Path, origin: str, requests: Sequence[Mapping[str, object]]) -> list[Reply]:
    """Run the launcher with an empty environment, and return its reply to each request."""
    messages = [{"protocol": PROTOCOL, "id": number, **request} for number, request in enumerate(requests)]
    try:
        run = subprocess.run(
            [launcher, origin],
            input=b"".join(frame(json.dumps(message).encode()) for message in messages),
            capture_output=True,
            cwd=launcher.parent,
            env={name: os.environ[name] for name in _ALWAYS_SET if name in os.environ},
            timeout=_PATIENCE_SECONDS,
            check=False,
        )
    except OSError as error:
        raise SetupError(f"{launcher} cannot be run ({error.strerror})") from None
    except subprocess.TimeoutExpired:
        fix = "check that the database can be reached"
        raise SetupError(f"the host did not answer in {_PATIENCE_SECONDS} seconds", fix) from None
    replies = _replies_in(run.stdout)
    if len(replies) < len(messages):
        last_words = run.stderr.decode(errors="replace").strip().rpartition("\n")[2][:300]
        raise SetupError(f"the host ended without answering ({last_words or f'status {run.returncode}'})")
    return replies


def _replies_in(output: bytes) -> list[Reply]:
    reader = FrameReader(MAX_REPLY_BYTES)
    frames = reader.feed(output)
    try:
        replies = [Reply.model_validate_json(payload) for payload in frames if isinstance(payload, bytes)]
    except ValidationError:
        replies = []
    if len(replies) < len(frames) or reader.is_mid_frame:
        raise SetupError(
            "something other than replies is written to the host's standard output",
            "remove what prints as Python starts, then run `upay3food extension install`",
        )
    return replies
