"""What the owner's commands share."""

import sys
from datetime import datetime

import click

from upay3food.settings import load_settings
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_messages import say
from upay3food_relay import OwnerClient

relay_option = click.option("--relay", "url", metavar="URL", required=True, help=say("help.relay.relay"))
value_option = click.option("--value", metavar=say("metavar.amount"), help=say("help.relay.value"))


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"


def in_owners_currency(owner: OwnerClient, typed: str | None) -> Money | None:
    return None if typed is None else Money.parse(typed, currency=owner.rules()["currency"])


def owner_at(url: str) -> OwnerClient:
    if key := load_settings().relay_owner_key:
        return OwnerClient(url, owner_key=key.get_secret_value())
    if sys.stdin.isatty():
        return OwnerClient(
            url, owner_key=click.prompt(say("relay.owner_key_prompt"), hide_input=True, err=True)
        )
    raise InvalidInput("relay.owner_key_needed")
