"""`upay3food mcp`: the guard as an MCP server, on standard input and output."""

import json
import os
import shlex
from typing import Any

import click

from upay3food.browser_choice import BrowserChoice
from upay3food.commands.guarding_options import browser_options, take_browser
from upay3food.container import Container
from upay3food.output import complain
from upay3food_domain.checkout.payment import checked_timeout
from upay3food_domain.checkout.tool_calls.shop_address import ShopAddress
from upay3food_mcp.client_config import CLIENTS, configuration, require_the_extra, with_full_paths
from upay3food_messages import say


@click.command("mcp", help=say("help.mcp"))
@click.option("--browse", is_flag=True, help=say("help.mcp.browse"))
@browser_options
@click.option("--shop-url", metavar="URL", help=say("help.mcp.shop_url"))
@click.option("--shop-command", metavar=say("metavar.command"), help=say("help.mcp.shop_command"))
@click.option("--relay", "relay_url", metavar="URL", help=say("help.mcp.relay"))
@click.option(
    "--timeout",
    type=float,
    metavar=say("metavar.seconds"),
    help=say("help.mcp.timeout"),
)
@click.option("--print-config", is_flag=True, help=say("help.mcp.print_config"))
@click.option(
    "--client",
    type=click.Choice(CLIENTS),
    default="claude",
    show_default=True,
    help=say("help.mcp.client"),
)
def command(
    browse: bool,
    shop_url: str | None,
    shop_command: str | None,
    relay_url: str | None,
    timeout: float | None,
    print_config: bool,
    client: str,
    **options: Any,
) -> None:
    shop = _shop(shop_url, shop_command, has_a_browser=browse or any(options.values()))
    options["launch"] |= (browse or print_config) and options["cdp_url"] is None
    place = shop or take_browser(options)
    require_the_extra()
    container = Container()
    settings = container.settings()
    if timeout is not None:
        checked_timeout(timeout)
    if not print_config:
        # It needs the extra, which has only now been found.
        from upay3food.commands import mcp_serving

        if isinstance(place, ShopAddress):
            return mcp_serving.serve_a_shop(container, place, relay_url, timeout)
        return mcp_serving.serve_a_browser(container, place, relay_url, timeout, browse=browse)
    if relay_url:
        settings.agents_key()
    flags = _shop_flags(place) if isinstance(place, ShopAddress) else _browser_flags(place)
    flags += ["--relay", relay_url] if relay_url else []
    flags += ["--timeout", f"{timeout:g}"] if timeout else []
    printed = configuration(
        client,
        "upay3food",
        ["-m", "upay3food", "mcp", *flags],
        settings.agent_environment(),
        needs_a_screen=bool(shop_url or not (shop or options.get("cdp_url") or "--headless" in flags)),
    )
    click.echo(json.dumps(printed, indent=2))
    return complain(say("mcp.add_this", file=say(f"mcp.file.{client}")))


def _shop(url: str | None, command: str | None, *, has_a_browser: bool) -> ShopAddress | None:
    if url is None and command is None:
        return None
    if has_a_browser or (url is not None and command is not None):
        raise click.UsageError(say("mcp.one_place"))
    return (
        ShopAddress(url=url)
        if url is not None
        else ShopAddress(command=with_full_paths(_words(command or "")))
    )


def _words(command: str) -> list[str]:
    """Split a command as a shell would, except that on Windows a backslash is a part of a path."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape = True, "", "" if os.name == "nt" else "\\"
    try:
        return list(reader)
    except ValueError:
        raise click.UsageError(say("mcp.open_quote")) from None


def _shop_flags(shop: ShopAddress) -> list[str]:
    return ["--shop-url", shop.url] if shop.url else ["--shop-command", shlex.join(shop.command)]


def _browser_flags(choice: BrowserChoice) -> list[str]:
    if choice.cdp_url:
        return ["--browse", "--cdp", choice.cdp_url]
    flags = ["--browse", "--launch", "--keep-profile"]
    flags += ["--headless"] * choice.headless + ["--loopback-only"] * choice.loopback_only
    flags += ["--cdp-port", str(choice.cdp_port)] if choice.cdp_port else []
    return flags + [f"--browser-arg={flag}" for flag in choice.browser_args]
