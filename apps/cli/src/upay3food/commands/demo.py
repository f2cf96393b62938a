"""`upay3food demo`: the whole product on the practice shop, in a temporary folder and on loopback."""

import itertools
import logging
import secrets
import signal
import tempfile
import time
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from upay3food.agents.entry import buying_in
from upay3food.browser_choice import BrowserChoice
from upay3food.commands.demo_audience import TerminalAudience
from upay3food.container import Container
from upay3food.output import complain, show
from upay3food.settings import default_settings
from upay3food.showing.phrases import line
from upay3food_demo import PracticeAgent, practice_checkout
from upay3food_demo.tour import PROFILE, TEST_CARD, Tour
from upay3food_relay import OwnerClient, run_relay

_WATCHING_PACE_SECONDS = 2.0
_WAYS = {"card": "a typed card", "saved": "a saved card", "pix": "Pix"}
_CHECKOUTS: dict[str, dict[str, Any]] = {
    "A saved card": {"pay_with": "saved"},
    "Pix": {"pay_with": "pix"},
    "A typed card": {"pay_with": "card"},
    "A review step": {"review": True},
    "A payment page elsewhere": {"hosted": True},
    "A decline": {"pay_with": "saved", "decline": True},
    "A 3-D Secure challenge": {"pay_with": "saved", "challenge": True},
    "A fee at the last moment": {"pay_with": "saved", "fee_on_click": True},
    "A dearer confirmation": {"pay_with": "saved", "charges_more": True},
}


@click.command("demo")
@click.option("--headed", is_flag=True, help="Show the browser, at a pace that a person can follow.")
@click.option(
    "--serve", is_flag=True, help="Only serve the practice shop, for an agent of your own, until Ctrl-C."
)
def command(headed: bool, serve: bool) -> int:
    """Shop, ask, approve and pay on a practice shop. It needs no network and touches none of your data."""
    if serve and headed:
        raise click.UsageError("--serve starts no browser, so it takes no --headed.")
    if serve:
        return _serve()
    # The story words each refusal itself.
    logging.getLogger("upay3food").addHandler(logging.NullHandler())
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="upay3food-demo-")))
        container = Container()
        # The user's own settings could name their database or their keys.
        container.settings.override(default_settings(home))
        site = stack.enter_context(practice_checkout())
        api_key, owner_key = secrets.token_urlsafe(), secrets.token_urlsafe()
        serving = run_relay(
            {**TEST_CARD, "year": datetime.now(UTC).year + 3},
            folder=home / "relay",
            api_key=api_key,
            owner_key=owner_key,
            allow_destinations=[(PROFILE, site.processor_origin)],
        )
        relay = stack.enter_context(serving)
        choice = BrowserChoice(headless=not headed, loopback_only=True)
        browser = stack.enter_context(buying_in(container, choice, relay_url=relay.url, api_key=api_key))
        connection = stack.enter_context(container.connection(browser.cdp_url))
        show([line("A practice shop, its processor, a relay and a browser are running on loopback.")])
        broken = Tour(
            site=site,
            browser=browser,
            agent=PracticeAgent(connection, pace=_WATCHING_PACE_SECONDS if headed else 0),
            owner=OwnerClient(relay.url, owner_key=owner_key),
            price_book=container.price_book(),
            audience=TerminalAudience(),
        ).run()
    for promise in broken:
        complain(f"the demo did not show that {promise}; please report this")
    return 1 if broken else 0


def _serve() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with practice_checkout() as site, suppress(KeyboardInterrupt):
        click.echo(f"The practice shop is at {site.shop_origin}, and asks {site.total}. Nothing is charged.")
        for what, variant in _CHECKOUTS.items():
            click.echo(f"  {what:28}{site.checkout_url(**variant)}")
        click.echo(
            f"For a typed card, run the relay with --allow-destination {PROFILE}={site.processor_origin}"
        )
        for index in itertools.count():
            while index == len(site.orders):
                time.sleep(0.1)
            order = site.orders[index]
            click.echo(
                f"The shop took order {order.number}: {order.total}, paid with {_WAYS[order.paid_with]}."
            )
    return 0
