"""Runs the demo's tour, in a temporary folder and on loopback."""

import logging
import secrets
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from upay3food.agents.entry import buying_in
from upay3food.browser_choice import BrowserChoice
from upay3food.commands.demo_narrator import TerminalNarrator
from upay3food.container import Container
from upay3food.output import complain, show
from upay3food.settings import default_settings
from upay3food.showing.layout import line
from upay3food_demo import practice_checkout
from upay3food_demo.agent import PracticeAgent
from upay3food_demo.tour import PROFILE, TEST_CARD, Tour
from upay3food_messages import say
from upay3food_relay import OwnerClient, run_relay

_WATCHING_PACE_SECONDS = 2.0


def run_tour(*, headed: bool) -> int:
    # The tour prints each refusal itself.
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
        show([line(say("demo.started"))])
        failed = Tour(
            site=site,
            browser=browser,
            agent=PracticeAgent(connection, pace=_WATCHING_PACE_SECONDS if headed else 0),
            owner=OwnerClient(relay.url, owner_key=owner_key),
            price_book=container.price_book(),
            narrator=TerminalNarrator(),
        ).run()
    for check in failed:
        complain(say("demo.check_failed", check=check))
    return 1 if failed else 0
