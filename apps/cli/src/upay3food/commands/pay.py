"""`upay3food pay`: hold a placeholder in a browser, and pay through a relay."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, cast

import click

from upay3food.commands.guarding_options import guarding_options, take_browser
from upay3food.output import json_option

if TYPE_CHECKING:
    from upay3food.paying.terminal import Terminal
    from upay3food_domain.paying.guard import Guard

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
    cdp_url, launching = take_browser(options)

    from upay3food.paying.entry import holding
    from upay3food.paying.once import see_through
    from upay3food.paying.sentences import standing_of_the_card, terms_of
    from upay3food.paying.terminal import Terminal, warn
    from upay3food.paying.terms import Terms, guard_for

    terminal = Terminal(cdp_url, launching, as_json=as_json)

    def arm(guard: "Guard") -> AbstractContextManager[object]:
        if once:
            guard.close_at_first_outcome()
        return terminal.arm(guard)

    with holding(guard_for, cast(Terms, options), terminal.container, arm, warn=warn) as guard:
        if (card_sent := guard.card_sent) != "no":
            warn(f"this injection has been tried before. {standing_of_the_card(card_sent, guard.purchase)}")
        terminal.announce(guard, f"holding the placeholder{terms_of(guard.approval)}")
        if once:
            see_through(terminal, guard, linger)
        else:
            terminal.wait(guard, lambda: False)
    return _conclude(terminal, guard)


def _conclude(terminal: "Terminal", guard: "Guard") -> int:
    from upay3food.paying.once import was_accepted
    from upay3food.paying.order_sentences import standing_of_the_order
    from upay3food.paying.sentences import standing_of_the_card

    card_sent, order_sent = guard.card_sent, guard.order_sent
    words = standing_of_the_card(card_sent, guard.purchase)
    if order_sent != "no":
        words += f" {standing_of_the_order(order_sent, guard.purchase)}"
    terminal.conclude(guard, words, nothing_went=card_sent == order_sent == "no")
    if card_sent != "no" or order_sent == "no":
        return _STATUS[card_sent]
    return _STATUS["yes" if was_accepted(guard.events.so_far()) else "maybe"]
