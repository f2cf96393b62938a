"""`upay3food guard`: let only approved orders out of a browser, however they are paid for."""

from typing import Any, cast

import click

from upay3food.browser_choice import BrowserChoice
from upay3food.commands.guard_terminal import GuardTerminal, warn
from upay3food.commands.guarding_options import guarding_options, take_browser
from upay3food.container import Container
from upay3food.output import json_option
from upay3food.sentences.orders import standing_of_the_order
from upay3food.sentences.payments import ANOTHER_ORDER, terms_of
from upay3food_domain.checkout.options import OrderOptions

_BROWSER_LOST, _IN_DOUBT = 1, 3


@click.command("guard")
@guarding_options
@click.option("--relay", "relay_url", metavar="URL", help="Ask the owner there for each purchase.")
@click.option(
    "--purchase",
    metavar="NAME",
    help="Names the one order. The same options are the same purchase, so a further order needs a new name.",
)
@json_option
def command(as_json: bool, relay_url: str | None, **options: Any) -> int:
    """Let an agent shop, and let an order through only if it was approved. Runs until Ctrl-C or SIGTERM.

    With --relay the owner approves each purchase, and the key is UPAY3FOOD_RELAY_API_KEY. Without it the
    options approve one order, paid by a saved card, a wallet, Pix or cash.

    The exit status is 3 if the order may or may not have been placed, and 1 if the browser was lost.
    """
    choice, container = take_browser(options), Container()
    if relay_url is not None:
        timeout, source = options.pop("timeout"), click.get_current_context().get_parameter_source
        if given := [name for name in options if source(name) is not click.core.ParameterSource.DEFAULT]:
            raise click.UsageError(f"With --relay the owner approves; drop --{given[0].replace('_', '-')}.")
        with container.database():
            return _guard_purchases(container, choice, relay_url, timeout, as_json)
    if options["expect_total"] is None and options["max_total"] is None:
        raise click.UsageError(
            "Give the most that the order may cost, with --max-total AMOUNT, or --relay URL."
        )
    with container.database():
        return _guard_one_order(container, choice, cast(OrderOptions, options), as_json)


def _guard_one_order(
    container: Container, choice: BrowserChoice, options: OrderOptions, as_json: bool
) -> int:
    terminal = GuardTerminal(as_json=as_json)
    guard = container.guard(container.payments().one_order(options))
    with terminal.guarding(container, choice, guard):
        if (sent := guard.order_sent) != "no":
            earlier = standing_of_the_order(sent, guard.payment.purchase)
            warn(f"this approval has been used, so no order will go. {earlier} {ANOTHER_ORDER}")
        terminal.announce(guard, f"guarding one order{terms_of(guard.payment.approval)}")
        terminal.wait(guard, lambda: False)
    sent = guard.order_sent
    terminal.conclude(guard, standing_of_the_order(sent, guard.payment.purchase), nothing_went=sent == "no")
    return _IN_DOUBT if sent == "maybe" else _BROWSER_LOST if guard.lost_browser else 0


def _guard_purchases(
    container: Container, choice: BrowserChoice, relay_url: str, timeout: float, as_json: bool
) -> int:
    terminal = GuardTerminal(as_json=as_json)
    guard = container.guard(container.payments().asking_the_owner(relay_url, timeout=timeout))
    with terminal.guarding(container, choice, guard):
        relay = guard.questions.info
        doing, card = f"each order waits for the owner, at {relay.page_url}", relay.placeholder
        if card:
            typed = [f"{card.number}, {card.month:02d}/{card.year}, CVC {card.cvc}", *relay.holder.values()]
            doing += f". For her card, type the placeholder {', '.join(typed)}"
        terminal.announce(guard, doing, placeholder=card and card.to_dict(), holder=dict(relay.holder))
        terminal.wait(guard, lambda: False)
    in_doubt = "maybe" in (guard.order_sent, guard.card_sent)
    words = "A purchase is in doubt; the owner can resolve it." if in_doubt else "No purchase is in doubt."
    terminal.conclude(guard, words, nothing_went=not in_doubt)
    return _IN_DOUBT if in_doubt else _BROWSER_LOST if guard.lost_browser else 0
