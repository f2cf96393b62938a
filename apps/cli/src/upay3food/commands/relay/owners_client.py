"""What the owner's commands share."""

import sys
from datetime import datetime

import click

from upay3food.settings import load_settings
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_relay import OwnerClient

relay_option = click.option("--relay", "url", metavar="URL", required=True, help="Where the relay listens.")
value_option = click.option(
    "--value", metavar="AMOUNT", help="What it counts as in your limits, in their currency."
)


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"


def in_her_currency(owner: OwnerClient, typed: str | None) -> Money | None:
    return None if typed is None else Money.parse(typed, currency=owner.rules()["currency"])


def owner_at(url: str) -> OwnerClient:
    if key := load_settings().relay_owner_key:
        return OwnerClient(url, owner_key=key.get_secret_value())
    if sys.stdin.isatty():
        return OwnerClient(url, owner_key=click.prompt("Owner key", hide_input=True, err=True))
    raise InvalidInput(
        "this needs the owner's key; set UPAY3FOOD_RELAY_OWNER_KEY to what `relay serve` showed"
    )
