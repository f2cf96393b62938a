"""`upay3food mcp`: the guard as an MCP server, on standard input and output."""

import json
import os
import signal
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from upay3food.commands.guarding_options import browser_options, take_browser
from upay3food.mcp_clients import configuration, require_the_extra
from upay3food.output import complain
from upay3food_domain.errors import Upay3foodError

if TYPE_CHECKING:
    from upay3food_mcp import Session


@click.command("mcp")
@browser_options
@click.option("--relay", "relay_url", metavar="URL", help="The owner's relay. Without it, no order goes.")
@click.option("--timeout", type=float, metavar="SECONDS", help="How long a request may wait.  [default: 55]")
@click.option("--print-config", is_flag=True, help="Print an MCP client's configuration for these options.")
def command(relay_url: str | None, timeout: float | None, print_config: bool, **options: Any) -> None:
    """Give an agent the whole purchase as MCP tools: read, ask the owner, fill in the card, get the receipt.

    An MCP client starts this. The agent's key is UPAY3FOOD_RELAY_API_KEY. A launched browser starts at the
    first tool that needs it, and ends with the server.
    """
    cdp_url, launching = take_browser(options)
    require_the_extra()

    from upay3food.containers.mcp import guarded_browser
    from upay3food.containers.reading import reading_container
    from upay3food.paying.terms import agents_key
    from upay3food.settings import load_settings
    from upay3food_domain.paying.guard import DEFAULT_TIMEOUT, checked_timeout

    settings, wait = load_settings(), DEFAULT_TIMEOUT if timeout is None else timeout
    checked_timeout(wait)
    if print_config:
        if relay_url:
            agents_key(settings)
        click.echo(json.dumps(configuration(cdp_url, launching, relay_url, timeout), indent=2))
        complain("add this to your MCP client's configuration; `upay3food doctor --agent` checks the rest")
        return

    from upay3food_mcp import Session, mcp_server

    start = partial(guarded_browser, settings, cdp_url, launching, relay_url, wait)
    with (
        reading_container(settings) as reading,
        closing(Session(start, has_relay=bool(relay_url))) as session,
    ):
        _end_on_a_signal(session)
        if cdp_url:
            _attach_now(session)
        mcp_server(session, reading.price_book).run()


def _attach_now(session: "Session") -> None:
    """The agent can use a running browser before it has called any tool of ours."""
    try:
        session.browser()
    except Upay3foodError as error:
        complain(f"the browser is not guarded until the `browser` tool succeeds: {error}")


def _end_on_a_signal(session: "Session") -> None:
    def end(*_: object) -> None:
        with suppress(Upay3foodError):
            session.close()
        # The thread that reads standard input cannot be interrupted.
        os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, end)
