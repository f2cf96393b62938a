"""The transport for a host that has no pipes, as the one inside the extension."""

from io import BytesIO

from upay3food_extension_host.framing import frame
from upay3food_extension_host.host import Host

_LENGTH_BYTES = len(frame(b""))


def answer_in_process(host: Host, request: str) -> str:
    """One frame goes through the loop that serves the pipes, so both transports have the same limits."""
    replies = BytesIO()
    host.serve(BytesIO(frame(request.encode())), replies)
    return replies.getvalue()[_LENGTH_BYTES:].decode()
