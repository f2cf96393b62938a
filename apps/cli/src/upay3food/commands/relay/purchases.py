"""`upay3food relay purchases`, `approve`, `deny` and `resolve`."""

from collections.abc import Callable
from typing import Any

import click

from upay3food.commands.relay.owners_client import in_owners_currency, owner_at, relay_option, value_option
from upay3food.commands.relay.purchase_lines import details, heading
from upay3food.output import complain, emit, json_option
from upay3food_domain.money import Money
from upay3food_domain.printable import printable
from upay3food_messages import say
from upay3food_relay import OwnerClient, RelayError

_REFUSED = 409


@click.command(help=say("help.relay.purchases"))
@relay_option
@click.option("--limit", type=click.IntRange(1, 1000), metavar="N", help=say("help.relay.purchases.limit"))
@click.option("--csv", "as_csv", is_flag=True, help=say("help.relay.purchases.csv"))
@json_option
def purchases(url: str, limit: int | None, as_csv: bool, as_json: bool) -> None:
    if as_csv and (as_json or limit):
        raise click.UsageError(say("purchase.csv_with_others"))
    if as_csv:
        click.echo(owner_at(url).purchases_csv(), nl=False)
        return
    found = owner_at(url).purchases(limit or (1000 if as_json else 20))
    if not found and not as_json:
        click.echo(say("purchase.none"))
    for purchase in found:
        _show(purchase, as_json)


@click.command(help=say("help.relay.approve"))
@click.argument("purchase_id", metavar="ID")
@relay_option
@click.option("--account", metavar=say("metavar.code"), help=say("help.relay.approve.account"))
@click.option("--total", metavar=say("metavar.amount"), help=say("help.relay.approve.total"))
@click.option("--currency", metavar=say("metavar.code"), help=say("help.relay.approve.currency"))
@value_option
@json_option
def approve(
    purchase_id: str,
    url: str,
    account: str | None,
    total: str | None,
    currency: str | None,
    value: str | None,
    as_json: bool,
) -> int:
    if currency and total is None:
        raise click.UsageError(say("purchase.currency_alone"))
    owner = owner_at(url)
    most = (
        None
        if total is None
        else Money.parse(total, currency=currency or _likely_currency(owner, purchase_id.strip()))
    )
    worth = in_owners_currency(owner, value)
    return _decide(
        lambda: owner.approve(purchase_id.strip(), account=account, total=most, value=worth), as_json
    )


@click.command(help=say("help.relay.deny"))
@click.argument("purchase_id", metavar="ID")
@relay_option
@json_option
def deny(purchase_id: str, url: str, as_json: bool) -> int:
    return _decide(lambda: owner_at(url).deny(purchase_id.strip()), as_json)


@click.command(help=say("help.relay.resolve"))
@click.argument("purchase_id", metavar="ID")
@relay_option
@click.option("--paid/--not-paid", default=None, help=say("help.relay.resolve.paid"))
@click.option("--total", metavar=say("metavar.amount"), help=say("help.relay.resolve.total"))
@json_option
def resolve(purchase_id: str, url: str, paid: bool | None, total: str | None, as_json: bool) -> int:
    if paid is None:
        raise click.UsageError(say("purchase.needs_paid_or_not"))
    cost = in_owners_currency(owner := owner_at(url), total)
    return _decide(lambda: owner.resolve(purchase_id.strip(), paid=paid, total=cost), as_json)


def _likely_currency(owner: OwnerClient, purchase_id: str) -> str:
    seen = {each["purchase_id"]: each["currency_seen"] for each in owner.purchases()}
    return str(seen.get(purchase_id) or owner.rules()["currency"])


def _decide(decision: Callable[[], dict[str, Any]], as_json: bool) -> int:
    try:
        _show(decision(), as_json)
    except RelayError as error:
        if error.status != _REFUSED:
            raise
        complain(str(error))
        return 1
    return 0


def _show(purchase: dict[str, Any], as_json: bool) -> None:
    if as_json:
        emit(purchase)
        return
    click.secho(printable(heading(purchase)), bold=True)
    for line in details(purchase):
        click.echo(f"  {printable(line)}")
