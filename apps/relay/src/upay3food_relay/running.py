"""Starting and stopping a relay."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote

from dependency_injector import providers

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.holder import holder_of
from upay3food_domain.vault.keys import Role
from upay3food_files.profiles import load_profiles
from upay3food_relay.card_sender import RENEW_EVERY
from upay3food_relay.container import RelayContainer
from upay3food_relay.key_file import settle_keys
from upay3food_relay.listening import Listener
from upay3food_relay.page_address import PageAddress
from upay3food_relay.processor_client import ANSWER_SECONDS

_SWEEP_EVERY = timedelta(seconds=5)

log = logging.getLogger("upay3food.relay")


@dataclass(frozen=True, slots=True)
class RunningRelay:
    """A key is here only if this start made it. It is never shown again, as only its hash is kept."""

    url: str
    new_api_key: str | None = field(repr=False)
    new_owner_key: str | None = field(repr=False)
    page_url: str = ""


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
    folder = Path(folder)
    held = None if card is None else Card.from_dict(card)
    wiring = RelayContainer(
        card=providers.Object(held),
        holder=holder_of(card or {}),
        keep_bin=keep_bin,
        notify_urls=tuple(notify),
        profiles=load_profiles(folder / "profiles.toml", allow_destinations),
        database_url=database_url or f"sqlite:///{quote(str(folder.absolute()))}/relay.sqlite3",
    )
    if held:
        held.ensure_current(wiring.clock()().date())
    with ExitStack() as stack:
        listener = stack.enter_context(closing(Listener(host, port, tls_cert, tls_key)))
        wiring.page.override(page := PageAddress.of(listener.url, public_url))
        stack.enter_context(closing(wiring.notifier()))
        stack.enter_context(wiring.database()).open()
        # Keys come last, so that a start that fails makes none that its owner would never see.
        given = {Role.AGENT: api_key, Role.OWNER: owner_key}
        keys, made = settle_keys(folder / "key-hashes.json", given, renew=new_keys)
        wiring.keys.override(keys)
        if api_key and wiring.controlling().keys() != keys:
            log.warning(
                "the agent's key that is set here has been replaced from the owner's page, and is refused"
            )
        if wiring.controlling().is_paused():
            log.warning("all buying is paused; end that on the owner's page, or with `relay resume`")
        stack.enter_context(_repeating("renewing leases", wiring.card_sender().renew_leases, RENEW_EVERY))
        stack.enter_context(_repeating("expiring purchases", wiring.register().sweep, _SWEEP_EVERY))
        stack.enter_context(listener.serving(wiring.app(), grace_seconds=int(ANSWER_SECONDS) + 15))
        stack.callback(wiring.changes().stop)
        yield RunningRelay(listener.url, made.get(Role.AGENT), made.get(Role.OWNER), page.url)


@contextmanager
def _repeating(name: str, chore: Callable[[], None], every: timedelta) -> Iterator[None]:
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(every.total_seconds()):
            try:
                chore()
            except Exception as error:
                # The thread must go on. The error's text could quote a request.
                log.error("%s raised %s", name, type(error).__name__)

    thread = threading.Thread(target=repeat, name=f"relay, {name}", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
