"""`upay3food mcp`: the guard as an MCP server, on standard input and output."""

import json
import os
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any

import click

import upay3food_mcp
from upay3food.browser_choice import BrowserChoice, shown_address
from upay3food.commands.guarding_options import browser_options, take_browser
from upay3food.container import Container
from upay3food.output import complain
from upay3food_domain.checkout.payment import checked_timeout
from upay3food_domain.errors import Upay3foodError
from upay3food_mcp import BrowserUnderGuard, Session
from upay3food_mcp.clients import USUAL_PORT, configuration, require_the_extra
from upay3food_runtime.guarding import guarding


@click.command("mcp")
@browser_options
@click.option("--relay", "relay_url", metavar="URL", help="The owner's relay. Without it, no order goes.")
@click.option("--timeout", type=float, metavar="SECONDS", help="How long a press may wait.  [default: 55]")
@click.option("--print-config", is_flag=True, help="Print an MCP client's configuration for these options.")
def command(relay_url: str | None, timeout: float | None, print_config: bool, **options: Any) -> None:
    """Give an agent the whole purchase as MCP tools: read, ask the owner, fill in the card, get the receipt.

    An MCP client starts this. The agent's key is UPAY3FOOD_RELAY_API_KEY. A launched browser starts at the
    first tool that needs it, and ends with the server.
    """
    choice, container = take_browser(options), Container()
    require_the_extra()
    settings = container.settings()
    if timeout is not None:
        checked_timeout(timeout)
    if print_config:
        if relay_url:
            settings.agents_key()
        click.echo(json.dumps(_configuration(choice, relay_url, timeout), indent=2))
        complain("add this to your MCP client's configuration; `upay3food doctor --agent` checks the rest")
        return
    start = partial(_guarded_browser, container, choice, relay_url, timeout)
    with container.database(), closing(Session(start, has_relay=bool(relay_url))) as session:
        _end_on_a_signal(session)
        if choice.cdp_url:
            _attach_now(session)
        upay3food_mcp.mcp_server(session, container.price_book).run()


def _configuration(choice: BrowserChoice, relay_url: str | None, timeout: float | None) -> dict[str, Any]:
    port = choice.cdp_port or USUAL_PORT
    flags = ["--cdp", choice.cdp_url] if choice.cdp_url else ["--launch", "--cdp-port", str(port)]
    flags += [f"--{name.replace('_', '-')}" for name, value in vars(choice).items() if value is True]
    flags += [f"--browser-arg={flag}" for flag in choice.browser_args]
    flags += ["--relay", relay_url] if relay_url else []
    flags += ["--timeout", f"{timeout:g}"] if timeout else []
    return configuration(
        ["-m", "upay3food", "mcp", *flags],
        cdp_url=choice.cdp_url or f"http://127.0.0.1:{port}",
        needs_a_screen=not (choice.cdp_url or choice.headless),
    )


@contextmanager
def _guarded_browser(
    container: Container, choice: BrowserChoice, relay_url: str | None, timeout: float | None
) -> Iterator[BrowserUnderGuard]:
    with container.database():
        payments = container.payments()
        if relay_url:
            guard = container.guard(payments.asking_the_owner(relay_url, timeout=timeout))
        else:
            # Nobody can approve, and a guard that has finished stops every order as `not_approved`.
            (
                guard := container.guard(payments.one_order({"max_total": "1", "purchase": "no relay"}))
            ).finish()
        with guarding(guard, partial(container.browser, choice)) as browser:
            cdp_url = browser.cdp_url
            yield BrowserUnderGuard(
                cdp_url=shown_address(cdp_url) or "",
                tabs=container.tabs(cdp_url),
                buying=container.buying(guard, cdp_url) if relay_url else None,
                has_gone=lambda: guard.lost_browser,
            )


def _attach_now(session: Session) -> None:
    """The agent can use a running browser before it has called any tool of ours."""
    try:
        session.browser()
    except Upay3foodError as error:
        complain(f"the browser is not guarded until the `browser` tool succeeds: {error}")


def _end_on_a_signal(session: Session) -> None:
    def end(*_: object) -> None:
        with suppress(Upay3foodError):
            session.close()
        # The thread that reads standard input cannot be interrupted.
        os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, end)
