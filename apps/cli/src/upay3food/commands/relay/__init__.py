"""`upay3food relay`: the commands of the card's owner."""

import click

from upay3food.commands.relay.authorizations import authorize, cancel, list_authorizations
from upay3food.commands.relay.controls import end_logins, pause, resume
from upay3food.commands.relay.purchases import approve, deny, purchases, resolve
from upay3food.commands.relay.serve import serve
from upay3food_messages import say


@click.group(
    commands=[
        serve,
        purchases,
        approve,
        deny,
        resolve,
        pause,
        resume,
        end_logins,
        authorize,
        cancel,
        list_authorizations,
    ],
    help=say("help.relay"),
)
def command() -> None:
    pass
