"""The `upay3food` commands that run beside the agent, known only by the JSON that they print."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .installing import SetupError

Event = dict[str, Any]
OWNER_KEY = "owner-key-for-real-shops"
_AGENT_KEY = "agent-key-for-real-shops"


class Command:
    """A running command. `ready` is the first line that it printed.

    `hear` gets each later event at once, in another thread, since a held navigation blocks the agent's.
    """

    def __init__(self, process: subprocess.Popen[str], *, verbose: bool) -> None:
        self._process, self._verbose = process, verbose
        self.hear: Callable[[Event], None] = lambda event: None
        self._events: queue.SimpleQueue[Event | Exception] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        first = self._events.get(timeout=120)
        if isinstance(first, Exception):
            raise first
        self.ready = first

    def new_events(self) -> Iterator[Event]:
        while not self._events.empty():
            event = self._events.get()
            if isinstance(event, Exception):
                raise event
            yield event

    def _read(self) -> None:
        for line in self._process.stdout or ():
            if self._verbose:
                print("   ", line.rstrip(), file=sys.stderr, flush=True)
            try:
                self.hear(event := json.loads(line))
                self._events.put(event)
            except Exception as error:
                self._events.put(error)
        self._events.put(SetupError(f"upay3food ended with status {self._process.wait()}"))


@contextlib.contextmanager
def running(*arguments: str, home: Path, owners: bool = False, verbose: bool = False) -> Iterator[Command]:
    """None of the user's own settings or data are used, and only the owner's command has her key."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("UPAY3FOOD_")}
    env |= {"UPAY3FOOD_HOME": str(home), "UPAY3FOOD_RELAY_API_KEY": _AGENT_KEY}
    env |= {"UPAY3FOOD_RELAY_OWNER_KEY": OWNER_KEY} if owners else {}
    command = [sys.executable, "-m", "upay3food", *arguments, "--json"]
    # The relay logs each question, which the table counts anyway.
    log = subprocess.DEVNULL if owners and not verbose else None
    process = subprocess.Popen(
        command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
    )
    try:
        yield Command(process, verbose=verbose)
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
