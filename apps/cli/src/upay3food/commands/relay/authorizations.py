"""`upay3food relay authorize`, `cancel` and `list`."""

import json
from datetime import timedelta
from typing import Any

import click

from upay3food.commands.relay.owners_client import (
    in_owners_currency,
    local_time,
    owner_at,
    relay_option,
    value_option,
)
from upay3food.output import complain, console, emit, json_option
from upay3food_domain.money import Money
from upay3food_domain.printable import printable
from upay3food_messages import say
from upay3food_relay import RelayError

_TOO_LATE = 409


@click.command(help=say("help.relay.authorize"))
@relay_option
@click.option("--profile", metavar="ID", required=True, help=say("help.relay.authorize.profile"))
@click.option(
    "--merchant", metavar=say("metavar.origin"), required=True, help=say("help.relay.authorize.merchant")
)
@click.option("--max-total", metavar=say("metavar.amount"), help=say("help.relay.authorize.max_total"))
@click.option("--currency", metavar=say("metavar.code"), help=say("help.relay.authorize.currency"))
@click.option("--no-total-check", is_flag=True, help=say("help.relay.authorize.no_total_check"))
@value_option
@click.option("--account", metavar=say("metavar.key"), help=say("help.relay.authorize.account"))
@click.option("--keep-bin", is_flag=True, help=say("help.relay.authorize.keep_bin"))
@click.option(
    "--expires-in",
    metavar=say("metavar.minutes"),
    type=click.IntRange(1, 1440),
    default=15,
    help=say("help.relay.authorize.expires_in"),
)
@json_option
def authorize(
    url: str,
    profile: str,
    merchant: str,
    max_total: str | None,
    currency: str | None,
    no_total_check: bool,
    value: str | None,
    account: str | None,
    keep_bin: bool,
    expires_in: int,
    as_json: bool,
) -> None:
    if no_total_check == (max_total is not None):
        raise click.UsageError(say("authorization.needs_a_maximum"))
    if no_total_check and currency:
        raise click.UsageError(say("authorization.currency_alone"))
    maximum = None if max_total is None else Money.parse(max_total, currency=currency)
    owner = owner_at(url)
    granted = owner.authorize(
        profile_id=profile,
        merchant=merchant,
        max_total=maximum,
        value=in_owners_currency(owner, value),
        account=account,
        keep_bin=keep_bin,
        lifetime=timedelta(minutes=expires_in),
    )
    if as_json:
        emit(granted)
    else:
        # Still JSON, so that `> authorization.json` works with or without the flag.
        click.echo(json.dumps(granted, indent=2))
        code = "authorization.granted" if maximum else "authorization.granted_unchecked"
        until = local_time(granted["expires_at"])
        click.echo(printable(say(code, shop=granted["merchant"], total=maximum, until=until)), err=True)
    if account is None:
        click.echo(say("authorization.unpinned"), err=True)


@click.command(help=say("help.relay.cancel"))
@click.argument("ref")
@relay_option
@json_option
def cancel(ref: str, url: str, as_json: bool) -> int:
    try:
        cancelled = owner_at(url).cancel(ref.strip())
    except RelayError as error:
        if error.status != _TOO_LATE:
            raise
        complain(str(error))
        return 1
    if as_json:
        emit(cancelled)
    else:
        click.echo(printable(say("authorization.cancelled", reference=cancelled["injection_ref"])))
    return 0


@click.command("list", help=say("help.relay.list"))
@relay_option
@json_option
def list_authorizations(url: str, as_json: bool) -> None:
    authorizations = owner_at(url).list()
    if not authorizations and not as_json:
        click.echo(say("authorization.none"))
    for authorization in authorizations:
        if as_json:
            emit(authorization)
        else:
            _show(authorization)


def _show(line: dict[str, Any]) -> None:
    cents = line["max_total_cents"]
    terms = [
        line["profile_id"],
        say("authorization.line.no_total_check")
        if cents is None
        else say("purchase.line.up_to", total=Money(cents, line["currency"])),
        say("authorization.line.account_pinned")
        if line["account_pinned"]
        else say("authorization.line.any_account"),
        say("authorization.line.until", when=local_time(line["expires_at"])),
    ]
    state = say(f"authorization.state.{line['state']}")
    heading = printable(f"{line['injection_ref']}  {state:<9}  {line['merchant']}")
    console().print(heading, style="bold", soft_wrap=True)
    console().print(printable(f"  {', '.join(terms)}"), soft_wrap=True)
