"""`upay3food guard`: let one approved order out of a browser, however it is paid for."""

from typing import Any, cast

import click

from upay3food.commands.guarding_options import guarding_options, take_browser
from upay3food.output import json_option

_BROWSER_LOST, _IN_DOUBT = 1, 3


@click.command("guard")
@guarding_options
@click.option(
    "--purchase",
    metavar="NAME",
    help="Names the one order. The same options are the same purchase, so a further order needs a new name.",
)
@json_option
def command(as_json: bool, **options: Any) -> int:
    """Let an agent shop, and let one order through if its page proves the approved total.

    It needs no relay: the order is paid by a saved card, a wallet, Pix or cash. Runs until Ctrl-C or SIGTERM.

    The exit status is 3 if the order may or may not have been placed, and 1 if the browser was lost.
    """
    cdp_url, launching = take_browser(options)
    if options["expect_total"] is None and options["max_total"] is None:
        raise click.UsageError("Give the most that the order may cost, with --max-total AMOUNT.")

    from upay3food.paying.entry import holding
    from upay3food.paying.order_sentences import standing_of_the_order
    from upay3food.paying.sentences import ANOTHER_ORDER, terms_of
    from upay3food.paying.terminal import Terminal, warn
    from upay3food.paying.terms import OrderTerms, gate_for

    terminal = Terminal(cdp_url, launching, as_json=as_json)
    with holding(gate_for, cast(OrderTerms, options), terminal.container, terminal.arm) as gate:
        if (sent := gate.order_sent) != "no":
            earlier = standing_of_the_order(sent, gate.purchase)
            warn(f"this approval has been used, so no order will go. {earlier} {ANOTHER_ORDER}")
        terminal.announce(gate, f"guarding one order{terms_of(gate.approval)}")
        terminal.wait(gate, lambda: False)
    sent = gate.order_sent
    terminal.conclude(gate, standing_of_the_order(sent, gate.purchase), nothing_went=sent == "no")
    return _IN_DOUBT if sent == "maybe" else _BROWSER_LOST if gate.lost_browser else 0
