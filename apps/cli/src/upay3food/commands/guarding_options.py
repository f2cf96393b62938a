"""The options that `pay`, `guard` and `mcp` share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from upay3food.browser_choice import BrowserChoice
from upay3food_messages import say

_Command = TypeVar("_Command", bound=Callable[..., Any])
_LAUNCH_ONLY = ("headless", "cdp_port", "loopback_only", "browser_args", "keep_profile")

_BROWSER = (
    click.option("--cdp", "cdp_url", metavar="URL", help=say("help.guard.cdp")),
    click.option("--launch", is_flag=True, help=say("help.guard.launch")),
    click.option("--headless", is_flag=True, help=say("help.guard.headless")),
    click.option("--cdp-port", type=click.IntRange(0, 65535), metavar="N", help=say("help.guard.cdp_port")),
    click.option("--loopback-only", is_flag=True, help=say("help.guard.loopback_only")),
    click.option(
        "--browser-arg", "browser_args", multiple=True, metavar="ARG", help=say("help.guard.browser_arg")
    ),
    click.option("--keep-profile", is_flag=True, help=say("help.guard.keep_profile")),
)
_APPROVAL = (
    click.option("--expect-total", metavar=say("metavar.amount"), help=say("help.guard.expect_total")),
    click.option("--max-total", metavar=say("metavar.amount"), help=say("help.guard.max_total")),
    click.option("--currency", metavar=say("metavar.code"), help=say("help.guard.currency")),
    click.option("--merchant", metavar=say("metavar.origin"), help=say("help.guard.merchant")),
    click.option(
        "--min-proof",
        type=click.Choice(["itemised", "summed", "stated"]),
        default="summed",
        show_default=True,
        help=say("help.guard.min_proof"),
    ),
    click.option(
        "--timeout",
        type=float,
        default=55,
        show_default=True,
        metavar=say("metavar.seconds"),
        help=say("help.guard.timeout"),
    ),
)


def guarding_options(command: _Command) -> _Command:
    for option in reversed((*_BROWSER, *_APPROVAL)):
        command = option(command)
    return command


def browser_options(command: _Command) -> _Command:
    for option in reversed(_BROWSER):
        command = option(command)
    return command


def take_browser(options: dict[str, Any]) -> BrowserChoice:
    """Remove the browser's options from `options`, check them, and return the browser that they choose."""
    cdp_url, launch = options.pop("cdp_url"), options.pop("launch")
    launching = {name: options.pop(name) for name in _LAUNCH_ONLY}
    if launch == (cdp_url is not None):
        raise click.UsageError(say("guard.cdp_or_launch"))
    if not launch and (stray := next((name for name, value in launching.items() if value), None)):
        raise click.UsageError(
            say("guard.needs_launch", flag=stray.replace("_args", "_arg").replace("_", "-"))
        )
    if options.get("expect_total") is not None and options["max_total"] is not None:
        raise click.UsageError(say("guard.one_total"))
    return BrowserChoice(cdp_url=cdp_url, **launching)
