"""`upay3food relay serve`."""

import logging
import signal
import sys
import time
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

import click

import upay3food_relay
from upay3food.commands.relay.card_entry import read_card
from upay3food.output import emit, json_option
from upay3food.settings import load_settings, revealed
from upay3food_messages import say

if TYPE_CHECKING:
    from upay3food_relay.running import RunningRelay

_PEM = click.Path(exists=True, dir_okay=False, path_type=Path)


def _pairs(_context: object, _option: object, values: tuple[str, ...]) -> list[tuple[str, str]]:
    if not all("=" in value for value in values):
        raise click.BadParameter(say("relay.bad_destination"))
    return [(value.partition("=")[0], value.partition("=")[2]) for value in values]


@click.command(help=say("help.relay.serve"))
@click.option("--card-file", metavar=f"{say('metavar.file')}|-", help=say("help.relay.serve.card_file"))
@click.option("--no-card", is_flag=True, help=say("help.relay.serve.no_card"))
@click.option("--name", metavar=say("metavar.name"), help=say("help.relay.serve.name"))
@click.option("--cpf", metavar="CPF", help=say("help.relay.serve.cpf"))
@click.option("--postcode", metavar=say("metavar.code"), help=say("help.relay.serve.postcode"))
@click.option("--keep-bin", is_flag=True, help=say("help.relay.serve.keep_bin"))
@click.option("--public-url", metavar="URL", help=say("help.relay.serve.public_url"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8402,
    show_default=True,
    help=say("help.relay.serve.port"),
)
@click.option(
    "--host",
    metavar=say("metavar.address"),
    default="127.0.0.1",
    show_default=True,
    help=say("help.relay.serve.host"),
)
@click.option("--tls-cert", type=_PEM, metavar=say("metavar.file"), help=say("help.relay.serve.tls_cert"))
@click.option("--tls-key", type=_PEM, metavar=say("metavar.file"), help=say("help.relay.serve.tls_key"))
@click.option(
    "--allow-destination",
    "allow_destinations",
    metavar=f"{say('metavar.profile')}={say('metavar.origin')}",
    multiple=True,
    callback=_pairs,
    help=say("help.relay.serve.allow_destination"),
)
@click.option("--new-keys", is_flag=True, help=say("help.relay.serve.new_keys"))
@json_option
def serve(card_file: str | None, no_card: bool, as_json: bool, **options: Any) -> None:
    holder = {key: value for key in ("name", "cpf", "postcode") if (value := options.pop(key))}
    if no_card and (card_file or holder or options["keep_bin"]):
        raise click.UsageError(say("relay.no_card_with_card"))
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


def _announce(relay: "RunningRelay", as_json: bool, *, has_card: bool) -> None:
    made = {"api_key": relay.new_api_key, "owner_key": relay.new_owner_key}
    made = {name: key for name, key in made.items() if key}
    if as_json:
        emit({"event": "ready", "url": relay.url, **made})
        return
    key = f"UPAY3FOOD_RELAY_API_KEY={relay.new_api_key} " if relay.new_api_key else ""
    paragraphs = [
        made and say("relay.start.new_keys"),
        say("relay.start.open_page", page=relay.page_url),
        relay.new_owner_key and f"  UPAY3FOOD_RELAY_OWNER_KEY={relay.new_owner_key}",
        say("relay.start.agent" if relay.new_api_key else "relay.start.agent_with_key"),
        f"  {key}upay3food guard --launch --relay {relay.page_url}",
        say("relay.start.mcp"),
        f"  {key}upay3food mcp --launch --relay {relay.page_url} --print-config",
        say("relay.start.listening_with_card" if has_card else "relay.start.listening", url=relay.url),
    ]
    click.echo("\n\n".join(str(paragraph) for paragraph in paragraphs if paragraph))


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
