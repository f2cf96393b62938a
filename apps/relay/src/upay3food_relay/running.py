"""Starting and stopping a relay."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from upay3food_domain.vault.keys import Role
from upay3food_messages import say
from upay3food_relay.card_sender import RENEW_EVERY
from upay3food_relay.container import RelayContainer
from upay3food_relay.processor_client import ANSWER_SECONDS

_SWEEP_EVERY = timedelta(seconds=5)

log = logging.getLogger("upay3food.relay")


@dataclass(frozen=True, slots=True)
class RunningRelay:
    """A key is here only if this start made it. It is never shown again, as only its hash is kept."""

    url: str
    new_api_key: str | None = field(repr=False)
    new_owner_key: str | None = field(repr=False)
    page_url: str


@contextmanager
def run_relay(
    card: Mapping[str, object] | None,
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
    public_url: str | None = None,
    keep_bin: bool = False,
    notify: Iterable[str] = (),
) -> Iterator[RunningRelay]:
    """Serve from threads of this process, holding `card`: its `number`, `month`, `year` and `cvc`.

    It may also have the holder's `name`, `cpf` and `postcode`. With None, the relay only takes purchases.
    `public_url` is where the owner reaches her page, and `notify` has Apprise's addresses for her phone.

    `folder` keeps the hashes of the keys, `profiles.toml` and, with no `database_url`, the purchases.
    Each of `allow_destinations` is a profile's id and one more origin for it. Port 0 is any free port.
    """
    wiring = RelayContainer()
    wiring.options.from_dict(
        {
            "card": card,
            "folder": Path(folder),
            "api_key": api_key,
            "owner_key": owner_key,
            "new_keys": new_keys,
            "allow_destinations": tuple(allow_destinations),
            "database_url": database_url,
            "host": host,
            "port": port,
            "tls_cert": tls_cert,
            "tls_key": tls_key,
            "public_url": public_url,
            "keep_bin": keep_bin,
            "notify": tuple(notify),
        }
    )
    with ExitStack() as stack:
        # All that can be refused comes before the keys, or a failed start would make keys that nobody sees.
        for part in (wiring.card, wiring.holder, wiring.profiles):
            part()
        listener = stack.enter_context(closing(wiring.listener()))
        stack.enter_context(closing(wiring.notifier()))
        stack.enter_context(wiring.database()).open()
        keys, made = wiring.settled_keys()
        if api_key and wiring.controls().keys() != keys:
            log.warning(say("log.agent_key_outdated"))
        if wiring.controls().is_paused():
            log.warning(say("log.paused_at_start"))
        stack.enter_context(_repeating(wiring.card_sender().renew_leases, RENEW_EVERY))
        stack.enter_context(_repeating(wiring.register().sweep, _SWEEP_EVERY))
        stack.enter_context(listener.serving(wiring.app(), grace_seconds=int(ANSWER_SECONDS) + 15))
        stack.callback(wiring.changes().stop)
        yield RunningRelay(listener.url, made.get(Role.AGENT), made.get(Role.OWNER), wiring.page().url)


@contextmanager
def _repeating(chore: Callable[[], None], every: timedelta) -> Iterator[None]:
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(every.total_seconds()):
            try:
                chore()
            except Exception as error:
                # The thread must go on. The error's text could quote a request.
                log.error(say("log.chore_failed", chore=chore.__name__, kind=type(error).__name__))

    thread = threading.Thread(target=repeat, name=f"relay-{chore.__name__}", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
