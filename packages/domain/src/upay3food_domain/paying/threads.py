"""Starting work that may block."""

import threading
from collections.abc import Callable


def start_thread(work: Callable[[], None]) -> None:
    """A daemon, so that a relay that never answers cannot keep the process alive."""
    threading.Thread(target=work, name="upay3food-payment", daemon=True).start()
