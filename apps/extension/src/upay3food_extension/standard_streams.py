"""Standard output carries frames alone: one stray line would make the browser close the port."""

import os
import sys
from io import BufferedReader, BufferedWriter


def reserve_standard_streams() -> tuple[BufferedReader, BufferedWriter]:
    """Take the two pipes. From here on, whatever Python or C code prints goes to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies
