"""Starting and stopping a relay."""

import logging
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from upay3food_domain.paying.vault.card import Card
from upay3food_domain.paying.vault.keys import Role
from upay3food_domain.paying.vault.single_use import RENEW_EVERY, SingleUse
from upay3food_relay.container import RelayContainer
from upay3food_relay.key_file import settle_keys
from upay3food_relay.listening import Listener
from upay3food_relay.processor_client import ANSWER_SECONDS
from upay3food_relay.profile_file import load_profiles


@dataclass(frozen=True, slots=True)
class RunningRelay:
    """A key is here only if this start made it. It is never shown again, as only its hash is kept."""

    url: str
    new_api_key: str | None = field(repr=False)
    new_owner_key: str | None = field(repr=False)


@contextmanager
def run_relay(
    card: Mapping[str, object],
    *,
    folder: Path,
    api_key: str | None = None,
    owner_key: str | None = None,
    new_keys: bool = False,
    allow_destinations: Iterable[tuple[str, str]] = (),
    database_url: str | None = None,
    host: str = "127.0.0.1",
    port: int = 0,
    tls_cert: Path | None = None,
    tls_key: Path | None = None,
) -> Iterator[RunningRelay]:
    """Serve from threads of this process, holding `card`: its `number`, `month`, `year` and `cvc`.

    `folder` keeps the hashes of the keys, `profiles.toml` and, with no `database_url`, the authorizations.
    Each of `allow_destinations` is a profile's id and one more origin for it. Port 0 is any free port.
    """
    folder = Path(folder)
    held = Card.from_dict(card)
    wiring = RelayContainer(
        card=held,
        profiles=load_profiles(folder / "profiles.toml", allow_destinations),
        database_url=database_url or f"sqlite:///{quote(str(folder.absolute()))}/relay.sqlite3",
    )
    held.ensure_current(wiring.clock()().date())
    with ExitStack() as stack:
        listener = stack.enter_context(closing(Listener(host, port, tls_cert, tls_key)))
        stack.enter_context(wiring.database()).open()
        # Keys come last, so that a start that fails makes none that its owner would never see.
        given = {Role.AGENT: api_key, Role.OWNER: owner_key}
        keys, made = settle_keys(folder / "key-hashes.json", given, renew=new_keys)
        wiring.keys.override(keys)
        stack.enter_context(_renewing_flights(wiring.single_use()))
        stack.enter_context(listener.serving(wiring.app(), grace_seconds=int(ANSWER_SECONDS) + 15))
        yield RunningRelay(listener.url, made.get(Role.AGENT), made.get(Role.OWNER))


@contextmanager
def _renewing_flights(single_use: SingleUse) -> Iterator[None]:
    stopped = threading.Event()

    def renew() -> None:
        while not stopped.wait(RENEW_EVERY.total_seconds()):
            try:
                single_use.renew_flights()
            except Exception as error:
                # Without this thread every slow call would lapse. The error's text could quote a request.
                logging.getLogger("upay3food.relay").error("renewing leases raised %s", type(error).__name__)

    thread = threading.Thread(target=renew, name="relay-leases", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
