"""`upay3food pay`: hold a placeholder in a browser, and pay through a relay."""

from functools import partial
from typing import Any, cast

import click

from upay3food.commands.guard_terminal import GuardTerminal, warn
from upay3food.commands.guarding_options import guarding_options, take_browser
from upay3food.container import Container
from upay3food.files.authorization import read_authorization
from upay3food.output import json_option
from upay3food.sentences.orders import standing_of_the_order
from upay3food.sentences.payments import UNCHECKED, standing_of_the_card, terms_of
from upay3food_domain.checkout.options import PaymentOptions
from upay3food_runtime.guard import Guard
from upay3food_runtime.once import anything_sent, see_through

_STATUS = {"yes": 0, "no": 1, "maybe": 3}


@click.command("pay")
@guarding_options
@click.option("--authorization", metavar="FILE", help="What `relay authorize --json` printed; - reads stdin.")
@click.option("--relay", "relay_url", metavar="URL", help="The relay: https, or http on loopback.")
@click.option("--transaction", "transaction_id", metavar="ID", help="The relay's transaction.")
@click.option("--injection-ref", metavar="REF", help="The relay's reference for the placeholder.")
@click.option("--profile", "profile_id", metavar="ID", help="The processor profile, such as stripe.")
@click.option("--retry", is_flag=True, help="Repeat a call that failed in passing, until --timeout.")
@click.option("--once", is_flag=True, help="End at the first outcome, and the order that follows a card.")
@click.option(
    "--linger",
    type=click.FloatRange(0, 3600),
    metavar="SECONDS",
    help="With --once: stay this long after the card went, instead of waiting for its order.",
)
@click.option("--dry-run", is_flag=True, help="Report what would be paid, and never call the relay.")
@json_option
def command(once: bool, linger: float | None, as_json: bool, **options: Any) -> int:
    """Hold a placeholder card, hand the request that carries it to a relay, and let one order through.

    Reads UPAY3FOOD_PLACEHOLDER and UPAY3FOOD_RELAY_API_KEY, and runs until Ctrl-C or SIGTERM.

    The exit status says whether the card, or an order without it, was sent: 0 yes, 1 no, 3 maybe.
    """
    choice, container, terminal = take_browser(options), Container(), GuardTerminal(as_json=as_json)
    with container.database():
        issued = read_authorization(options.pop("authorization"))
        guard = container.guard(
            container.payments().by_card(cast(PaymentOptions, options), issued), once=once
        )
        with terminal.guarding(container, choice, guard):
            _announce(terminal, guard)
            if once:
                see_through(guard, partial(terminal.wait, guard), linger)
            else:
                terminal.wait(guard, lambda: False)
        return _conclude(terminal, guard)


def _announce(terminal: GuardTerminal, guard: Guard) -> None:
    if not guard.payment.approval.checks_total:
        warn(UNCHECKED)
    if (card_sent := guard.card_sent) != "no":
        warn(
            f"this injection has been tried before. {standing_of_the_card(card_sent, guard.payment.purchase)}"
        )
    terminal.announce(guard, f"holding the placeholder{terms_of(guard.payment.approval)}")


def _conclude(terminal: GuardTerminal, guard: Guard) -> int:
    card_sent, order_sent = guard.card_sent, guard.order_sent
    words = standing_of_the_card(card_sent, guard.payment.purchase)
    if order_sent != "no":
        words += f" {standing_of_the_order(order_sent, guard.payment.purchase)}"
    terminal.conclude(guard, words, nothing_went=card_sent == order_sent == "no")
    return _STATUS[anything_sent(card_sent, order_sent, guard.events.so_far())]
