"""`upay3food relay purchases`, `approve`, `deny` and `resolve`."""

from collections.abc import Callable, Iterator
from typing import Any

import click

from upay3food.commands.relay.owners_client import local_time, owner_at, relay_option
from upay3food.output import complain, emit, json_option
from upay3food_domain.inert import inert
from upay3food_domain.money import Money
from upay3food_relay import RelayError

_REFUSED = 409
_ADVICE = {"account_changed": "; see `relay purchases`", "total_needed": ", with --total AMOUNT"}
_WAITS = {
    "over_day_limit": "it would pass the day's limit",
    "over_month_limit": "it would pass the month's limit",
    "above_rule": "it is above what your rule approves",
    "stated_total": "the page states a total that nothing proves",
    "assumed_currency": "the page does not say its currency",
    "other_currency": "your limits do not count this currency",
    "repeat": "the same basket has just been ordered",
    "denied_before": "you have just denied the same basket",
}


@click.command()
@relay_option
@click.option("--limit", type=click.IntRange(1, 1000), help="[default: 20, or 1000 with --json]")
@json_option
def purchases(url: str, limit: int | None, as_json: bool) -> None:
    """Show what is waiting and what was bought, newest first."""
    found = owner_at(url).purchases(limit or (1000 if as_json else 20))
    if not found and not as_json:
        click.echo("Nothing has been asked.")
    for purchase in found:
        _show(purchase, as_json)


@click.command()
@click.argument("purchase_id", metavar="ID")
@relay_option
@click.option("--account", metavar="DIGEST", help="Accept the shop's new account, as `purchases` shows it.")
@click.option("--total", metavar="AMOUNT", help="The most that you allow, where no total was read.")
@click.option("--currency", metavar="CODE", help="For an amount with no symbol.  [default: your rules']")
@json_option
def approve(
    purchase_id: str, url: str, account: str | None, total: str | None, currency: str | None, as_json: bool
) -> int:
    """Allow one order, within 15 minutes."""
    if currency and total is None:
        raise click.UsageError("--currency goes with --total.")
    owner = owner_at(url)
    most = None if total is None else Money.parse(total, currency=currency or owner.rules()["currency"])
    return _decide(lambda: owner.approve(purchase_id.strip(), account=account, total=most), as_json)


@click.command()
@click.argument("purchase_id", metavar="ID")
@relay_option
@json_option
def deny(purchase_id: str, url: str, as_json: bool) -> int:
    """Refuse a purchase, or take back an approval that has not been used."""
    return _decide(lambda: owner_at(url).deny(purchase_id.strip()), as_json)


@click.command()
@click.argument("purchase_id", metavar="ID")
@relay_option
@click.option("--paid/--not-paid", default=None, help="What the shop says.")
@json_option
def resolve(purchase_id: str, url: str, paid: bool | None, as_json: bool) -> int:
    """Say whether an order in doubt was placed."""
    if paid is None:
        raise click.UsageError("Give --paid or --not-paid.")
    return _decide(lambda: owner_at(url).resolve(purchase_id.strip(), paid=paid), as_json)


def _decide(decision: Callable[[], dict[str, Any]], as_json: bool) -> int:
    try:
        _show(decision(), as_json)
    except RelayError as error:
        if error.status != _REFUSED:
            raise
        complain(f"{error}{_ADVICE.get(error.reason or '', '')}")
        return 1
    return 0


def _show(purchase: dict[str, Any], as_json: bool) -> None:
    if as_json:
        emit(purchase)
        return
    total = Money(purchase["total_cents"], purchase["currency"]) if purchase["currency"] else "total not read"
    heading = f"{purchase['purchase_id']}  {purchase['state']:<9}  {total}  {purchase['merchant']}"
    click.secho(inert(heading), bold=True)
    for line in _details(purchase):
        click.echo(f"  {inert(line)}")


def _details(purchase: dict[str, Any]) -> Iterator[str]:
    yield f"Asked {local_time(purchase['asked_at'])}; the total is {purchase['proof']}."
    for item in purchase["quote"]["items"] if purchase["proof"] != "none" else ():
        price = Money(item["line_total_cents"], purchase["currency"])
        yield f"The page lists: {item['quantity']} × “{item['title']}”, {price}"
    if purchase["note"]:
        yield f"The agent says: “{purchase['note']}”"
    if purchase["state"] == "asked":
        yield from (f"Note that {_WAITS[why]}." for why in purchase["waits_because"] if why in _WAITS)
    if account := purchase["new_account"]:
        yield f"The shop's account is new: {account['profile_id']}, ending in “{account['ending']}”."
        yield f"To accept it, approve with --account {account['digest']}"
    if purchase["card_sent"] == "yes":
        yield "The card was declined." if (purchase["card_status"] or 0) >= 400 else "The card went."
    if purchase["bank_is_waiting"]:
        yield "Your bank is waiting for you to confirm."
    if receipt := purchase["receipt"]:
        yield from _receipt(receipt)
    if purchase["has_pix"]:
        yield "It has a Pix code to pay, on your page."
    if "unapproved_order" in purchase["waits_because"]:
        yield "THIS ORDER WENT WITHOUT YOUR APPROVAL."
    if purchase["state"] == "unknown":
        yield "It may have gone. Ask the shop, then run `relay resolve`."


def _receipt(receipt: dict[str, Any]) -> Iterator[str]:
    said = {"accepted": "accepted the order", "rejected": "rejected the order"}
    number = f"“{receipt['order_number']}”" if receipt["order_number"] else "not seen"
    yield f"The shop {said.get(receipt['verdict'], 'gave no clear answer')}. Order number: {number}."
    if receipt["confirmed_total_cents"] is None:
        yield "No total was seen on a confirmation page."
    else:
        confirmed = Money(receipt["confirmed_total_cents"], receipt["confirmed_currency"])
        yield (
            f"THE SHOP CONFIRMED ANOTHER TOTAL: {confirmed}."
            if receipt["total_differs"]
            else f"Confirmed: {confirmed}."
        )
