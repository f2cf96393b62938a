"""`upay3food demo`: a tour of the whole product on the practice shop, or just that shop."""

import itertools
import signal
import time
from contextlib import suppress
from typing import Any

import click

from upay3food_messages import say

_CHECKOUTS: dict[str, dict[str, Any]] = {
    "saved_card": {"pay_with": "saved"},
    "pix": {"pay_with": "pix"},
    "typed_card": {"pay_with": "card"},
    "review": {"review": True},
    "hosted": {"hosted": True},
    "decline": {"pay_with": "saved", "decline": True},
    "challenge": {"pay_with": "saved", "challenge": True},
    "late_fee": {"pay_with": "saved", "fee_on_click": True},
    "charges_more": {"pay_with": "saved", "charges_more": True},
}


@click.command("demo", help=say("help.demo"))
@click.option("--headed", is_flag=True, help=say("help.demo.headed"))
@click.option("--serve", is_flag=True, help=say("help.demo.serve"))
def command(headed: bool, serve: bool) -> int:
    if serve and headed:
        raise click.UsageError(say("usage.demo.serve_has_no_browser"))
    if serve:
        return _serve()
    from upay3food.commands.demo_tour import run_tour

    return run_tour(headed=headed)


def _serve() -> int:
    from upay3food_demo import practice_checkout
    from upay3food_demo.tour import PROFILE

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with practice_checkout() as site, suppress(KeyboardInterrupt):
        click.echo(say("demo.serving", url=site.shop_origin, total=site.total))
        for name, variant in _CHECKOUTS.items():
            title = say(f"demo.checkout.{name}")
            click.echo(f"  {title:28}{site.checkout_url(**variant)}")
        click.echo(say("demo.allow_destination", destination=f"{PROFILE}={site.processor_origin}"))
        for index in itertools.count():
            while index == len(site.orders):
                time.sleep(0.1)
            order = site.orders[index]
            click.echo(say(f"demo.order_taken.{order.paid_with}", number=order.number, total=order.total))
    return 0
