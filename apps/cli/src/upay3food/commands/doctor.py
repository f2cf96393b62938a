"""`upay3food doctor`: what keeps the extension, or an agent's side, from working, and its fix."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

import click

from upay3food.commands.extension import settings_the_host_cannot_see, user_data_dir_option
from upay3food.output import emit, inert, json_option
from upay3food_domain.errors import BrowserError
from upay3food_extension import Finding, diagnose

_HOST_WORKS = "The host works. If the popup still cannot reach it, reload the extension."


@click.command()
@user_data_dir_option
@click.option("--agent", is_flag=True, help="Check the agent's side instead: `mcp`, its browser and its key.")
@click.option("--relay", "relay_url", metavar="URL", help="The same, and that this relay takes the key.")
@json_option
def command(user_data_dir: Path | None, agent: bool, relay_url: str | None, as_json: bool) -> int:
    """Start the extension's host as a browser would, and name the first broken step with its fix."""
    agent = agent or relay_url is not None
    for finding in _of_the_agent(relay_url) if agent else _findings(user_data_dir):
        if as_json:
            emit(asdict(finding))
        else:
            _show(finding)
        if not finding.ok:
            break
    if not as_json and finding.ok:
        click.echo("\nThe agent's side works." if agent else f"\n{_HOST_WORKS}")
    if not (as_json or agent):
        click.echo("An agent needs no extension: `upay3food doctor --agent` checks its side.")
    return 0 if finding.ok else 1


def _of_the_agent(relay_url: str | None) -> Iterator[Finding]:
    from upay3food.agents_side import diagnose_agents_side
    from upay3food.settings import load_settings

    return diagnose_agents_side(load_settings(), relay_url)


def _findings(user_data_dir: Path | None) -> Iterator[Finding]:
    from upay3food.containers.extension import ExtensionContainer

    container = ExtensionContainer()
    yield from diagnose(container.installation(), user_data_dir)
    for cause, fix in settings_the_host_cannot_see(container.home()):
        yield Finding("shell", True, cause, fix)
    yield _browser(container.browser)


def _browser(find_browser: Callable[[], Path]) -> Finding:
    """Only advice: the browser that we find need not be the one in which the user loads the extension."""
    try:
        browser = find_browser()
    except BrowserError as error:
        return Finding.of_error("browser", error, ok=True)
    if _is_confined(browser):
        cause = f"{browser} is a Snap or a Flatpak, which cannot start the host"
        return Finding("browser", True, cause, "use a browser installed from a .deb or an .rpm")
    return Finding("browser", True, str(browser))


def _is_confined(browser: Path) -> bool:
    if {"snap", "flatpak"} & {*browser.parts, *browser.resolve().parts}:
        return True
    with contextlib.suppress(OSError), browser.open("rb") as file:
        start = file.read(4096)
        return start.startswith(b"#!") and (b"/snap/bin/" in start or b"flatpak run" in start)
    return False


def _show(finding: Finding) -> None:
    mark, colour = (
        ("broken", "red") if not finding.ok else ("note", "yellow") if finding.fix else ("ok", "green")
    )
    click.echo(f"{click.style(f'{mark:<7}', fg=colour)}{finding.step:<14}{inert(finding.detail)}")
    if finding.fix:
        click.echo(f"{'':<21}Fix: {inert(finding.fix)}")
