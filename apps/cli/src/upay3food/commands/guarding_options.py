"""The options that `pay`, `guard` and `mcp` share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from upay3food.browser_choice import BrowserChoice

_Command = TypeVar("_Command", bound=Callable[..., Any])
_LAUNCH_ONLY = ("headless", "cdp_port", "loopback_only", "browser_args", "keep_profile")

_BROWSER = (
    click.option(
        "--cdp", "cdp_url", metavar="URL", help="Attach to the browser at this http(s) or ws(s) address."
    ),
    click.option(
        "--launch", is_flag=True, help="Start a browser that delivers nothing even if this program dies."
    ),
    click.option("--headless", is_flag=True, help="With --launch: show no window."),
    click.option(
        "--cdp-port", type=click.IntRange(0, 65535), metavar="N", help="With --launch: the agent's port."
    ),
    click.option("--loopback-only", is_flag=True, help="With --launch: refuse every host but this machine."),
    click.option(
        "--browser-arg", "browser_args", multiple=True, metavar="ARG", help="With --launch: a flag for it."
    ),
    click.option(
        "--keep-profile", is_flag=True, help="With --launch: keep logins and cookies for the next run."
    ),
)
_APPROVAL = (
    click.option("--expect-total", metavar="AMOUNT", help="Pay only a page that proves exactly this total."),
    click.option("--max-total", metavar="AMOUNT", help="Pay only a page that proves at most this total."),
    click.option("--currency", metavar="CODE", help="For an amount with no symbol.  [default: BRL]"),
    click.option("--merchant", metavar="ORIGIN", help="Pay only from a top page of this origin."),
    click.option(
        "--min-proof",
        type=click.Choice(["itemised", "summed", "stated"]),
        default="summed",
        show_default=True,
        help="How well the page must prove its total.",
    ),
    click.option(
        "--timeout",
        type=float,
        default=55,
        show_default=True,
        metavar="SECONDS",
        help="How long a press or a request may wait.",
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
    """Take the browser's options out."""
    cdp_url, launch = options.pop("cdp_url"), options.pop("launch")
    launching = {name: options.pop(name) for name in _LAUNCH_ONLY}
    if launch == (cdp_url is not None):
        raise click.UsageError("Give either --cdp URL or --launch.")
    if not launch and (stray := next((name for name, value in launching.items() if value), None)):
        raise click.UsageError(f"--{stray.replace('_args', '_arg').replace('_', '-')} needs --launch.")
    if options.get("expect_total") is not None and options["max_total"] is not None:
        raise click.UsageError("Give either --expect-total or --max-total.")
    return BrowserChoice(cdp_url=cdp_url, **launching)
