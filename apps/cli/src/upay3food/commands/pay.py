"""`upay3food pay`: hold a placeholder in a browser, and pay through a relay."""

from functools import partial
from typing import Any, cast

import click

from upay3food.commands.guard_terminal import GuardTerminal, warn
from upay3food.commands.guarding_options import guarding_options, take_browser
from upay3food.container import Container
from upay3food.files.authorization import read_authorization
from upay3food.output import json_option
from upay3food.sentences.sent import card_status, order_status
from upay3food.sentences.totals import limits
from upay3food_domain.checkout.options import PaymentOptions
from upay3food_messages import say
from upay3food_runtime.guard import Guard
from upay3food_runtime.single_payment import anything_sent, wait_for_one_payment

_STATUS = {"yes": 0, "no": 1, "maybe": 3}


@click.command("pay", help=say("help.pay"))
@guarding_options
@click.option("--authorization", metavar=say("metavar.file"), help=say("help.pay.authorization"))
@click.option("--relay", "relay_url", metavar="URL", help=say("help.pay.relay"))
@click.option("--transaction", "transaction_id", metavar="ID", help=say("help.pay.transaction"))
@click.option("--injection-ref", metavar="REF", help=say("help.pay.injection_ref"))
@click.option("--profile", "profile_id", metavar="ID", help=say("help.pay.profile"))
@click.option("--retry", is_flag=True, help=say("help.pay.retry"))
@click.option("--once", is_flag=True, help=say("help.pay.once"))
@click.option(
    "--linger",
    type=click.FloatRange(0, 3600),
    metavar=say("metavar.seconds"),
    help=say("help.pay.linger"),
)
@click.option("--dry-run", is_flag=True, help=say("help.pay.dry_run"))
@json_option
def command(once: bool, linger: float | None, as_json: bool, **options: Any) -> int:
    choice, container, terminal = take_browser(options), Container(), GuardTerminal(as_json=as_json)
    with container.database():
        issued = read_authorization(options.pop("authorization"))
        guard = container.guard(
            container.payments().by_card(cast(PaymentOptions, options), issued), once=once
        )
        with terminal.guarding(container, choice, guard):
            _announce(terminal, guard)
            if once:
                wait_for_one_payment(guard, partial(terminal.wait, guard), linger)
            else:
                terminal.wait(guard, lambda: False)
        return _conclude(terminal, guard)


def _announce(terminal: GuardTerminal, guard: Guard) -> None:
    if not guard.payment.approval.checks_total:
        warn(say("total.unchecked"))
    if (card_sent := guard.card_sent) != "no":
        warn(say("guard.card_tried", status=card_status(card_sent, guard.payment.purchase)))
    terminal.announce(guard, say("guard.holding", limits=limits(guard.payment.approval)))


def _conclude(terminal: GuardTerminal, guard: Guard) -> int:
    card_sent, order_sent = guard.card_sent, guard.order_sent
    words = card_status(card_sent, guard.payment.purchase)
    if order_sent != "no":
        words += f" {order_status(order_sent, guard.payment.purchase)}"
    terminal.conclude(guard, words, nothing_went=card_sent == order_sent == "no")
    return _STATUS[anything_sent(card_sent, order_sent, guard.events.so_far())]
