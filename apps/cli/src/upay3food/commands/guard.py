"""`upay3food guard`: let only approved orders out of a browser, however they are paid for."""

from typing import Any, cast

import click

from upay3food.browser_choice import BrowserChoice
from upay3food.commands.guard_terminal import GuardTerminal, warn
from upay3food.commands.guarding_options import guarding_options, take_browser
from upay3food.container import Container
from upay3food.output import json_option
from upay3food.sentences.sent import order_status
from upay3food.sentences.totals import limits
from upay3food_domain.checkout.options import OrderOptions
from upay3food_messages import say

_BROWSER_LOST, _IN_DOUBT = 1, 3


@click.command("guard", help=say("help.guard"))
@guarding_options
@click.option("--relay", "relay_url", metavar="URL", help=say("help.guard.relay"))
@click.option(
    "--purchase",
    metavar=say("metavar.name"),
    help=say("help.guard.purchase"),
)
@json_option
def command(as_json: bool, relay_url: str | None, **options: Any) -> int:
    choice, container = take_browser(options), Container()
    if relay_url is not None:
        timeout, source = options.pop("timeout"), click.get_current_context().get_parameter_source
        if given := [name for name in options if source(name) is not click.core.ParameterSource.DEFAULT]:
            raise click.UsageError(say("guard.owner_approves", flag=given[0].replace("_", "-")))
        with container.database():
            return _guard_purchases(container, choice, relay_url, timeout, as_json)
    if options["expect_total"] is None and options["max_total"] is None:
        raise click.UsageError(say("guard.limit_or_relay"))
    with container.database():
        return _guard_one_order(container, choice, cast(OrderOptions, options), as_json)


def _guard_one_order(
    container: Container, choice: BrowserChoice, options: OrderOptions, as_json: bool
) -> int:
    terminal = GuardTerminal(as_json=as_json)
    guard = container.guard(container.payments().one_order(options))
    with terminal.guarding(container, choice, guard):
        if (sent := guard.order_sent) != "no":
            earlier = order_status(sent, guard.payment.purchase)
            warn(say("guard.approval_used", status=earlier, fix=say("advice.flags.already_ordered")))
        terminal.announce(guard, say("guard.one_order", limits=limits(guard.payment.approval)))
        terminal.wait(guard, lambda: False)
    sent = guard.order_sent
    terminal.conclude(guard, order_status(sent, guard.payment.purchase), nothing_went=sent == "no")
    return _IN_DOUBT if sent == "maybe" else _BROWSER_LOST if guard.lost_browser else 0


def _guard_purchases(
    container: Container, choice: BrowserChoice, relay_url: str, timeout: float, as_json: bool
) -> int:
    terminal = GuardTerminal(as_json=as_json)
    guard = container.guard(container.payments().asking_the_owner(relay_url, timeout=timeout))
    with terminal.guarding(container, choice, guard):
        relay = guard.questions.info
        doing, card = say("guard.asking", url=relay.page_url), relay.placeholder
        if card:
            typed = [f"{card.number}, {card.month:02d}/{card.year}, CVC {card.cvc}", *relay.holder.values()]
            doing = say("guard.asking_with_a_card", url=relay.page_url, card=", ".join(typed))
        terminal.announce(guard, doing, placeholder=card and card.to_dict(), holder=dict(relay.holder))
        terminal.wait(guard, lambda: False)
    in_doubt = "maybe" in (guard.order_sent, guard.card_sent)
    words = say("guard.in_doubt" if in_doubt else "guard.none_in_doubt")
    terminal.conclude(guard, words, nothing_went=not in_doubt)
    return _IN_DOUBT if in_doubt else _BROWSER_LOST if guard.lost_browser else 0
