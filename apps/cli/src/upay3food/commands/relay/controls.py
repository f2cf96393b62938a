"""`upay3food relay pause`, `resume` and `end-logins`."""

import click

from upay3food.commands.relay.owners_client import owner_at, relay_option
from upay3food.output import complain, emit, json_option
from upay3food_messages import say


@click.command(help=say("help.relay.pause"))
@relay_option
@json_option
def pause(url: str, as_json: bool) -> None:
    owner_at(url).pause()
    if as_json:
        emit({"paused": True})
    else:
        click.echo(say("relay.paused"))


@click.command(help=say("help.relay.resume"))
@relay_option
@json_option
def resume(url: str, as_json: bool) -> int:
    has_resumed = owner_at(url).resume()
    if as_json:
        emit({"paused": not has_resumed})
    elif has_resumed:
        click.echo(say("relay.resumed"))
    if not has_resumed:
        complain(say("relay.still_paused"))
    return 0 if has_resumed else 1


@click.command("end-logins", help=say("help.relay.end_logins"))
@relay_option
@json_option
def end_logins(url: str, as_json: bool) -> None:
    ended = owner_at(url).end_logins()
    if as_json:
        emit({"ended": ended})
    else:
        click.echo(say("relay.logins_ended", count=ended))
