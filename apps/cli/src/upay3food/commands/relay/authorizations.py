"""`upay3food relay authorize`, `cancel` and `list`."""

import json
from datetime import timedelta
from typing import Any

import click

from upay3food.commands.relay.owners_client import (
    in_her_currency,
    local_time,
    owner_at,
    relay_option,
    value_option,
)
from upay3food.output import complain, console, emit, json_option
from upay3food_domain.inert import inert
from upay3food_domain.money import Money
from upay3food_relay import RelayError

_TOO_LATE = 409
_UNPINNED = (
    "No account is pinned, so this guards against mistakes only: a hostile agent could send the card to a "
    "processor account of its own. Pin the shop's with --account."
)


@click.command()
@relay_option
@click.option("--profile", metavar="ID", required=True, help="The shop's processor, such as stripe.")
@click.option("--merchant", metavar="ORIGIN", required=True, help="The shop, such as https://shop.example.")
@click.option("--max-total", metavar="AMOUNT", help="The most that the checkout may show.")
@click.option("--currency", metavar="CODE", help="For an amount with no symbol.  [default: BRL]")
@click.option("--no-total-check", is_flag=True, help="Pay whatever the checkout shows.")
@value_option
@click.option("--account", metavar="KEY", help="The shop's public key at the processor; others are refused.")
@click.option("--keep-bin", is_flag=True, help="Keep the card's first eight digits in the placeholder.")
@click.option(
    "--expires-in", metavar="MINUTES", type=click.IntRange(1, 1440), default=15, help="[default: 15]"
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
    """Allow one payment, and print what `pay --authorization` takes."""
    if no_total_check == (max_total is not None):
        raise click.UsageError("Give either --max-total AMOUNT or --no-total-check.")
    if no_total_check and currency:
        raise click.UsageError("--currency goes with --max-total.")
    maximum = None if max_total is None else Money.parse(max_total, currency=currency)
    owner = owner_at(url)
    granted = owner.authorize(
        profile_id=profile,
        merchant=merchant,
        max_total=maximum,
        value=in_her_currency(owner, value),
        account=account,
        keep_bin=keep_bin,
        lifetime=timedelta(minutes=expires_in),
    )
    if as_json:
        emit(granted)
    else:
        # Still JSON, so that `> authorization.json` works with or without the flag.
        click.echo(json.dumps(granted, indent=2))
        limit = f"up to {maximum}" if maximum else "with no check of the total"
        until = local_time(granted["expires_at"])
        click.echo(
            inert(f"Authorized one payment at {granted['merchant']}, {limit}, until {until}."), err=True
        )
    if account is None:
        click.echo(_UNPINNED, err=True)


@click.command()
@click.argument("ref")
@relay_option
@json_option
def cancel(ref: str, url: str, as_json: bool) -> int:
    """Withdraw an unused authorization, named by its injection reference."""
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
        click.echo(inert(f"Cancelled {cancelled['injection_ref']}. The card was not sent."))
    return 0


@click.command("list")
@relay_option
@json_option
def list_authorizations(url: str, as_json: bool) -> None:
    """Show the authorizations, newest first."""
    authorizations = owner_at(url).list()
    if not authorizations and not as_json:
        click.echo("Nothing has been authorized.")
    for authorization in authorizations:
        if as_json:
            emit(authorization)
        else:
            _show(authorization)


def _show(line: dict[str, Any]) -> None:
    cents = line["max_total_cents"]
    terms = [
        line["profile_id"],
        "no total check" if cents is None else f"up to {Money(cents, line['currency'])}",
        "account pinned" if line["account_pinned"] else "any account",
        f"until {local_time(line['expires_at'])}",
    ]
    heading = inert(f"{line['injection_ref']}  {line['state']:<9}  {line['merchant']}")
    console().print(heading, style="bold", soft_wrap=True)
    console().print(inert(f"  {', '.join(terms)}"), soft_wrap=True)
