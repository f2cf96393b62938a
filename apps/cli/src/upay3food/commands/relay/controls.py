"""`upay3food relay pause`, `resume` and `end-logins`."""

import click

from upay3food.commands.relay.owners_client import owner_at, relay_option
from upay3food.output import complain, emit, json_option


@click.command()
@relay_option
@json_option
def pause(url: str, as_json: bool) -> None:
    """Stop every order and card, approved ones too, until `relay resume`."""
    owner_at(url).pause()
    if as_json:
        emit({"paused": True})
    else:
        click.echo("Paused. No order or card goes until you run `relay resume`.")


@click.command()
@relay_option
@json_option
def resume(url: str, as_json: bool) -> int:
    """End the pause."""
    has_resumed = owner_at(url).resume()
    if as_json:
        emit({"paused": not has_resumed})
    elif has_resumed:
        click.echo("Resumed. Approvals that have not expired are good again.")
    if not has_resumed:
        complain("an order that went without your approval still pauses buying; see `relay purchases`")
    return 0 if has_resumed else 1


@click.command("end-logins")
@relay_option
@json_option
def end_logins(url: str, as_json: bool) -> None:
    """Log every browser out of the owner's page."""
    ended = owner_at(url).end_logins()
    if as_json:
        emit({"ended": ended})
    else:
        click.echo(f"Ended {ended} login{'s' * (ended != 1)}.")
