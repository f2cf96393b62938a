"""`upay3food relay serve`."""

import logging
import signal
import sys
import time
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import click

import upay3food_relay
from upay3food.commands.relay.card_entry import read_card
from upay3food.output import emit, json_option
from upay3food.settings import load_settings, revealed

_PEM = click.Path(exists=True, dir_okay=False, path_type=Path)


def _pairs(_context: object, _option: object, values: tuple[str, ...]) -> list[tuple[str, str]]:
    if not all("=" in value for value in values):
        raise click.BadParameter("write it as PROFILE=ORIGIN, such as stripe=http://127.0.0.1:9000.")
    return [(value.partition("=")[0], value.partition("=")[2]) for value in values]


@click.command()
@click.option("--card-file", metavar="FILE|-", help="JSON with number, month, year and cvc; else a prompt.")
@click.option("--no-card", is_flag=True, help="Approve orders alone: saved cards, wallets, Pix and cash.")
@click.option("--name", metavar="NAME", help="The card's holder, for forms that ask. The agent sees it.")
@click.option("--cpf", metavar="CPF", help="The holder's CPF. The agent sees it.")
@click.option("--postcode", metavar="CODE", help="The billing postcode. The agent sees it.")
@click.option(
    "--keep-bin", is_flag=True, help="Keep the card's first eight digits in purchases' placeholder."
)
@click.option("--public-url", metavar="URL", help="Where your phone reaches the page, if by another name.")
@click.option("--port", type=click.IntRange(0, 65535), default=8402, show_default=True, help="0 is any port.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs TLS.")
@click.option("--tls-cert", type=_PEM, help="The certificate chain, as PEM.")
@click.option("--tls-key", type=_PEM, help="Its private key, unless that is in the same file.")
@click.option(
    "--allow-destination",
    "allow_destinations",
    metavar="PROFILE=ORIGIN",
    multiple=True,
    callback=_pairs,
    help="Also allow a profile's paths at this origin.",
)
@click.option(
    "--new-keys", is_flag=True, help="Replace the keys that no setting names; refused if both are set."
)
@json_option
def serve(card_file: str | None, no_card: bool, as_json: bool, **options: Any) -> None:
    """Serve the owner's page, hold the card in memory, and relay approved payments.

    The agent's key is UPAY3FOOD_RELAY_API_KEY and the owner's is UPAY3FOOD_RELAY_OWNER_KEY. One that is not
    set is made on the first start and shown once. UPAY3FOOD_RELAY_NOTIFY takes Apprise addresses.
    """
    holder = {key: value for key in ("name", "cpf", "postcode") if (value := options.pop(key))}
    if no_card and (card_file or holder or options["keep_bin"]):
        raise click.UsageError("--no-card goes with no option of a card.")
    settings = load_settings()
    _forbid_core_dumps()
    card = None if no_card else read_card(card_file) | holder
    _log_to_standard_error()
    # Unlike an Event, this queue is safe to use from a signal handler.
    stopping: SimpleQueue[None] = SimpleQueue()

    def stop(*_: object) -> None:
        # The first signal lets a call to the processor end. A second one does not wait.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        stopping.put(None)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with upay3food_relay.run_relay(
        card,
        folder=settings.home / "relay",
        api_key=revealed(settings.relay_api_key),
        owner_key=revealed(settings.relay_owner_key),
        database_url=revealed(settings.database_url),
        notify=(revealed(settings.relay_notify) or "").split(),
        **options,
    ) as relay:
        _announce(relay, as_json, has_card=not no_card)
        # On Windows no signal interrupts a wait on a lock, whereas Ctrl-C does interrupt a sleep.
        while stopping.empty():
            time.sleep(0.1)


def _announce(relay: "upay3food_relay.RunningRelay", as_json: bool, *, has_card: bool) -> None:
    made = {"api_key": relay.new_api_key, "owner_key": relay.new_owner_key}
    made = {name: key for name, key in made.items() if key}
    if as_json:
        emit({"event": "ready", "url": relay.url, **made})
        return
    if made:
        click.echo("New keys are shown only this once. Never give the agent the owner key.\n")
    click.echo(f"You: open {relay.page_url} and log in with the owner key.\n")
    if relay.new_owner_key:
        click.echo(f"  UPAY3FOOD_RELAY_OWNER_KEY={relay.new_owner_key}\n")
    click.echo(f"The agent's side{'' if relay.new_api_key else ', with UPAY3FOOD_RELAY_API_KEY set'}:\n")
    key = f"UPAY3FOOD_RELAY_API_KEY={relay.new_api_key} " if relay.new_api_key else ""
    click.echo(f"  {key}upay3food guard --launch --relay {relay.page_url}\n")
    click.echo("Or, for the configuration of an MCP client:\n")
    click.echo(f"  {key}upay3food mcp --launch --relay {relay.page_url} --print-config\n")
    click.echo(f"The relay is listening at {relay.url}. Ctrl-C stops it{' and forgets the card' * has_card}.")


def _log_to_standard_error() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log = logging.getLogger("upay3food.relay")
    log.addHandler(handler)
    log.setLevel(logging.INFO)


def _forbid_core_dumps() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
