"""Running a shop's server on loopback, with a database that starts the same each time."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from support.postgres import free_port

from .installing import SetupError, once, python_of, run

SERVERS = Path(__file__).parent / "servers"
_SECONDS_TO_START = 300


@contextlib.contextmanager
def listening(
    command: Sequence[str | Path], port: int, folder: Path, env: Mapping[str, str]
) -> Iterator[None]:
    """The server's output goes to `server.log`. Its children are ended with it."""
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **env}, stdout=output, stderr=output, process_group=0
        )
    try:
        deadline = time.monotonic() + _SECONDS_TO_START
        while not _answers(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise SetupError(f"{folder.name} did not start:\n{log.read_text()[-3000:]}")
            time.sleep(0.1)
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextlib.contextmanager
def django_shop(folder: Path, env: Mapping[str, str]) -> Iterator[tuple[str, Path]]:
    """Give the address and the database of the shop that `servers/NAME_server.py` sets up."""
    command: list[str | Path] = [python_of(folder), "-BWignore", SERVERS / f"{folder.name}_server.py"]
    seeded = folder / "seeded.sqlite3"

    def seed() -> None:
        seeded.unlink(missing_ok=True)
        run(*command, "seed", seeded, "0", cwd=folder, env=env)

    once(folder, "database", seed)
    with tempfile.TemporaryDirectory() as scratch:
        database, port = Path(shutil.copy(seeded, scratch)), free_port()
        with listening([*command, "serve", database, str(port)], port, folder, env):
            yield f"http://127.0.0.1:{port}", database


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
