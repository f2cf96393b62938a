"""`upay3food demo`: the whole product on the practice shop, in a temporary folder and on loopback."""

import logging
import os
import secrets
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import click

from upay3food.containers.demo import DemoContainer
from upay3food.containers.reading import reading_container
from upay3food.output import complain, show
from upay3food.paying.entry import launch
from upay3food.showing.phrases import line
from upay3food.tour import PROFILE, TEST_CARD, Tour
from upay3food_demo import PracticeAgent, practice_checkout
from upay3food_relay import OwnerClient, run_relay

_WATCHING_PACE_SECONDS = 2.0


@click.command("demo")
@click.option("--headed", is_flag=True, help="Show the browser, at a pace that a person can follow.")
def command(headed: bool) -> int:
    """Read, compare and pay on a practice shop. It needs no network and touches none of your data."""
    # The story words each refusal itself.
    logging.getLogger("upay3food").addHandler(logging.NullHandler())
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="upay3food-demo-")))
        _use_only(home)
        browser = stack.enter_context(launch(headless=not headed, loopback_only=True))
        site = stack.enter_context(practice_checkout())
        api_key, owner_key = secrets.token_urlsafe(), secrets.token_urlsafe()
        relay = run_relay(
            {**TEST_CARD, "year": datetime.now(UTC).year + 3},
            folder=home / "relay",
            api_key=api_key,
            owner_key=owner_key,
            allow_destinations=[(PROFILE, site.processor_origin)],
        )
        connection = stack.enter_context(DemoContainer().agents_connection(browser.cdp_url))
        show([line("A practice shop, its processor, a relay and a browser are running on loopback.")])
        broken = Tour(
            site=site,
            browser=browser,
            agent=PracticeAgent(connection, pace=_WATCHING_PACE_SECONDS if headed else 0),
            owner=OwnerClient(stack.enter_context(relay).url, owner_key=owner_key),
            api_key=api_key,
            reading=stack.enter_context(reading_container()),
        ).run()
    for promise in broken:
        complain(f"the demo did not show that {promise}; please report this")
    return 1 if broken else 0


def _use_only(home: Path) -> None:
    """The user's own settings could name their database or their keys."""
    for name in [name for name in os.environ if name.upper().startswith("UPAY3FOOD_")]:
        del os.environ[name]
    os.environ["UPAY3FOOD_HOME"] = str(home)
